//! Evacuates an office of two storeys by its stairs and two doors, and measures the flows.
//!
//! `cargo run --release --example evacuation [FILM.svg]` also draws it. `docs/pedestrians.md` says what the model leaves out.

use waymesh::crowd::{AgentId, AgentSettings, Crowd, DensityMeter, Destination, FlowMeter, State};
use waymesh::debug::Recording;
use waymesh::{Agent, Baker, Level, NavMesh, Part, Picture, Point, Result};

const TICK: f64 = 0.05;
const MOST_SECONDS: f64 = 600.0;
const STOREY: f64 = 3.0;

/// Seen from above. The model knows nothing of stairs, so the program slows people down on them.
const STAIR_SPEED: f64 = 0.7;

/// The ends of each door in the southern wall, along x.
const DOORS: [[f64; 2]; 2] = [[3.0, 4.2], [19.0, 20.0]];

fn main() -> Result<()> {
    // Baked for a person's own radius, so that each door is as wide as it really is.
    let mesh = Baker::new(Agent::default().with_radius(0.2).with_climb(0.25)).bake(&office()?)?;
    let mut crowd = Crowd::new(&mesh);
    let mut people = fill(&mut crowd)?;
    let count = people.len();
    let mut meters = vec![("The stairs", FlowMeter::new(&crowd, [14.0, STOREY, 0.0], [14.0, STOREY, 1.6])?)];
    for (name, [west, east]) in ["The west door", "The east door"].into_iter().zip(DOORS) {
        meters.push((name, FlowMeter::new(&crowd, [west, 0.0, 12.1], [east, 0.0, 12.1])?));
    }
    let landing =
        DensityMeter::new(&crowd, [[11.0, 0.0], [14.0, 0.0], [14.0, 3.0], [11.0, 3.0]].map(|[x, z]| [x, STOREY, z]))?;
    let mut film = std::env::args_os().nth(1).map(|file| (file, Recording::new(&crowd)));

    let (mut seconds, mut densest) = (0.0, 0.0_f64);
    while !people.is_empty() && seconds < MOST_SECONDS {
        step(&mut crowd, &mesh, &mut people)?;
        seconds += TICK;
        meters.iter_mut().for_each(|(_, meter)| meter.record(&crowd, TICK));
        densest = densest.max(landing.measure(&crowd).density);
        film.iter_mut().try_for_each(|(_, recording)| recording.add(&crowd, TICK))?;
    }

    println!("{} of {count} were out after {seconds:.0} s", count - people.len());
    for (name, meter) in &meters {
        println!("{name}: {} people, {:.2} a second", meter.crossings().len(), meter.flow().unwrap_or(0.0));
    }
    println!("Before the stairs: up to {densest:.1} people a square metre");
    assert!(people.is_empty());
    film.map_or(Ok(()), |(file, recording)| Picture::of_recording(&recording).save(file))
}

/// 24 by 12, with a yard to the south. The stairs run down along the northern wall, toward the east.
fn office() -> Result<Level> {
    let top = STOREY + 1.0;
    let mut blocks = vec![
        ([-1.0, -0.5, -1.0], [25.0, 0.0, 19.0]),
        ([0.0, STOREY - 0.2, 1.8], [24.0, STOREY, 12.0]),
        ([0.0, STOREY - 0.2, 0.0], [14.0, STOREY, 1.8]),
        ([14.0, 0.0, 1.6], [19.0, top, 1.8]),
        ([-0.2, 0.0, -0.2], [24.2, top, 0.0]),
        ([-0.2, 0.0, 0.0], [0.0, top, 12.2]),
        ([24.0, 0.0, 0.0], [24.2, top, 12.2]),
        ([0.0, 2.2, 12.0], [24.0, top, 12.2]),
    ];
    let piers = [[0.0, DOORS[0][0]], [DOORS[0][1], DOORS[1][0]], [DOORS[1][1], 24.0]];
    blocks.extend(piers.map(|[west, east]| ([west, 0.0, 12.0], [east, 2.2, 12.2])));
    blocks.extend(
        (1..18).map(f64::from).map(|step| ([14.0, 0.0, 0.0], [14.0 + 0.28 * step, STOREY * (1.0 - step / 18.0), 1.6])),
    );
    let mut level = Level::new();
    blocks.into_iter().try_for_each(|(low, high)| level.add(Part::cuboid(low, high)).map(drop))?;
    Ok(level)
}

/// 120 on each storey. Each makes for the door that is the nearest, or for the other if the queue is worth that.
fn fill(crowd: &mut Crowd) -> Result<Vec<AgentId>> {
    let yards = DOORS.map(|[west, east]| Point::new((west + east) / 2.0, 0.0, 17.0));
    let add = |number: u32| {
        let [storey, row, desk] = [number / 120, number / 20 % 6, number % 20].map(f64::from);
        let person = crowd.add([1.5 + 1.1 * desk, STOREY * storey, 3.5 + 1.4 * row], walking())?;
        crowd.set_destination(person, Destination::any_of(yards)).map(|()| person)
    };
    (0..240).map(add).collect()
}

fn walking() -> AgentSettings {
    AgentSettings::pedestrian().with_stopping_distance(1.0)
}

/// Those who have reached the yard go home.
fn step(crowd: &mut Crowd, mesh: &NavMesh, people: &mut Vec<AgentId>) -> Result<()> {
    crowd.step(mesh, TICK)?;
    for &person in &*people {
        let agent = crowd.agent(person)?;
        let is_on_stairs = (0.1..STOREY - 0.1).contains(&agent.position().y);
        if agent.state() == State::Arrived {
            crowd.remove(person)?;
        } else if is_on_stairs != (agent.settings().speed() == STAIR_SPEED) {
            crowd.set_settings(person, if is_on_stairs { walking().with_speed(STAIR_SPEED) } else { walking() })?;
        }
    }
    people.retain(|&person| crowd.agent(person).is_ok());
    Ok(())
}
