//! Saving and restoring crowds, and that equal input gives equal bytes.

use fastrand::Rng;
use waymesh::crowd::{AgentId, AgentSettings, Avoidance, Crowd, Destination, EventKind, Formation, State};
use waymesh::{Area, Edit, ErrorKind, Filter, Importer, Link, NavMesh, Point, Volume};

use crate::support::{baker, between, block, distance_to_mesh, floor, level, ramp, resealed, seeds};

const TICK: f64 = 1.0 / 15.0;
const MUD: u8 = 1;
const LOCKED: u16 = 1;

/// A yard with a block, a ramp and mud in it, and an island that only links lead to.
fn town() -> NavMesh {
    let parts = [
        floor(0.0..20.0, 0.0..20.0, 0.0),
        block(8.0..12.0, 0.0..3.0, 8.0..12.0),
        ramp(20.0..26.0, 0.0..6.0, [0.0, 2.0]),
        floor(22.0..28.0, 12.0..20.0, 0.0),
    ];
    let mut mesh = baker().with_cell(0.25).with_tile_size(8.0).bake(&level(parts)).unwrap();
    let edits = [
        Edit::link("jump", Link::new([18.5, 0.0, 14.0], [23.5, 0.0, 14.0]).with_id(7)),
        Edit::link("leap", Link::new([18.5, 0.0, 18.0], [23.5, 0.0, 18.0]).with_kind(1)),
        Edit::area("mud", Area::new(Volume::cuboid([2.0, -1.0, 8.0], [7.0, 1.0, 12.0])).with_id(MUD)),
        Edit::area("gate", Area::new(Volume::cuboid([13.0, -1.0, 9.0], [20.0, 1.0, 11.0]))),
    ];
    mesh.edit_all(edits).unwrap();
    mesh
}

fn anywhere(random: &mut Rng) -> Point {
    Point::new(between(random, 0.0..28.0), 0.0, between(random, 0.0..20.0))
}

fn any_settings(random: &mut Rng) -> AgentSettings {
    let settings = AgentSettings::default().with_speed(between(random, 2.0..6.0)).with_priority(random.u8(..3));
    match random.u8(..16) {
        0 => settings.with_radius(0.8).with_fit(true),
        1 => settings.with_radius(1.0).with_fit(true).with_partial(true),
        2 => settings.with_filter(Filter::new().with_cost(MUD, 4.0).with_link_factor(1, 0.5)),
        3 => settings.with_filter(Filter::new().avoiding_area(MUD).avoiding_flags(LOCKED)),
        4 => settings.with_filter(Filter::new().avoiding_links(0).avoiding_links(1).with_cost(MUD, 1.0)),
        5 => settings.with_avoidance(Avoidance::Repulsion).with_repulsion(3.0, 0.5),
        6 => settings.with_avoidance(Avoidance::None).with_stopping_distance(1.0),
        7 => settings.with_waiting_at_links(true).with_turn_rate(90.0),
        8 => settings.with_external_position(true),
        9 => settings.with_turn_radius(1.5).with_reverse(random.bool()),
        10 => settings.with_turn_radius(0.0),
        11 => settings.with_margin(1.0),
        12 => AgentSettings::pedestrian(),
        _ => settings,
    }
}

fn any_destination(random: &mut Rng, target: AgentId) -> Destination {
    let near = anywhere(random);
    match random.u8(..6) {
        0 => Destination::patrol_loop([near, near + Point::new(3.0, 0.0, 0.0), anywhere(random)]),
        1 => Destination::patrol_back_and_forth([near, near + Point::new(0.0, 0.0, 3.0), anywhere(random)]),
        2 => Destination::follow(target),
        3 => Destination::from([26.0, 0.0, 16.0]).facing([0.0, 0.0, 1.0]),
        _ => near.into(),
    }
}

/// A game that does everything to its crowd. What it does follows from its seed and from what the crowd shows it.
#[derive(Clone)]
struct Game {
    mesh: NavMesh,
    crowd: Crowd,
    random: Rng,
}

impl Game {
    fn new(mesh: &NavMesh, seed: u64, count: usize) -> Self {
        let (mut crowd, mut random) = (Crowd::new(mesh), Rng::with_seed(seed));
        crowd.set_budget(150).unwrap();
        let player = crowd.add_body(anywhere(&mut random), 0.5, 2.0).unwrap();
        for _ in 0..count {
            let agent = crowd.add(anywhere(&mut random), any_settings(&mut random)).unwrap();
            crowd.set_destination(agent, any_destination(&mut random, player)).unwrap();
        }
        let agents = Vec::from_iter(crowd.agents().map(|agent| agent.id()));
        for (members, formation) in agents[1..].chunks(5).zip([Formation::default(), Formation::wedge()]) {
            let group = crowd.add_group(formation).unwrap();
            members.iter().for_each(|&agent| crowd.join_group(agent, group).unwrap());
            crowd.set_group_destination(group, anywhere(&mut random)).unwrap();
        }
        Self { mesh: mesh.clone(), crowd, random }
    }

    /// Orders come last, so that a crowd is saved with some that no step has seen.
    fn tick(&mut self) {
        self.edit();
        self.crowd.step(&self.mesh, TICK).unwrap();
        let Self { crowd, random, .. } = self;
        let agents: Vec<_> = crowd.agents().map(|agent| agent.id()).collect();
        for &id in &agents {
            let agent = crowd.agent(id).unwrap();
            let stride = if agent.is_body() { Point::new(0.05, 0.0, 0.02) } else { agent.velocity() * TICK };
            if agent.link().is_some() && random.u8(..8) == 0 {
                crowd.finish_link(id).unwrap();
            } else if agent.is_body() || *agent.settings() == agent.settings().clone().with_external_position(true) {
                crowd.set_position(id, agent.position() + stride).unwrap();
            }
        }
        let (Some(&agent), Some(&other)) = (random.choice(&agents), random.choice(&agents)) else { return };
        // An order to a body, or to follow oneself, is refused.
        let group = random.choice(Vec::from_iter(crowd.groups().map(|group| group.id())));
        let _ = match random.u8(..14) {
            0 => crowd.remove(agent),
            1 => crowd.add(anywhere(random), any_settings(random)).map(drop),
            2 => crowd.set_settings(agent, any_settings(random)),
            3 => crowd.set_paused(agent, random.u8(..3) == 0),
            4 => crowd.teleport(agent, anywhere(random)),
            5 => crowd.clear_destination(agent),
            6 => group.map_or(Ok(()), |group| crowd.join_group(agent, group)),
            7 => group.map_or(Ok(()), |group| crowd.set_group_destination(group, any_destination(random, other))),
            _ => crowd.set_destination(agent, any_destination(random, other)),
        };
    }

    fn edit(&mut self) {
        let edit = match self.random.u8(..60) {
            0 => Edit::obstacle("crate", Volume::cylinder(anywhere(&mut self.random) - Point::Y, 1.5, 3.0)),
            1 => Edit::flags("gate", self.random.u16(..=LOCKED)),
            2 => Edit::enable("leap", self.random.bool()),
            _ => return,
        };
        self.mesh.edit(edit).unwrap();
    }

    /// The same game, with its mesh and its crowd as they come out of their bytes.
    fn reloaded(&self) -> Self {
        let mesh = NavMesh::from_bytes(&self.mesh.to_bytes()).unwrap();
        Self { crowd: Crowd::from_bytes(&self.crowd.to_bytes(), &mesh).unwrap(), mesh, random: self.random.clone() }
    }
}

/// Read through the public API, so that it does not depend on what is saved.
fn sight_of(crowd: &Crowd) -> String {
    let agents = crowd.agents().map(|agent| {
        let (motion, way) = ((agent.velocity(), agent.facing()), (agent.destination(), agent.remaining_distance()));
        (agent, agent.location(), motion, way, agent.corners().collect::<Vec<_>>(), agent.link())
    });
    format!("{:?} {:?}", agents.collect::<Vec<_>>(), crowd.events())
}

#[test]
fn a_restored_crowd_goes_on_bit_for_bit() {
    let (town, mut seen) = (town(), [false; 6]);
    for seed in seeds(3) {
        let (mut game, mut copies) = (Game::new(&town, seed, 40), Vec::new());
        for tick in 0..240 {
            if tick % 5 == 0 {
                copies.truncate(5);
                copies.insert(0, game.reloaded());
            }
            let (bytes, sight) = (game.crowd.to_bytes(), sight_of(&game.crowd));
            for copy in &mut copies {
                assert_eq!(sight_of(&copy.crowd), sight, "seed {seed}, tick {tick}");
                assert!(copy.crowd.to_bytes() == bytes, "seed {seed}, tick {tick}");
                copy.tick();
            }
            game.tick();
            for event in game.crowd.events() {
                seen[match event.kind {
                    EventKind::Became(State::Arrived) => 0,
                    EventKind::Became(State::NoPath) => 1,
                    EventKind::Patrolled(_) => 2,
                    EventKind::ReachedLink(_) => 3,
                    EventKind::LeftLink(_) => 4,
                    _ => 5,
                }] = true;
            }
        }
    }
    assert_eq!(seen, [true; 6], "the scene is too quiet to prove anything");
}

#[test]
fn a_wide_mesh_comes_back_while_a_tile_with_no_ground_catches_up() {
    let mut mesh = baker().with_cell(0.25).with_tile_size(8.0).bake(&level([floor(0.0..24.0, 0.0..8.0, 0.0)])).unwrap();
    mesh.edit(Edit::obstacle("heap", Volume::cuboid([15.0, -1.0, 1.5], [25.0, 2.0, 9.0]))).unwrap();
    let mut crowd = Crowd::new(&mesh);
    crowd.set_budget(10).unwrap();
    crowd.add([4.0, 0.0, 4.0], AgentSettings::default().with_radius(1.0)).unwrap();
    crowd.step(&mesh, TICK).unwrap();
    mesh.edit(Edit::remove("heap")).unwrap();
    for tick in 0..20 {
        crowd.step(&mesh, TICK).unwrap();
        let bytes = crowd.to_bytes();
        assert!(Crowd::from_bytes(&bytes, &mesh).unwrap().to_bytes() == bytes, "tick {tick}");
    }
}

#[test]
fn handles_and_settings_come_back_as_they_were() {
    let (mesh, random) = (town(), &mut Rng::with_seed(1));
    let mut crowd = Crowd::new(&mesh);
    let agents: Vec<_> = (0..60).map(|_| crowd.add(anywhere(random), any_settings(random)).unwrap()).collect();
    crowd.remove(agents[0]).unwrap();
    let mut restored = Crowd::from_bytes(&crowd.to_bytes(), &mesh).unwrap();
    let [added, added_again] = [&mut crowd, &mut restored].map(|crowd| crowd.add_body([0.0; 3], 1.0, 1.0).unwrap());
    assert_eq!(added, added_again);
    assert_eq!(restored.agent(agents[0]).unwrap_err().kind(), ErrorKind::StaleHandle);
    for &agent in &agents[1..] {
        assert_eq!(restored.agent(agent).unwrap().settings(), crowd.agent(agent).unwrap().settings());
    }
}

#[test]
fn on_a_changed_mesh_agents_step_aside_and_plan_again() {
    let mut mesh = town();
    let mut crowd = Crowd::new(&mesh);
    let buried = crowd.add([10.0, 0.0, 2.0], AgentSettings::default()).unwrap();
    let walker = crowd.add([3.0, 0.0, 3.0], AgentSettings::default().with_radius(0.8).with_fit(true)).unwrap();
    let jumper = crowd.add([15.0, 0.0, 14.0], AgentSettings::default()).unwrap();
    crowd.set_destination(walker, [17.0, 0.0, 3.0]).unwrap();
    crowd.set_destination(jumper, [26.0, 0.0, 14.0]).unwrap();
    crowd.step(&mesh, TICK).unwrap();
    assert_eq!(crowd.agent(walker).unwrap().corners().len(), 1);
    let bytes = crowd.to_bytes();

    mesh.edit_all([Edit::remove("jump"), Edit::remove("leap")]).unwrap();
    let mut restored = Crowd::from_bytes(&bytes, &mesh).unwrap();
    restored.step(&mesh, 0.0).unwrap();
    assert_eq!(restored.agent(jumper).unwrap().state(), State::NoPath);

    mesh.edit(Edit::obstacle("house", Volume::cuboid([9.0, -1.0, -1.0], [12.0, 3.0, 4.0]))).unwrap();
    let mut restored = Crowd::from_bytes(&bytes, &mesh).unwrap();
    assert!(distance_to_mesh(&mesh, restored.agent(buried).unwrap().position()) < 1e-6);
    for crowd in [&mut crowd, &mut restored] {
        crowd.step(&mesh, 0.0).unwrap();
    }
    assert!(restored.agent(walker).unwrap().corners().len() > 2);
    assert_eq!(sight_of(&restored), sight_of(&crowd));
}

#[test]
fn other_bytes_and_another_up_direction_are_refused() {
    let mesh = town();
    let bytes = Game::new(&mesh, 0, 3).crowd.to_bytes();
    let refusal = |bytes: &[u8]| Crowd::from_bytes(bytes, &mesh).unwrap_err().to_string();
    assert!(refusal(&mesh.to_bytes()).contains("not a saved crowd"));
    let content = &bytes[..bytes.len() - 4];
    assert!(refusal(&resealed([&content[..8], &[4], &content[9..]].concat())).contains("newer Waymesh"));
    assert!(refusal(&resealed([content, &[0]].concat())).contains("saved crowd is damaged"));
    for at in 20..content.len() {
        let flipped = [&bytes[..at], &[!bytes[at]], &bytes[at + 1..]].concat();
        for damaged in [&bytes[..at - 12], &flipped, &resealed(content[..at].to_vec())] {
            assert!(refusal(damaged).contains("saved crowd is damaged"));
        }
    }
    let floor = [[0.0, 0.0, 0.0], [9.0, 0.0, 0.0], [0.0, 9.0, 0.0]];
    let turned = Importer::new().with_up(Point::Z).polygons(&floor, &[[0, 1, 2]]).unwrap();
    assert!(Crowd::from_bytes(&bytes, &turned).unwrap_err().to_string().contains("another up direction"));
}

fn damage(content: &mut Vec<u8>, random: &mut Rng) {
    const NUMBERS: [f64; 10] = [0.0, -1.0, 5e-324, 1e-30, 1e9, 1e30, -1e30, 1e55, f64::MAX, f64::NEG_INFINITY];
    let at = random.usize(20..content.len() - 8);
    match random.u8(..8) {
        0 => content[at] = random.u8(..4),
        1 => content[at] ^= 1 << random.u8(..8),
        2 => content[at..at + 4].fill(0xff),
        3 => drop(content.remove(at)),
        4 => content.copy_within(at - 20..at - 12, at),
        // The bytes of a moderate number most likely are one.
        _ => {
            let is_number = |bytes: &[u8]| (1e-6..1e6).contains(&f64::from_le_bytes(bytes.try_into().unwrap()).abs());
            let at = at + content[at..].windows(8).position(is_number).unwrap_or(0);
            content[at..at + 8].copy_from_slice(&random.choice(NUMBERS).unwrap().to_le_bytes());
        }
    }
}

/// Some damage, such as another speed, leaves a crowd that could have been.
#[test]
fn damage_behind_a_mended_checksum_is_refused_or_harmless() {
    let (town, mut counts) = (town(), [0; 2]);
    for seed in seeds(10) {
        let (mut game, random) = (Game::new(&town, seed, 8), &mut Rng::with_seed(seed));
        for _ in 0..100 {
            game.tick();
            let mut content = game.crowd.to_bytes();
            content.truncate(content.len() - 4);
            (0..random.u8(1..3)).for_each(|_| damage(&mut content, random));
            let mesh = if random.u8(..4) == 0 { &town } else { &game.mesh };
            let restored = Crowd::from_bytes(&resealed(content), mesh);
            counts[usize::from(restored.is_ok())] += 1;
            let Ok(mut crowd) = restored else { continue };
            for _ in 0..10 {
                crowd.step(mesh, TICK).unwrap();
                assert!(
                    crowd.agents().all(|agent| agent.position().to_array().map(f64::is_finite) == [true; 3]),
                    "seed {seed}"
                );
            }
            assert!(!sight_of(&crowd).contains("NaN"), "seed {seed}");
        }
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?} were refused and taken");
}

#[cfg(feature = "threads")]
#[test]
fn any_number_of_threads_gives_the_same_bytes() {
    let mut start = Game::new(&town(), 1, 700);
    start.crowd.set_budget(20_000).unwrap();
    let play = |mut game: Game| {
        (0..40).for_each(|_| game.tick());
        game.crowd.to_bytes()
    };
    let mut alone = start.clone();
    alone.crowd.set_parallel(false);
    let bytes = play(alone);
    for threads in [1, 2, 5] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert!(pool.install(|| play(start.clone())) == bytes, "{threads} threads");
    }
}

/// A game that slows an agent by a factor in each frame comes to such speeds.
#[test]
fn a_crowd_opens_however_near_to_zero_a_speed_is() {
    let (mesh, plain) = (town(), AgentSettings::default());
    for exponent in [100, 155, 158, 161, 200, 293, 312] {
        for settings in [plain.clone(), plain.clone().with_turn_radius(0.0), plain.clone().with_turn_radius(1.5)] {
            let mut crowd = Crowd::new(&mesh);
            let speed: f64 = format!("1e-{exponent}").parse().unwrap();
            let agent = crowd.add([2.0, 0.0, 2.0], settings.with_speed(speed)).unwrap();
            crowd.set_destination(agent, [6.0, 0.0, 5.0]).unwrap();
            crowd.set_facing(agent, [speed, 0.0, 3.0 * speed]).unwrap();
            for _ in 0..20 {
                crowd.step(&mesh, TICK).unwrap();
                let opened = Crowd::from_bytes(&crowd.to_bytes(), &mesh).unwrap();
                assert!(
                    (opened.agent(agent).unwrap().facing().distance(Point::default()) - 1.0).abs() < 1e-9,
                    "{speed}"
                );
            }
        }
    }
}
