//! A small game loop: ten companies march from a field up the stairs of a keep, jump down its far side and form up again.
//! Carts and catapults follow, and line up before its wall. Meanwhile buildings go up in their way and are pulled down.
//!
//! `cargo run --release --example siege [LEVEL]` loads the level from a file that has the same layout.

use waymesh::crowd::{AgentSettings, Crowd, Destination, EventKind, Formation, State};
use waymesh::{Agent, Baker, Edit, Level, Link, NavMesh, Part, Result, Volume};

const TICKS_A_SECOND: u32 = 30;
const MOST_SECONDS: u32 = 180;
const EAST: [f64; 3] = [1.0, 0.0, 0.0];
const KEEP_HEIGHT: f64 = 2.0;

fn main() -> Result<()> {
    let level = std::env::args_os().nth(1).map_or_else(keep, Level::open)?;
    // One bake for the smallest agent serves the wider ones too.
    let mut mesh = Baker::new(Agent::default().with_radius(0.3)).bake(&level)?;
    let ledge = |x: f64, y: f64| [[x, y, 4.0], [x, y, 56.0]];
    let jump = Link::between_edges(ledge(59.0, KEEP_HEIGHT), ledge(61.5, 0.0));
    mesh.edit(Edit::link("jump", jump.with_crossings(27).with_one_way(true)))?;

    let mut crowd = Crowd::new(&mesh);
    muster_companies(&mut crowd)?;
    bring_up_engines(&mut crowd)?;
    let (mut jumps, mut ticks) = (0, 0);
    while ticks < MOST_SECONDS * TICKS_A_SECOND && crowd.agents().any(|unit| unit.state() != State::Arrived) {
        if ticks % (2 * TICKS_A_SECOND) == 0 {
            build(&mut mesh, ticks / (2 * TICKS_A_SECOND))?;
        }
        crowd.step(&mesh, 1.0 / f64::from(TICKS_A_SECOND))?;
        jumps += crowd.events().iter().filter(|event| matches!(event.kind, EventKind::LeftLink(_))).count();
        ticks += 1;
    }

    let (count, arrived) =
        (crowd.agents().count(), crowd.agents().filter(|unit| unit.state() == State::Arrived).count());
    println!("{arrived} of {count} arrived in {} s, after {jumps} jumps", ticks / TICKS_A_SECOND);
    assert_eq!(arrived, count);
    Ok(())
}

/// A field of 100 by 60, cut in two by the keep. Only its west side has stairs.
fn keep() -> Result<Level> {
    let mut level = Level::new();
    level.add(Part::cuboid([0.0, -1.0, 0.0], [100.0, 0.0, 60.0]))?;
    level.add(Part::cuboid([50.0, 0.0, 0.0], [60.0, KEEP_HEIGHT, 60.0]))?;
    for step in (1..8).map(f64::from) {
        level.add(Part::cuboid([46.0 + 0.5 * step, 0.0, 15.0], [50.0, 0.25 * step, 45.0]))?;
    }
    Ok(level)
}

/// Two waves of five. The middle company of each is of giants. One order sends a company to its place beyond the keep.
fn muster_companies(crowd: &mut Crowd) -> Result<()> {
    let infantry = AgentSettings::default().with_radius(0.3).with_speed(3.5);
    let giant = infantry.clone().with_radius(0.6).with_fit(true).with_priority(1);
    for (x, formation) in [(25.0, Formation::wedge()), (12.0, Formation::square())] {
        for z in [8.0, 19.0, 30.0, 41.0, 52.0] {
            let (settings, count, files) = if z == 30.0 { (&giant, 21, 5) } else { (&infantry, 55, 8) };
            let company = crowd.add_group(formation.clone())?;
            for number in 0..count {
                let [rank, file] =
                    [number / files, number % files].map(|place| f64::from(place) * 8.0 / f64::from(files));
                let soldier = crowd.add([x + rank, 0.0, z - 3.5 + file], settings.clone())?;
                crowd.join_group(soldier, company)?;
            }
            crowd.set_group_destination(company, Destination::from([x + 62.0, 0.0, z]).facing(EAST))?;
        }
    }
    Ok(())
}

/// A cart has to drive round its turns, and a catapult turns on the spot. All end up facing the keep.
fn bring_up_engines(crowd: &mut Crowd) -> Result<()> {
    let engine = AgentSettings::default().with_radius(0.6).with_fit(true).with_speed(2.5).with_acceleration(2.0);
    let kinds = [engine.clone().with_turn_radius(3.0), engine.with_turn_radius(0.0).with_turn_rate(60.0)];
    for (number, settings) in (0..12).map(f64::from).zip(kinds.iter().cycle()) {
        let id = crowd.add([5.0, 0.0, 8.0 + 4.0 * number], settings.clone())?;
        crowd.set_facing(id, [0.0, 0.0, 1.0])?;
        let z = if number < 6.0 { 1.5 + 2.2 * number } else { 34.3 + 2.2 * number };
        crowd.set_destination(id, Destination::from([47.0, 0.0, z]).facing(EAST))?;
    }
    Ok(())
}

/// Puts up one building before the stairs, and pulls down the one from three rounds ago.
fn build(mesh: &mut NavMesh, round: u32) -> Result<()> {
    let z = 10.0 + f64::from(round * 11 % 36);
    let raised = Edit::obstacle(u64::from(round), Volume::cuboid([38.0, 0.0, z], [42.0, 3.0, z + 4.0]));
    let razed = round.checked_sub(3).map(|old| Edit::remove(u64::from(old)));
    mesh.edit_all(razed.into_iter().chain([raised]))
}
