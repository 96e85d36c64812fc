//! Steps a crowd with landmass, as its README does. `../src/peers/landmass.rs` is the other side.
//!
//! Every line in and out is JSON. The first line in is the scene. Each later one is a list of new goals, which may be
//! empty, and asks for a step. The answer is the seconds that the step took, and every agent's position.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result};
use landmass::{Agent, Archipelago, ArchipelagoOptions, FromAgentRadius, Island, NavigationMesh, Transform};
use landmass::{TargetReachedCondition, Vec3, XYZ};

/// Vertices, polygons, starts, and the radius, the speed and the seconds of a step.
type Scene = (Vec<[f32; 2]>, Vec<Vec<usize>>, Vec<[f32; 2]>, [f32; 3]);

/// An agent stops within this many radii of its goal. With the default of 1, it would stop on the finishing line.
const STOPPING_RADII: f32 = 0.5;

fn main() -> Result<()> {
    let mut lines = io::stdin().lines();
    let (vertices, polygons, starts, [radius, speed, seconds]): Scene =
        serde_json::from_str(&lines.next().context("there is no scene on standard input")??)?;
    let mesh = NavigationMesh {
        vertices: vertices.into_iter().map(on_floor).collect(),
        polygon_type_indices: vec![0; polygons.len()],
        polygons,
        height_mesh: None,
    };
    let mut world = Archipelago::<XYZ>::new(ArchipelagoOptions::from_agent_radius(radius));
    world.add_island(Island::new(Transform::default(), Arc::new(mesh.validate()?)));
    let add = |start| {
        let mut agent = Agent::create(on_floor(start), Vec3::ZERO, radius, speed, speed);
        agent.target_reached_condition = TargetReachedCondition::Distance(Some(STOPPING_RADII * radius));
        world.add_agent(agent)
    };
    let agents: Vec<_> = starts.into_iter().map(add).collect();
    // The first update links the island, which is no part of a step.
    world.update(seconds);

    for line in lines {
        let goals: Vec<[f32; 2]> = serde_json::from_str(&line?)?;
        let mut positions = Vec::with_capacity(agents.len());
        let start = Instant::now();
        for (&agent, goal) in agents.iter().zip(goals) {
            world.get_agent_mut(agent).context("an agent is gone")?.current_target = Some(on_floor(goal));
        }
        world.update(seconds);
        for &agent in &agents {
            let agent = world.get_agent_mut(agent).context("an agent is gone")?;
            agent.velocity = *agent.get_desired_velocity();
            agent.position += agent.velocity * seconds;
            positions.push([agent.position.x, agent.position.y]);
        }
        let answer = (start.elapsed().as_secs_f64(), positions);
        writeln!(io::stdout(), "{}", serde_json::to_string(&answer)?)?;
    }
    Ok(())
}

fn on_floor([x, y]: [f32; 2]) -> Vec3 {
    Vec3::new(x, y, 0.0)
}
