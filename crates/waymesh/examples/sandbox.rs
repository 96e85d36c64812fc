//! A character walks from point to point in a 64 by 64 sandbox, while buildings are put in its way and moved about.
//!
//! `cargo run --example sandbox [FILE]` writes `sandbox.svg`, which a browser plays. A `.png` shows the whole trail.

use waymesh::crowd::{AgentSettings, Crowd, EventKind, State};
use waymesh::debug::Recording;
use waymesh::{Builder, Edit, Floor, Importer, NavMesh, Picture, Result, Volume};

const TICKS_A_SECOND: u32 = 30;
const MOST_SECONDS: u32 = 90;

/// Where the player clicks, each time that the character has arrived.
const CLICKS: [[f64; 3]; 4] = [[58.0, 0.0, 56.0], [58.0, 0.0, 6.0], [6.0, 0.0, 56.0], [5.0, 0.0, 5.0]];

fn main() -> Result<()> {
    let mut mesh = sandbox()?;
    let mut crowd = Crowd::new(&mesh);
    // With `fit`, the whole character keeps clear of the buildings, and not only its centre.
    let settings = AgentSettings::default().with_radius(1.0).with_speed(9.0).with_acceleration(40.0).with_fit(true);
    let character = crowd.add([5.0, 0.0, 5.0], settings)?;
    let mut clicks = CLICKS.into_iter();
    let mut recording = Recording::new(&crowd);

    let seconds = 1.0 / f64::from(TICKS_A_SECOND);
    for tick in 0..MOST_SECONDS * TICKS_A_SECOND {
        if matches!(crowd.agent(character)?.state(), State::Idle | State::Arrived) {
            let Some(point) = clicks.next() else { break };
            crowd.set_destination(character, point)?;
        }
        if tick % TICKS_A_SECOND == 0 {
            building_work(tick / TICKS_A_SECOND).map_or(Ok(()), |edit| mesh.edit(edit))?;
        }
        // The crowd sees by itself that the mesh has changed, and plans again where it must.
        crowd.step(&mesh, seconds)?;
        recording.add(&crowd, seconds)?;
        for event in crowd.events() {
            if let EventKind::Became(state @ (State::Arrived | State::NoPath)) = event.kind {
                println!("{:4.1} s: {state:?}", f64::from(tick) * seconds);
            }
        }
    }

    let file = std::env::args_os().nth(1).unwrap_or_else(|| "sandbox.svg".into());
    Picture::of_recording(&recording).with_size(800).save(&file)?;
    println!("Wrote {}", file.display());
    Ok(())
}

/// It is cut into tiles, so that a building changes only those that it touches.
fn sandbox() -> Result<NavMesh> {
    let mut builder = Builder::with_settings(Importer::new().with_tile_size(16.0));
    builder.add(Floor::new([[0.0, 0.0, 0.0], [64.0, 0.0, 0.0], [64.0, 0.0, 64.0], [0.0, 0.0, 64.0]]))?;
    builder.build()
}

/// What the player builds in this second.
fn building_work(second: u32) -> Option<Edit> {
    let block = |[x, z]: [f64; 2], [width, depth]: [f64; 2]| Volume::cuboid([x, 0.0, z], [x + width, 8.0, z + depth]);
    Some(match second {
        1 => Edit::obstacle("hall", block([20.0, 22.0], [20.0, 14.0])),
        3 => Edit::obstacle("tower", Volume::cylinder([41.0, 0.0, 49.0], 6.0, 20.0)),
        10 => Edit::obstacle("barracks", block([44.0, 20.0], [20.0, 9.0])),
        12 => Edit::shift("hall", [-10.0, 0.0, 0.0]),
        18 => Edit::obstacle("market", block([19.0, 42.0], [14.0, 9.0]).turned(25.0)),
        20 => Edit::shift("tower", [8.0, 0.0, 2.0]),
        22 => Edit::remove("barracks"),
        // This one lands on the character's way home, and the next on the character.
        27 => Edit::shift("hall", [-10.0, 0.0, -4.0]),
        31 => Edit::obstacle("barn", block([14.0, 7.0], [12.0, 9.0])),
        _ => return None,
    })
}
