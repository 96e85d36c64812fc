//! Random calls of the whole API, in other units, with another up and far from the origin.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use waymesh::crowd::{
    AgentId, AgentSettings, AgentView, Avoidance, Crowd, Destination, EventKind, Formation, GroupId, State,
};
use waymesh::{Agent, Area, Baker, Edit, Filter, Level, Link, NavMesh, Point, Volume};

use super::scenes::assert_holds_for;
use crate::support::{between, pile, seeds};

const SIDE: f64 = 20.0;

const ONCE_FAILED: [u64; 25] = [
    53, 244, 245, 561, 628, 707, 816, 1179, 1332, 1442, 1929, 2331, 2900, 3630, 3928, 3959, 4028, 4177, 4667, 6881,
    7438, 8111, 8190, 8776, 9349,
];

/// How metres with y up become the level's units and axes.
#[derive(Clone, Copy)]
struct Space {
    metre: f64,
    has_z_up: bool,
    offset_metres: f64,
}

impl Space {
    fn turn(self, point: Point) -> Point {
        if self.has_z_up { Point::new(point.x, -point.z, point.y) } else { point }
    }

    fn place(self, point: Point) -> Point {
        self.turn(point + Point::new(self.offset_metres, 0.0, -self.offset_metres)) * self.metre
    }

    fn bake(self, level: &Level) -> NavMesh {
        let corners: Vec<_> = level.triangles().flatten().map(|corner| self.place(corner)).collect();
        let triangles: Vec<_> = (0..corners.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]).collect();
        let metre = self.metre;
        let agent = Agent::default().with_radius(0.3 * metre).with_height(2.0 * metre).with_climb(0.4 * metre);
        let baker = Baker::new(agent).with_cell(0.15 * metre).with_tile_size(6.0 * metre).with_up(self.turn(Point::Y));
        baker.bake(&Level::from_triangles(&corners, &triangles).unwrap()).unwrap()
    }
}

/// What the events have told of an agent, and what it has been told.
#[derive(Default)]
struct Record {
    state: State,
    is_at_link: bool,
    /// Its errand may have no end: a patrol, or following one who follows it.
    is_restless: bool,
}

struct Game {
    random: Rng,
    space: Space,
    mesh: NavMesh,
    crowd: Crowd,
    records: BTreeMap<AgentId, Record>,
    unloaded: Vec<Vec<u8>>,
    /// Points that are used again and again, so that goals, links and agents coincide.
    haunts: Vec<Point>,
    has_all_destinations: bool,
    /// It has groups, vehicles and pedestrians.
    has_movers: bool,
    /// Those whose errand may have no end.
    restless_groups: BTreeSet<GroupId>,
}

impl Game {
    fn new(seed: u64, has_movers: bool) -> Self {
        let mut random = Rng::with_seed(seed);
        let metre = [1.0, 100.0, 0.01][seed as usize % 3];
        let space = Space { metre, has_z_up: random.bool(), offset_metres: [0.0, 1e5][random.usize(..2)] };
        let mesh = space.bake(&pile(&mut random, SIDE, 8));
        let (crowd, records) = (Crowd::new(&mesh), BTreeMap::new());
        let (unloaded, haunts, has_all_destinations) = (Vec::new(), Vec::new(), seed % 8 >= 4);
        let mut game = Self {
            random,
            space,
            mesh,
            crowd,
            records,
            unloaded,
            haunts,
            has_all_destinations,
            has_movers,
            restless_groups: BTreeSet::new(),
        };
        game.haunts = (0..6).map(|_| game.any_point()).collect();
        game
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    fn any_point(&mut self) -> Point {
        let [x, z] = [(); 2].map(|()| between(&mut self.random, -1.0..SIDE + 1.0));
        let y = self.pick(&[0.0, 0.0, 3.0]);
        self.space.place(Point::new(x, y, z))
    }

    fn point(&mut self) -> Point {
        if self.random.bool() { self.haunts[self.random.usize(..6)] } else { self.any_point() }
    }

    fn settings(&mut self) -> AgentSettings {
        let (metre, speed) = (self.space.metre, self.pick(&[0.5, 2.0, 2.0, 6.0, 40.0]));
        let filters = [Filter::new().avoiding_flags(1), Filter::new().with_cost(1, 4.0), Filter::new()];
        let settings = AgentSettings::default()
            .with_radius(self.pick(&[0.01, 0.3, 0.3, 0.6]) * metre)
            .with_height(1.8 * metre)
            .with_speed(speed * metre)
            .with_acceleration(self.pick(&[1.0, 4.0, 100.0]) * speed * metre)
            .with_stopping_distance(self.pick(&[0.0, 0.0, 2.0]) * metre)
            .with_priority(self.pick(&[0, 0, 1]))
            .with_avoidance(self.pick(&[Avoidance::Orca, Avoidance::Orca, Avoidance::Repulsion, Avoidance::None]))
            .with_fit(self.random.bool())
            .with_partial(self.random.bool())
            .with_waiting_at_links(self.random.u8(..4) == 0)
            .with_external_position(self.random.u8(..8) == 0)
            .with_filter(filters[self.random.usize(..3)].clone());
        match self.has_movers.then(|| self.random.u8(..6)) {
            Some(0 | 1) => settings
                .with_turn_radius(self.pick(&[0.0, 0.01, 1.0, 3.0]) * metre)
                .with_reverse(self.random.u8(..4) > 0),
            Some(2) => settings.with_margin(self.pick(&[0.5, 1e4]) * metre),
            Some(3) => settings.with_avoidance(Avoidance::Orca).with_time_gap(self.pick(&[0.5, 5.0])),
            _ => settings,
        }
    }

    fn order_group(&mut self, id: AgentId) {
        let (metre, points) = (self.space.metre, [self.point(), self.point()]);
        let slots = Formation::slots([[0.0, 0.0], [0.0, 0.0], [30.0 * metre, metre]]);
        let shapes = [Formation::default(), Formation::line(), Formation::column(), Formation::wedge(), slots];
        let formation = shapes[self.random.usize(..5)].clone().with_swapping(self.random.u8(..4) > 0);
        let groups = Vec::from_iter(self.crowd.groups().map(|group| group.id()));
        if groups.len() < 2 {
            return self.crowd.add_group(formation).map(drop).unwrap();
        }
        let group = self.pick(&groups);
        match self.random.u8(..16) {
            0 => self.crowd.remove_group(group).unwrap(),
            1 => self.crowd.clear_group_destination(group).unwrap(),
            2 => self.crowd.set_formation(group, formation).unwrap(),
            choice @ 3..=8 => {
                let destination = match choice {
                    3 => Destination::patrol_loop(points),
                    4 => Destination::follow(id),
                    5 => Destination::any_of(points),
                    6 => Destination::through(points),
                    _ => Destination::from(points[0]).facing(self.space.turn(Point::new(0.6, 0.0, -0.8))),
                };
                self.crowd.set_group_destination(group, destination).unwrap();
                _ = if choice < 5 { self.restless_groups.insert(group) } else { self.restless_groups.remove(&group) };
            }
            _ => {
                assert_eq!(self.crowd.join_group(id, group).is_err(), self.crowd.agent(id).unwrap().is_body());
                self.records.entry(id).and_modify(|record| record.is_restless = false);
            }
        }
    }

    fn change_mesh(&mut self) {
        let (name, point, metre) = (self.random.u64(..8), self.point(), self.space.metre);
        let base = point - self.space.turn(Point::Y) * metre;
        let volume = Volume::cylinder(base, between(&mut self.random, 0.3..3.0) * metre, 3.0 * metre);
        let link = Link::new(point, self.point()).with_snap(4.0 * metre).with_one_way(self.random.bool());
        let edit = match self.random.u8(..11) {
            0 => Edit::obstacle(name, volume),
            1 => Edit::area(name, Area::new(volume).with_id(1)),
            2 => Edit::flags(name, self.random.u16(..2)),
            3 => Edit::link(name, link),
            4..=6 => Edit::link(name, link.with_cost(self.pick(&[0.0, metre]))),
            7 => Edit::enable(name, self.random.bool()),
            8 => Edit::remove(name),
            9 => {
                let key = self.mesh.tile_at(point).unwrap();
                self.unloaded.extend(self.mesh.tile_bytes(key));
                return self.mesh.unload_tiles([key]).unwrap();
            }
            _ => return self.mesh.load_tiles(std::mem::take(&mut self.unloaded)).unwrap(),
        };
        // The name may be of nothing or of another sort of thing, and a link may find no ground.
        _ = self.mesh.edit(edit);
    }

    fn order(&mut self, id: AgentId, other: AgentId) {
        let (point, agent) = (self.point(), self.crowd.agent(id).unwrap());
        let (is_body, is_at_link, position) = (agent.is_body(), agent.link().is_some(), agent.position());
        match self.random.u8(..16) {
            choice @ 0..=7 => {
                let points = [point, self.point(), self.point()];
                let destination = match choice {
                    0 => Destination::patrol_loop(points),
                    1 => Destination::patrol_back_and_forth(points),
                    2 => Destination::follow(other),
                    3 => position.into(),
                    4 if self.has_all_destinations => Destination::any_of(points),
                    5 if self.has_all_destinations => Destination::through(points).urgent(),
                    _ => point.into(),
                };
                let is_valid = !is_body && (choice != 2 || other != id);
                assert_eq!(self.crowd.set_destination(id, destination).is_ok(), is_valid);
                self.records.entry(id).and_modify(|record| record.is_restless = choice < 3);
            }
            8 => self.crowd.clear_destination(id).unwrap(),
            9 => self.crowd.set_paused(id, self.random.bool()).unwrap(),
            10 => {
                let settings = self.settings();
                self.crowd.set_settings(id, settings).unwrap();
            }
            11 => self.crowd.teleport(id, point).unwrap(),
            12 => {
                let fraction = self.pick(&[0.01, 1.0]);
                self.crowd.set_position(id, position + (point - position) * fraction).unwrap();
            }
            13 | 14 => assert_eq!(self.crowd.finish_link(id).is_ok(), is_at_link),
            _ => {
                self.crowd.remove(id).unwrap();
                self.records.remove(&id);
            }
        }
    }

    fn call(&mut self) {
        let ids: Vec<_> = self.records.keys().copied().collect();
        match self.random.u8(..20) {
            0..=2 if ids.len() < 12 => {
                let (point, settings) = (self.point(), self.settings());
                let added = match self.random.u8(..8) {
                    0 => self.crowd.add_body(point, settings.radius(), settings.height()),
                    _ => self.crowd.add(point, settings),
                };
                self.records.insert(added.unwrap(), Record::default());
            }
            3 | 4 => self.change_mesh(),
            5 => {
                let budget = self.pick(&[1, 50, 10_000, usize::MAX]);
                self.crowd.set_budget(budget).unwrap();
            }
            6..=14 if !ids.is_empty() => {
                let (id, other) = (self.pick(&ids), self.pick(&ids));
                if self.has_movers && self.random.bool() { self.order_group(id) } else { self.order(id, other) }
            }
            _ => {
                let seconds = self.pick(&[0.0, 1e-9, 0.008, 0.03, 0.03, 0.1, 0.1, 0.5, 3.0]);
                self.step(seconds);
            }
        }
        self.crowd.agents().for_each(|agent| check(agent, self.space.metre));
    }

    fn step(&mut self, seconds: f64) {
        self.crowd.step(&self.mesh, seconds).unwrap();
        for event in self.crowd.events() {
            let Some(record) = self.records.get_mut(&event.agent) else { continue };
            match event.kind {
                EventKind::Became(state) => assert_ne!(std::mem::replace(&mut record.state, state), state),
                EventKind::ReachedLink(_) => assert!(!std::mem::replace(&mut record.is_at_link, true)),
                EventKind::LeftLink(_) => assert!(std::mem::take(&mut record.is_at_link)),
                _ => assert_eq!(record.state, State::Moving),
            }
        }
        for agent in self.crowd.agents() {
            let record = &self.records[&agent.id()];
            assert_eq!((record.state, record.is_at_link), (agent.state(), agent.link().is_some()), "{agent:?}");
        }
    }

    /// Takes away all that may keep an agent going for good, and runs until each has arrived or knows that it cannot.
    fn settle(&mut self) {
        self.crowd.set_budget(10_000).unwrap();
        self.restless_groups.iter().for_each(|&group| _ = self.crowd.clear_group_destination(group));
        let agents: Vec<_> = self.crowd.agents().map(|a| (a.id(), a.is_body(), a.settings().clone())).collect();
        for (id, is_body, settings) in agents {
            let settings = settings.with_waiting_at_links(false).with_external_position(false);
            self.crowd.set_settings(id, settings.with_avoidance(Avoidance::Orca)).unwrap();
            self.crowd.set_paused(id, false).unwrap();
            if is_body {
                self.crowd.remove(id).unwrap();
            } else if self.records[&id].is_restless {
                self.crowd.clear_destination(id).unwrap();
            }
        }
        let (seconds, metre) = (self.pick(&[0.1, 1.0 / 30.0, 1.0 / 120.0]), self.space.metre);
        // A group whose slowest has others to wait for only creeps.
        let most_seconds = if self.has_movers { 1500.0 } else { 400.0 };
        let is_busy = |agent: &AgentView<'_>| {
            let is_held = agent.blocker().is_some() && agent.velocity() == Point::default();
            matches!(agent.state(), State::Pending | State::Moving) && !is_held
        };
        for _ in 0..(most_seconds / seconds) as usize {
            self.step(seconds);
            if !self.crowd.agents().any(|agent| is_busy(&agent)) {
                return self.crowd.agents().for_each(|agent| check(agent, metre));
            }
        }
        panic!("still busy: {:?}", self.crowd.agents().filter(is_busy).collect::<Vec<_>>());
    }
}

fn check(agent: AgentView<'_>, metre: f64) {
    let points = [agent.position(), agent.velocity()].into_iter().chain(agent.corners()).chain(agent.destination());
    assert!(points.flat_map(Point::to_array).all(f64::is_finite) && agent.remaining_distance() >= 0.0, "{agent:?}");
    assert!((agent.facing().distance(Point::default()) - 1.0).abs() < 1e-9, "{agent:?}");
    let is_moving = agent.state() == State::Moving;
    assert!(is_moving || (agent.corners().len() == 0 && agent.link().is_none()), "{agent:?}");
    let is_led = agent.link().is_some() || agent.group().is_some();
    assert!(is_led || agent.destination().is_none() == (agent.state() == State::Idle), "{agent:?}");
    if let Some(location) = agent.location() {
        assert!(location.point().distance(agent.position()) < 1e-6 * metre, "{agent:?}");
        assert!(agent.mesh().polygon(location.polygon()).is_ok(), "{agent:?}");
        assert!(agent.mesh().contains(agent.position(), 0.005 * metre).unwrap(), "{agent:?} has left the mesh");
    }
}

#[test]
fn any_calls_leave_a_crowd_sound_and_it_settles_once_they_stop() {
    assert_holds_for(seeds(12).chain(ONCE_FAILED), |seed| {
        let mut game = Game::new(seed, false);
        (0..400).for_each(|_| game.call());
        game.settle();
    });
}

#[test]
fn so_do_those_for_groups_vehicles_and_pedestrians() {
    assert_holds_for(seeds(12).chain([24, 30, 34, 43, 84, 93, 185, 202, 495, 550, 852, 950]), |seed| {
        let mut game = Game::new(seed, true);
        (0..400).for_each(|_| game.call());
        Crowd::from_bytes(&game.crowd.to_bytes(), game.crowd.mesh()).unwrap();
        game.settle();
    });
}
