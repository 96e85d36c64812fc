//! The passages at which agents queue. Each is found from the corner that a held-up agent is heading for, and its queue
//! is counted now and then. Those at the back or still on their way to it, who would wait longest, look for another way.

use crate::crowd::State;
use crate::crowd::avoid::Walls;
use crate::crowd::ground::Ground;
use crate::crowd::member::Member;
use crate::crowd::requests::Purpose;
use crate::crowd::roster::Roster;
use crate::crowd::route::Origin;
use crate::crowd::sizes::Classes;
use crate::crowd::vector::{Vector, distance_between, nearest_on};
use crate::geom::Point;

/// Each agent is looked at, and each queue is counted, about this often, in seconds.
const SURVEY_SECONDS: f64 = 1.5;

/// How many passages are measured in a step at most.
const MOST_MEASURES: usize = 2;

/// An agent is held up at this impatience, and in a queue below this share of its speed.
const HELD_UP: f64 = 0.4;
const QUEUEING_SPEED: f64 = 0.6;

/// In diameters: the widest passage, and the longest queue.
const WIDEST: f64 = 14.0;
const LONGEST: f64 = 100.0;

/// A queue ends at a gap of so many diameters, and one of fewer than so many agents is none.
const GAP: f64 = 4.0;
const SHORTEST_QUEUE: usize = 6;

/// No queue is taken to move at less than this share of an agent's speed.
const LEAST_PACE: f64 = 0.03;

/// Nobody leaves a queue to save less than so many seconds, or unless the wait is so many times the detour.
const LEAST_WAIT_SECONDS: f64 = 4.0;
const LEAST_GAIN: f64 = 1.3;

/// How many leave a queue at one count, at most, unless that is less than half.
const MOST_DIVERTED: usize = 24;

#[derive(Clone, Copy, Debug)]
pub(in crate::crowd) struct Jam {
    /// Across the passage, from wall to wall.
    pub ends: [Point; 2],
    /// That of the last in its queue.
    pub wait_seconds: f64,
    /// What the last who asked would lose by the other way. Infinite if it has none.
    pub detour_seconds: f64,
    /// Until its queue is counted again.
    pub delay: f64,
}

#[derive(Clone, Debug, Default)]
pub(in crate::crowd) struct Jams {
    pub all: Vec<Jam>,
    /// The slot that is looked at next.
    pub cursor: usize,
    queue: Vec<Waiter>,
    walls: Walls,
}

#[derive(Clone, Copy, Debug)]
struct Waiter {
    /// From the passage.
    distance: f64,
    /// How fast it is coming on.
    pace: f64,
    /// Its top speed.
    speed: f64,
    diameter: f64,
    wait_seconds: f64,
    /// It may choose its own way.
    is_free: bool,
    slot: u32,
}

impl Waiter {
    fn of(member: &Member, slot: u32, distance: f64) -> Self {
        let toward = member.route.ahead().first().map_or(Vector::ZERO, |next| Vector::of(next.point - member.position));
        Self {
            distance,
            pace: member.velocity.dot(toward.with_length(1.0)),
            speed: member.settings.speed.max(f64::MIN_POSITIVE),
            diameter: 2.0 * member.settings.radius,
            wait_seconds: 0.0,
            is_free: member.route.origin != Origin::Given && member.leader().is_none(),
            slot,
        }
    }
}

impl Jams {
    pub(in crate::crowd) fn survey(&mut self, roster: &mut Roster, classes: &Classes, seconds: f64) {
        let (count, mut measures) = (roster.members.len(), 0);
        self.queue.reserve(count.saturating_sub(self.queue.len()));
        self.all.reserve((count / 8).saturating_sub(self.all.len()));
        for _ in 0..((count as f64 * seconds / SURVEY_SECONDS).ceil() as usize).min(count) {
            self.cursor = (self.cursor + 1) % count;
            let held_up =
                roster.members[self.cursor].as_ref().filter(|member| member.manner.progress.impatience > HELD_UP);
            if let Some(member) = held_up.filter(|member| measures < MOST_MEASURES && self.is_unknown(member)) {
                measures += 1;
                let ends = self.passage_ahead(member, classes);
                self.all.extend(ends.map(|ends| Jam {
                    ends,
                    wait_seconds: 0.0,
                    detour_seconds: f64::INFINITY,
                    delay: 0.0,
                }));
            }
        }
        self.all.iter_mut().for_each(|jam| jam.delay -= seconds);
        let most_due = (0..self.all.len()).min_by(|&a, &b| self.all[a].delay.total_cmp(&self.all[b].delay));
        if let Some(number) = most_due.filter(|&number| self.all[number].delay <= 0.0) {
            self.count(number, roster);
        }
    }

    /// Whether an agent should take a way round its queue that is so much longer. `None` is no way.
    pub(super) fn judge(&mut self, member: &Member, extra: Option<f64>) -> bool {
        for jam in self.all.iter_mut().filter(|jam| distance_to(jam, member).is_some()) {
            jam.detour_seconds = seconds_for(member, extra);
        }
        is_worth(member, extra)
    }

    fn is_unknown(&self, member: &Member) -> bool {
        member.route.ahead().len() > 1 && self.all.iter().all(|jam| distance_to(jam, member).is_none())
    }

    /// From its next corner to the nearest wall on the outer side.
    fn passage_ahead(&mut self, member: &Member, classes: &Classes) -> Option<[Point; 2]> {
        let [corner, after, ..] = member.route.ahead() else { return None };
        let diameter = 2.0 * member.settings.radius;
        let [came, goes] = [corner.point - member.position, after.point - corner.point].map(Vector::of);
        if corner.link.is_some() || came.length() > LONGEST * diameter {
            return None;
        }
        let outward = (came.with_length(1.0) + goes.with_length(1.0)).left().with_length(-came.cross(goes).signum());
        let (ground, here) =
            (Ground::new(&classes.mesh(member.class).mesh, &member.settings.filter), Vector::of(corner.point));
        self.walls.gather(ground, ground.nearest(corner.point)?, WIDEST * diameter);
        let across = self.walls.near.iter().map(|wall| nearest_on(wall.ends, Vector::ZERO));
        let across = across.filter(|across| across.dot(outward) > 0.3 * across.length() + ground.step * 4.0);
        let across = across.min_by(|a, b| a.squared().total_cmp(&b.squared()))?;
        Some([corner.point, Point { z: corner.point.z, ..(here + across).to_point() }])
    }

    /// Works out each agent's wait, and has those ask for another way who may gain by it.
    fn count(&mut self, number: usize, roster: &mut Roster) {
        let (jam, queue) = (&mut self.all[number], &mut self.queue);
        let walking = roster
            .present()
            .filter(|(_, member)| member.state == State::Moving && member.manner.halt_seconds.is_none());
        queue.clear();
        queue.extend(walking.filter_map(|(slot, member)| Some(Waiter::of(member, slot, distance_to(jam, member)?))));
        queue.sort_unstable_by_key(|waiter| (waiter.distance.to_bits(), waiter.slot));
        (jam.wait_seconds, jam.delay) = (work_out_waits(queue), SURVEY_SECONDS);

        // One always asks, to learn what the other way takes. It is the last, who has the least trouble in turning.
        let (mut least_seconds, most_count) = (LEAST_WAIT_SECONDS, MOST_DIVERTED.max(queue.len() / 2));
        for waiter in queue.iter().rev().filter(|waiter| waiter.is_free).take(most_count) {
            if let Some(mut entry) = roster.entry_at(waiter.slot).filter(|_| waiter.wait_seconds > least_seconds) {
                entry.member.manner.queue_seconds = waiter.wait_seconds;
                entry.ask(Purpose::Divert);
                least_seconds = LEAST_WAIT_SECONDS.max(LEAST_GAIN * jam.detour_seconds);
            }
        }
        if jam.wait_seconds <= 0.0 {
            self.all.swap_remove(number);
        }
    }
}

/// Each will come on at the mean pace of those before it, whether they stand in a file or in a fan. Those who have not
/// reached the queue will wait as long as its last, whose wait is returned.
fn work_out_waits(waiters: &mut [Waiter]) -> f64 {
    let (mut count, mut paces, mut end, mut wait_seconds) = (0, 0.0, f64::INFINITY, 0.0);
    for waiter in waiters {
        if waiter.pace < QUEUEING_SPEED * waiter.speed && waiter.distance < end {
            (count, paces, end) = (count + 1, paces + waiter.pace, waiter.distance + GAP * waiter.diameter);
            if count > SHORTEST_QUEUE {
                let pace = (paces / count as f64).max(LEAST_PACE * waiter.speed);
                wait_seconds = waiter.distance / pace - waiter.distance / waiter.speed;
            }
        }
        waiter.wait_seconds = wait_seconds;
    }
    wait_seconds
}

/// Whether a way round its queue that is so much longer is the quicker for an agent.
pub(super) fn is_worth(member: &Member, extra: Option<f64>) -> bool {
    LEAST_GAIN * seconds_for(member, extra) < member.manner.queue_seconds
}

fn seconds_for(member: &Member, extra: Option<f64>) -> f64 {
    extra.map_or(f64::INFINITY, |extra| extra.max(0.0) / member.settings.speed.max(f64::MIN_POSITIVE))
}

/// How far an agent has to go to a jam's passage. `None` unless its route soon leads through there.
fn distance_to(jam: &Jam, member: &Member) -> Option<f64> {
    let (radius, across) = (member.settings.radius, jam.ends.map(Vector::of));
    let (most, mut walked) = (2.0 * LONGEST * radius, 0.0);
    if (member.position - jam.ends[0]).flat().length() > most {
        return None;
    }
    for leg in member.route.legs_from(member.position) {
        let plan = leg.map(Vector::of);
        let is_on_storey = leg[0].z.min(leg[1].z) - member.settings.height < jam.ends[0].z
            && jam.ends[0].z < leg[0].z.max(leg[1].z) + member.settings.height;
        if is_on_storey && distance_between(plan, across) < radius {
            return Some(walked + (nearest_on(across, plan[0]) - plan[0]).length());
        }
        walked += (plan[1] - plan[0]).length();
        if walked > most {
            break;
        }
    }
    None
}
