//! One agent's part of a step. It reads the others only as they were before the step, and writes only itself, so
//! neither the order of agents nor the number of threads can matter.
//!
//! ORCA promises nothing when its limits clash or acceleration is short. So each agent also keeps to its own half of the
//! gap to every neighbour, which standing still always does, and the move that it makes is a slide along the mesh.

use std::cmp::Ordering;

use super::courtesy::{self, OVERLAP, TOUCH_ROOMS, direction_to};
use super::ground::{Classes, Ground};
use super::manner::Manner;
use super::member::{Body, Member, News, Passage, Stance};
use super::neighbours::{Grid, Neighbour};
use super::orca::{Encounter, Limit, best_velocity};
use super::steering::Sight;
use super::vector::Vector;
use super::walls::add_walls;
use super::{Avoidance, State};
use crate::mesh::PolygonRef;
use crate::query::{Filter, RayCaster, Spot};

/// How many of the nearest an agent steers round.
const NEAREST: usize = 6;

/// How many seconds ahead an agent avoids others: when it is free, and when it is held up.
const FORESIGHT_SECONDS: [f64; 2] = [1.2, 0.28];

/// The same for walls.
const WALL_SECONDS: f64 = 0.2;

/// An agent steers to keep this many times the sum of the radii.
const COMFORT: f64 = 1.08;

/// An agent that has been shut out from its goal for so many seconds, and has got no nearer, has arrived.
const WAITING_SECONDS: f64 = 1.3;

/// Below this share of its top speed, an agent keeps its facing.
const LEAST_TURNING_SPEED: f64 = 0.05;

/// What a step is the same in for every agent.
pub(super) struct Scene<'a> {
    pub classes: &'a Classes,
    pub grid: &'a Grid,
    /// Above 0.
    pub seconds: f64,
}

/// The memory that moving agents needs on one thread.
#[derive(Debug)]
pub(super) struct Mover {
    neighbours: Vec<Neighbour>,
    /// Those that keep an agent from overlapping.
    gaps: Vec<Limit>,
    limits: Vec<Limit>,
    polygons: Vec<PolygonRef>,
    caster: RayCaster,
}

impl Default for Mover {
    /// With room for far more than a packed crowd needs, so that none grows later.
    fn default() -> Self {
        Self {
            neighbours: Vec::with_capacity(128),
            gaps: Vec::with_capacity(32),
            limits: Vec::with_capacity(64),
            polygons: Vec::with_capacity(64),
            caster: RayCaster::roomy(),
        }
    }
}

impl Mover {
    pub(super) fn advance(&mut self, scene: &Scene<'_>, member: &mut Member, slot: u32) {
        match member.spot {
            Some(spot) if member.is_afoot() => {
                // The member changes while the ground holds its filter.
                let filter = std::mem::take::<Filter>(&mut member.settings.filter);
                self.walk(scene, Ground::new(&scene.classes.mesh(member.class).mesh, &filter), member, (slot, spot));
                member.settings.filter = filter;
            }
            _ if member.is_body => {}
            _ if member.passage == Passage::Flying && !member.is_paused => fly(member, scene.seconds),
            _ => (member.velocity, member.manner) = (Vector::ZERO, Manner::default()),
        }
        turn(member, scene.seconds);
    }

    fn walk(&mut self, scene: &Scene<'_>, ground: Ground<'_>, member: &mut Member, (slot, spot): (u32, Spot)) {
        let mut sight = Sight { ground, from: spot, caster: &mut self.caster };
        let wish = (member.state == State::Moving).then(|| member.steer(&mut sight, scene.seconds)).flatten();
        let (intent, left) = wish.map_or((Vector::ZERO, f64::INFINITY), |wish| (wish.velocity, wish.left));
        member.manner.set_out((intent, left), &member.settings, slot, scene.seconds);
        let own = member.body(slot);

        self.gaps.clear();
        self.limits.clear();
        let (mut aim, opposition) = match member.settings.avoidance {
            Avoidance::Orca => self.avoid(scene, (ground, spot), member, &own),
            Avoidance::Repulsion => (self.repel(scene, member, &own), 0.0),
            Avoidance::None => (intent, 0.0),
        };
        let change = (aim - member.velocity).at_most(member.settings.acceleration * scene.seconds);
        member.velocity = if change == aim - member.velocity { aim } else { member.velocity + change };
        if !self.gaps.iter().all(|gap| gap.allows(member.velocity)) {
            member.velocity = best_velocity(member.velocity, member.velocity.length(), &mut self.limits);
        }
        if member.velocity != Vector::ZERO {
            let end = self.slide(ground, spot, member.velocity, scene.seconds);
            let end_position = ground.position_of(end);
            let made = Vector::of(end.point - spot.point) * (ground.step / scene.seconds);
            // A wall that takes most of a move would take most of the aim too, once the agent had sped up to that.
            aim = if made.squared() < 0.25 * member.velocity.squared() { made } else { aim };
            member.velocity = made;
            if !member.settings.is_external {
                (member.spot, member.position) = (Some(end), end_position);
            }
        }
        member.manner.reflect(aim, opposition, scene.seconds);
    }

    /// A wall may turn the move toward a neighbour, and it is then cut short.
    fn slide(&self, ground: Ground<'_>, start: Spot, mut velocity: Vector, seconds: f64) -> Spot {
        let slack = 1e-6 * velocity.length();
        for _ in 0..2 {
            let end = ground.slide(start, velocity * seconds);
            let made = Vector::of(end.point - start.point) * (ground.step / seconds);
            let broken = self.gaps.iter().filter(|gap| gap.normal.dot(made) < gap.least - slack);
            match broken.map(|gap| gap.least / gap.normal.dot(made)).reduce(f64::min) {
                Some(share) => velocity = made * share,
                None => return end,
            }
        }
        start
    }

    /// Returns the velocity to aim for, and leaves the limits that must hold whatever the acceleration.
    fn avoid(
        &mut self,
        scene: &Scene<'_>,
        (ground, spot): (Ground<'_>, Spot),
        member: &mut Member,
        own: &Body,
    ) -> (Vector, f64) {
        let (speed, bodies) = (member.settings.speed.max(member.velocity.length()), &scene.grid.bodies[..]);
        self.look_round(scene, member, own, speed);
        let is_end_taken = courtesy::is_end_taken(member, &self.neighbours, bodies);
        let (manner, wall_reach) = (&mut member.manner, [speed, WALL_SECONDS.max(scene.seconds)]);
        let mut verdict = courtesy::judge(own, member.settings.speed, manner.record, &self.neighbours, bodies);
        if own.stance == Stance::Steering {
            manner.escape.share_left = 0.0;
        } else {
            let neighbours = self.neighbours.iter().map(|near| (near, &bodies[near.index as usize]));
            let meets_wall = |velocity| {
                add_walls(ground, spot, wall_reach, &mut self.polygons, &mut self.limits);
                self.limits.drain(..).any(|wall| !wall.allows(velocity))
            };
            manner.escape.consider(&mut verdict, own, [member.settings.speed, scene.seconds], neighbours, meets_wall);
        }
        (manner.intent, manner.rank) = (verdict.intent, verdict.rank);
        manner.waited_seconds += if verdict.is_shut_out || is_end_taken { scene.seconds } else { 0.0 };
        if manner.waited_seconds > WAITING_SECONDS && member.news == News::None {
            member.news = News::ReachedEnd;
        }
        if self.neighbours.is_empty() || (manner.intent == Vector::ZERO && own.velocity == Vector::ZERO) {
            return (manner.intent, 0.0);
        }
        if !verdict.is_queueing {
            manner.fidget(own.slot);
        }

        for near in &self.neighbours {
            let other = &bodies[near.index as usize];
            let gap = (near.distance - (1.0 - OVERLAP) * (own.radius + other.radius)).max(0.0);
            if gap < 2.0 * speed * scene.seconds {
                self.gaps.push(Limit { normal: -direction_to(own, other, near), least: -0.5 * gap / scene.seconds });
            }
        }
        add_walls(ground, spot, wall_reach, &mut self.polygons, &mut self.limits);
        if manner.rank.nearness < 0 {
            // Those further on must make way for where it can go, and not for where it would like to.
            let pace = manner.intent.length();
            manner.intent = (best_velocity(manner.intent, pace, &mut self.limits) * 2.0).at_most(pace);
        }
        self.limits.extend_from_slice(&self.gaps);
        let firm_count = self.limits.len();
        if own.stance == Stance::Steering {
            let [free, held] = FORESIGHT_SECONDS;
            let foresight = (free + (held - free) * (2.0 * manner.impatience).min(1.0)).max(scene.seconds);
            for near in self.neighbours.iter().take(NEAREST) {
                let other = &bodies[near.index as usize];
                let encounter = Encounter {
                    direction: direction_to(own, other, near),
                    distance: near.distance,
                    room: COMFORT * (own.radius + other.radius),
                    closing: own.velocity - other.velocity,
                };
                let share = share_of(own, other, encounter.direction);
                if share > 0.0 {
                    self.limits.push(encounter.limit(own.velocity, foresight, share));
                }
            }
        }
        let aim = best_velocity(manner.bearing(verdict.opposition), member.settings.speed, &mut self.limits);
        self.limits.truncate(firm_count);
        (aim, verdict.opposition)
    }

    /// The range shrinks to just hold the nearest few, so a packed crowd costs no more than a loose one. It always holds
    /// all who could be touched in this step.
    fn look_round(&mut self, scene: &Scene<'_>, member: &mut Member, own: &Body, speed: f64) {
        let room = own.radius + scene.grid.largest_radius;
        let least = (TOUCH_ROOMS * room).max(room + 2.0 * speed * scene.seconds);
        let most = least + speed * FORESIGHT_SECONDS[0] * if own.stance == Stance::Steering { 1.0 } else { 0.25 };
        let range = member.manner.range.clamp(least, most);
        scene.grid.find(own, range, &mut self.neighbours);
        member.manner.range = self.neighbours.get(NEAREST - 1).map_or(1.25 * range, |last| 1.1 * last.distance);
    }

    fn repel(&mut self, scene: &Scene<'_>, member: &Member, own: &Body) -> Vector {
        let settings = &member.settings;
        let (range, bodies) = (settings.repulsion_radii * settings.radius, &scene.grid.bodies);
        scene.grid.find(own, range, &mut self.neighbours);
        let push =
            |near: &Neighbour| direction_to(own, &bodies[near.index as usize], near) * (near.distance / range - 1.0);
        let Some(pushes) = self.neighbours.iter().map(push).reduce(|sum, push| sum + push) else {
            return own.intent;
        };
        let blend = settings.repulsion_blend;
        own.intent * (1.0 - blend) + (pushes * 4.0).at_most(1.0) * (blend * settings.speed)
    }
}

/// How much of avoiding another an agent does itself. Of two equals, the one that is behind does more, so streams merge
/// as a zip does.
#[inline]
fn share_of(own: &Body, other: &Body, direction: Vector) -> f64 {
    match own.rank.priority.cmp(&other.rank.priority) {
        _ if other.stance != Stance::Steering => 1.0,
        Ordering::Less => 0.9,
        Ordering::Equal => (0.5 + 0.7 * direction.dot(own.heading + other.heading)).clamp(0.0, 1.0),
        Ordering::Greater => 0.1,
    }
}

/// Goes straight toward the end of the link that starts at the next corner.
fn fly(member: &mut Member, seconds: f64) {
    let Some(end) = member.route.ahead().get(1).map(|corner| corner.point) else { return };
    let (rest, stride) = (end - member.position, member.settings.speed * seconds);
    let made = if rest.length() <= stride { rest } else { rest * (stride / rest.length()) };
    (member.position, member.velocity) = (member.position + made, Vector::of(made) * (1.0 / seconds));
    if rest.length() <= stride {
        member.news = News::Landed;
    }
}

fn turn(member: &mut Member, seconds: f64) {
    let least = LEAST_TURNING_SPEED * member.settings.speed;
    if member.velocity.squared() <= least * least {
        return;
    }
    let (heading, most) = (member.velocity.with_length(1.0), (member.settings.turn_rate * seconds).to_radians());
    // The series is never below the cosine, so most turns are seen to be within the rate without working it out.
    let is_plainly_within = most < 1.0 && heading.dot(member.facing) >= 1.0 - most * most * (0.5 - most * most / 24.0);
    if is_plainly_within || most >= std::f64::consts::PI {
        member.facing = heading;
        return;
    }
    let (sine, cosine) = libm::sincos(most);
    let turned = member.facing * cosine + member.facing.left() * sine.copysign(member.facing.cross(heading));
    member.facing = if heading.dot(member.facing) >= cosine { heading } else { turned.with_length(1.0) };
}
