//! The way round a jam. One of its queue looks for it, as far as a corner of its route beyond the jam. All who gain by it
//! then put it into their own routes, so a jam costs one search and not one for each agent.

use std::ops::RangeInclusive;

use super::jams::{Jam, Jams};
use super::job::{Finding, Job, LOOKS_PER_STEP};
use super::passage::{leads_through, rejoining_corner};
use super::queue::{Choice, is_worth, line_up};
use super::setting_off::{RAY_STEPS, set_off};
use crate::base::geom::Point;
use crate::runtime::query::{RayCaster, Spot};
use crate::toolkit::crowd::ground::Ground;
use crate::toolkit::crowd::member::{Member, Passage};
use crate::toolkit::crowd::requests::{Firmness, Purpose};
use crate::toolkit::crowd::roster::{Entry, Roster};
use crate::toolkit::crowd::route::{Corner, Leg, Origin};
use crate::toolkit::crowd::sizes::SizeClasses;

/// Agents are as fast on dear ground as on any, so only this fraction of what it costs more is set against the wait.
const COST_FRACTION: f64 = 0.25;

/// How many take one at most, so that it does not become the next jam before that is seen.
const MOST_TAKERS: usize = 48;

/// How many of its corners an agent tries at either end, and how many rays all cast together.
const MOST_CORNERS: usize = 4;
const MOST_RAYS: usize = 384;

/// Offers what has been found to the queue of the agent that asked. Returns the steps that it took.
pub(super) fn offer(
    (job, finding): (&Job, &Finding),
    jams: &mut Jams,
    roster: &mut Roster,
    classes: &SizeClasses,
    caster: &mut RayCaster,
) -> usize {
    let Some(asker) = &roster.members[job.slot as usize] else { return 0 };
    let Some(number) = jams.longest_before(asker) else { return 0 };
    let (class, settings, jam) = (asker.class, asker.settings.clone(), &mut jams.all[number]);
    if Choice::of(asker) == Choice::WayAndGoal {
        note_detour(jam, finding.extra.map_or(f64::INFINITY, |extra| extra / asker.settings.speed));
        return 0;
    }
    // The jam may have been too short to go round when the search began.
    let is_no_use =
        |leg: &[Corner]| leg[0].link.is_none() && leads_through([leg[0].point, leg[1].point], jam.ends, asker);
    if finding.route.corners.windows(2).any(is_no_use) {
        note_detour(jam, f64::INFINITY);
        return 0;
    }
    let mut bypass = Bypass {
        corners: &finding.route.corners,
        passage: jam.ends,
        leg: if job.is_dated { Leg::Unseen } else { Leg::Sure },
        ground: Ground::new(&classes.mesh(class).mesh, &settings.filter),
        caster,
        ray_count: 0,
    };
    // The link that it has found may be gone.
    if job.is_dated && finding.route.has_link() {
        return 0;
    }
    jam.wait_seconds = line_up(jam.ends, roster, &mut jams.queue);
    let (mut least_seconds, mut taker_count) = (f64::INFINITY, 0);
    // The last have the least trouble in turning.
    for waiter in jams.queue.iter().rev().filter(|own| own.choice == Choice::Way && is_worth(0.0, own.wait_seconds)) {
        let is_alike = |entry: &Entry<'_>| entry.member.class == class && entry.member.settings.plans_like(&settings);
        let Some(mut entry) = roster.entry_at(waiter.slot).filter(is_alike) else { continue };
        let rejoining = rejoining_corner(entry.member, jam.ends, waiter.wait_seconds);
        if let Some(fit) = rejoining.and_then(|corner| bypass.fit(entry.member, corner)) {
            let seconds = fit.extra.max(COST_FRACTION * finding.extra.unwrap_or(0.0)).max(0.0) / waiter.speed;
            least_seconds = least_seconds.min(seconds);
            // Each who has taken it stands in the way of the next.
            let crowding = 2.0 * entry.member.settings.radius * taker_count as f64;
            if is_worth(seconds + crowding / waiter.speed, waiter.wait_seconds) {
                bypass.give(&mut entry, fit);
                taker_count += 1;
            }
        }
        if taker_count == MOST_TAKERS || bypass.ray_count >= MOST_RAYS {
            break;
        }
    }
    note_detour(jam, least_seconds);
    roster.members.len() / LOOKS_PER_STEP + bypass.ray_count * RAY_STEPS
}

/// One that is far too long, or none at all, counts as twice the wait.
fn note_detour(jam: &mut Jam, seconds: f64) {
    jam.detour_seconds = seconds.min(2.0 * jam.wait_seconds);
}

struct Bypass<'a> {
    /// Empty if there is none.
    corners: &'a [Corner],
    /// The ends of the line across the jam.
    passage: [Point; 2],
    /// What is known of its legs.
    leg: Leg,
    ground: Ground<'a>,
    caster: &'a mut RayCaster,
    ray_count: usize,
}

/// How a bypass goes into one agent's route.
struct Fit {
    /// The corners that it takes, with all the links.
    stretch: RangeInclusive<usize>,
    /// Its own corner that comes after them.
    rejoining: usize,
    /// By how much its route gets longer.
    extra: f64,
}

impl Bypass<'_> {
    /// The agent joins it at the last corner that it sees, and leaves it at the first that sees its own.
    fn fit(&mut self, member: &Member, rejoining: usize) -> Option<Fit> {
        let is_free = member.passage == Passage::Walking && !member.awaits(Purpose::Detour(Firmness::Standing));
        let (corners, own, here) = (self.corners, member.route.corners[rejoining], member.spot.filter(|_| is_free)?);
        let (end, has_link) = (corners.len().checked_sub(1)?, |corner: &Corner| corner.link.is_some());
        let nearest = |range: RangeInclusive<usize>, point: Point| {
            range.min_by_key(|&at| corners[at].point.distance(point).to_bits())
        };
        let latest = corners.iter().position(has_link).unwrap_or(end);
        let near = nearest(0..=latest, member.position)?;
        let entry = self.first_seen(here, (near..=latest.min(near + MOST_CORNERS - 1)).rev())?;
        // Or a queue would go to and fro between two passages, as each in turn emptied.
        let turns_back = || {
            (corners[entry].point - member.position).flat().dot(member.route.ahead()[0].point - member.position) < 0.0
        };
        if member.route.origin == Origin::Diversion && turns_back() {
            return None;
        }
        let earliest = corners.iter().rposition(has_link).map_or(entry, |link| link + 1);
        let near = nearest(earliest..=end, own.point)?;
        let tried = earliest.max(near.saturating_sub(MOST_CORNERS - 1))..=near;
        let seen = self.first_seen(self.ground.nearest(own.point)?, tried);
        // A jam holds those who go either way, and a way round it for the others ends on this agent's side.
        let is_past_jam = |&exit: &usize| !leads_through([corners[exit].point, own.point], self.passage, member);
        let is_nearer = || corners[end].point.distance(own.point) < member.position.distance(own.point);
        let exit = seen.or_else(|| is_nearer().then_some(end)).filter(is_past_jam)?;
        let ends = corners[entry].point.distance(member.position) + corners[exit].point.distance(own.point);
        let length = ends + corners[entry].left - corners[exit].left + own.left;
        Some(Fit { stretch: entry..=exit, rejoining, extra: length - member.route.left_from(member.position) })
    }

    fn first_seen(&mut self, from: Spot, mut corners: impl Iterator<Item = usize>) -> Option<usize> {
        corners.find(|&at| {
            self.ray_count += 1;
            self.ground.sees(self.caster, from, self.corners[at].point)
        })
    }

    fn give(&self, entry: &mut Entry<'_>, Fit { stretch, rejoining, .. }: Fit) {
        let (member, taken) = (&mut *entry.member, &self.corners[stretch]);
        let (route, rejoined) = (&mut member.route, 1 + taken.len());
        route.replace_up_to(rejoining, member.position, taken.iter().copied());
        route.corners[1..=rejoined].iter_mut().for_each(|corner| corner.leg = Leg::Sure);
        (1..rejoined).for_each(|corner| route.doubt(corner, self.leg));
        route.doubt(rejoined, Leg::Unseen);
        route.origin = Origin::Diversion;
        // A review would lead back into the jam.
        member.steering.review_delay = (route.corners[0].left - route.corners[rejoined].left) / member.settings.speed;
        (member.request, member.search) = (None, None);
        set_off(entry);
        entry.follow_up();
    }
}
