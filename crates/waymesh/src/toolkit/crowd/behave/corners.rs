//! Which corner of its route an agent heads for.
//!
//! It passes a corner as soon as it is on the outer side of the leg after it, so a crowd rounds a corner in
//! breadth and not through one point. Rays confirm what it can see only when it has been pushed off its line.

use crate::base::geom::{Point, Vector};
use crate::runtime::query::{RayCaster, Spot};
use crate::toolkit::crowd::ground::Ground;
use crate::toolkit::crowd::member::{Member, News};
use crate::toolkit::crowd::route::{Corner, Leg, Origin};
use crate::toolkit::crowd::steering::Aim;

/// How often an agent that is off its line makes sure that it can see its corner, in seconds.
pub(super) const SIGHT_SECONDS: f64 = 0.4;

/// After so many seconds of getting nowhere it takes no corner up again, for at a hairpin it could go to and fro for ever.
const WAVERING_SECONDS: f64 = 10.0;

/// It comes within so many radii of a corner that the game has given, and so many more when it is held up.
const GIVEN_RADII: [f64; 2] = [1.0, 6.0];

/// One that aims so many radii wide of a corner passes it only abreast, or it would cut in before those on the inside.
const WIDE_RADII: f64 = 4.0;

/// Within this many radii an agent is at a point, or on a line.
pub(in crate::toolkit::crowd) const EXACT_RADII: f64 = 0.02;

impl Member {
    #[inline]
    pub(super) fn choose_corner(&mut self, sight: &mut Sight<'_>, seconds: f64) {
        self.steering.sight_delay -= seconds;
        self.pass_corners(sight, seconds);
        if self.steering.sight_delay <= 0.0 {
            self.steering.sight_delay = SIGHT_SECONDS;
            self.steering.aim = self.choose_lane(sight);
            if self.steering.aim.is_none() {
                self.check_sight(sight);
            }
        }
    }

    #[inline]
    fn pass_corners(&mut self, sight: &mut Sight<'_>, seconds: f64) {
        while let Some(round @ [_, corner @ Corner { link: None, .. }, after]) = self.route.round(self.route.next) {
            let (radii, steering) =
                (Vector::from(self.position - corner.point).length() / self.settings.radius, &mut self.steering);
            let is_within_stride = radii * self.settings.radius <= self.settings.speed * seconds;
            let is_given = self.route.origin == Origin::Given;
            let is_wide =
                |aim: Aim| (aim.point - Vector::from(corner.point)).length() > WIDE_RADII * self.settings.radius;
            match standing(self.position, round) {
                _ if radii <= EXACT_RADII => {}
                // No wall is at the corners of an arc, and it would stumble if it stepped on each.
                _ if is_within_stride && self.settings.kept_margin() > 0.0 && sight.reaches(after) => {}
                Standing::Before
                    if steering.aim.is_some_and(|aim| aim.corner > self.route.next)
                        && !is_abreast(self.position, round) =>
                {
                    return;
                }
                _ if steering.aim.is_some_and(|aim| aim.corner > self.route.next) => {}
                Standing::Outside if steering.aim.is_some_and(is_wide) && !is_abreast(self.position, round) => return,
                _ if is_given && radii > GIVEN_RADII[0] + GIVEN_RADII[1] * steering.progress.impatience => return,
                Standing::Before if !is_given => return,
                Standing::Before | Standing::Outside if steering.is_doubtful && steering.sight_delay > 0.0 => return,
                Standing::Before | Standing::Outside if !sight.reaches(after) => return steering.is_doubtful = true,
                Standing::Before | Standing::Outside => {}
                // Turning back for the corner would look foolish, so if something hides the next, it plans again.
                Standing::Beyond => steering.sight_delay = 0.0,
            }
            (self.route.next, steering.is_doubtful) = (self.route.next + 1, false);
            steering.aim.take_if(|aim| aim.corner < self.route.next);
        }
    }

    /// One that has been pushed back round a corner takes that corner up again. Any other that is lost plans anew.
    fn check_sight(&mut self, sight: &mut Sight<'_>) {
        let Some([before, next]) = self.route.present_leg() else { return };
        let (leg, own) = (Vector::from(next.point - before.point), Vector::from(self.position - before.point));
        let exact = EXACT_RADII * self.settings.radius;
        // A follower's last leg moves with its target.
        let is_on_leg = leg.cross(own).abs() <= exact * leg.length() && leg.dot(own) >= 0.0 && self.leader().is_none();
        let is_getting_on = self.steering.progress.stalled_seconds < 2.0 * SIGHT_SECONDS;
        if (is_on_leg && is_getting_on && next.leg == Leg::Sure) || sight.reaches(next) {
            return;
        }
        let is_behind =
            |last: &[Corner; 3]| last[1].link.is_none() && standing(self.position, last) == Standing::Before;
        match self.route.round(self.route.next - 1).is_some_and(is_behind)
            && self.steering.progress.futile_seconds < WAVERING_SECONDS
            && before.link.is_none()
            && sight.reaches(before)
        {
            true => self.route.next -= 1,
            false => self.news = News::Lost,
        }
    }
}

/// Whether an agent has crossed the line that halves a turn.
#[inline]
fn is_abreast(position: Point, [before, corner, after]: &[Corner; 3]) -> bool {
    let [came, goes] =
        [corner.point - before.point, after.point - corner.point].map(|leg| Vector::from(leg).with_length(1.0));
    Vector::from(position - corner.point).dot(came + goes) >= 0.0
}

/// Where an agent is, for a corner.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Before,
    /// On the outer side of the leg after it, so the corner is no longer in the way.
    Outside,
    /// Farther along the leg before it than the corner is.
    Beyond,
}

#[inline]
fn standing(position: Point, [before, corner, after]: &[Corner; 3]) -> Standing {
    let [own, came, goes] =
        [position - corner.point, corner.point - before.point, after.point - corner.point].map(Vector::from);
    if came.dot(own) > 0.0 && (goes.dot(own) > 0.0 || goes.cross(own) * goes.cross(came) >= 0.0) {
        Standing::Beyond
    } else if goes.cross(own) * goes.cross(came) >= 0.0 {
        Standing::Outside
    } else {
        Standing::Before
    }
}

/// What an agent can walk straight to.
pub(in crate::toolkit::crowd) struct Sight<'a> {
    pub ground: Ground<'a>,
    pub from: Spot,
    pub caster: &'a mut RayCaster,
}

impl Sight<'_> {
    fn reaches(&mut self, corner: &Corner) -> bool {
        self.ground.sees(self.caster, self.from, corner.point)
    }
}
