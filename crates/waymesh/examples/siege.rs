//! A small game loop: 500 soldiers of two sizes march from a field up the stairs of a keep, and jump down its far
//! side, while buildings go up in their way and are pulled down.
//!
//! `cargo run --release --example siege [LEVEL]` loads the level from a file that has the same layout.

use waymesh::crowd::{AgentSettings, Crowd, EventKind, State};
use waymesh::{Agent, Baker, Edit, Level, Link, NavMesh, Part, Result, Volume};

const TICKS_A_SECOND: u32 = 30;
const MOST_SECONDS: u32 = 180;
const SOLDIERS: u32 = 500;
const KEEP_HEIGHT: f64 = 2.0;

fn main() -> Result<()> {
    let level = std::env::args_os().nth(1).map_or_else(keep, Level::open)?;
    // One bake for the smallest agent serves the wider ones too.
    let mut mesh = Baker::new(Agent::default().with_radius(0.3)).bake(&level)?;
    let ledge = |x: f64, y: f64| [[x, y, 4.0], [x, y, 56.0]];
    let jump = Link::between_edges(ledge(59.0, KEEP_HEIGHT), ledge(61.5, 0.0));
    mesh.edit(Edit::link("jump", jump.with_crossings(27).with_one_way(true)))?;

    let mut crowd = muster(&mesh)?;
    let (mut jumps, mut ticks) = (0, 0);
    while ticks < MOST_SECONDS * TICKS_A_SECOND && crowd.agents().any(|soldier| soldier.state() != State::Arrived) {
        if ticks % (2 * TICKS_A_SECOND) == 0 {
            build(&mut mesh, ticks / (2 * TICKS_A_SECOND))?;
        }
        crowd.step(&mesh, 1.0 / f64::from(TICKS_A_SECOND))?;
        jumps += crowd.events().iter().filter(|event| matches!(event.kind, EventKind::LeftLink(_))).count();
        ticks += 1;
    }

    let arrived = crowd.agents().filter(|soldier| soldier.state() == State::Arrived).count();
    println!("{arrived} of {SOLDIERS} arrived in {} s, after {jumps} jumps", ticks / TICKS_A_SECOND);
    assert_eq!(arrived, SOLDIERS as usize);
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

/// Ranks of 25, in which every fifth soldier is a giant. Each has the same place in a formation beyond the keep.
fn muster(mesh: &NavMesh) -> Result<Crowd> {
    let infantry = AgentSettings::default().with_radius(0.3).with_speed(3.5);
    let giant = infantry.clone().with_radius(0.6).with_fit(true).with_priority(1);
    let mut crowd = Crowd::new(mesh);
    for number in 0..SOLDIERS {
        let (x, z) = (1.0 + 1.7 * f64::from(number / 25), 6.0 + 2.0 * f64::from(number % 25));
        let soldier = crowd.add([x, 0.0, z], if number % 5 == 0 { giant.clone() } else { infantry.clone() })?;
        crowd.set_destination(soldier, [x + 65.0, 0.0, z])?;
    }
    Ok(crowd)
}

/// Puts up one building before the stairs, and pulls down the one from three rounds ago.
fn build(mesh: &mut NavMesh, round: u32) -> Result<()> {
    let z = 10.0 + f64::from(round * 11 % 36);
    let raised = Edit::obstacle(u64::from(round), Volume::cuboid([38.0, 0.0, z], [42.0, 3.0, z + 4.0]));
    let razed = round.checked_sub(3).map(|old| Edit::remove(u64::from(old)));
    mesh.edit_all(razed.into_iter().chain([raised]))
}
