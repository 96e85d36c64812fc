//! Several agents from one pass.

use fastrand::Rng;
use waymesh::{Agent, Baker, ErrorKind, Unwalkable};

use super::scenes::*;
use crate::support::*;

#[test]
fn each_agent_gets_the_bytes_of_its_own_bake_on_the_shared_grid() {
    for seed in seeds(30) {
        let mut random = Rng::with_seed(seed);
        let (level, baker) = (any_level(&mut random), any_baker(&mut random));
        let agents = [(); 4].map(|()| {
            let height = between(&mut random, 0.3..3.0);
            let agent = Agent::default().with_height(height).with_climb(height * between(&mut random, 0.0..0.9));
            agent.with_radius(between(&mut random, 0.0..1.0)).with_slope(random.choice([20.0, 45.0, 80.0]).unwrap())
        });
        let alone: waymesh::Result<Vec<_>> = baker.for_agents(&agents).iter().map(|baker| baker.bake(&level)).collect();
        let [together, alone] = [baker.bake_agents(&level, &agents), alone].map(|meshes| {
            if_walkable(meshes, seed).map(|meshes| meshes.iter().map(|mesh| mesh.to_bytes()).collect::<Vec<_>>())
        });
        assert!(together == alone, "seed {seed}");
    }
}

#[test]
fn each_agent_is_stopped_by_its_own_limits() {
    let level = level([
        floor(0.0..30.0, 0.0..4.0, 0.0),
        block(5.0..6.0, 2.5..3.0, -1.0..5.0),
        block(10.0..13.0, -1.0..0.35, -1.0..5.0),
        block(18.0..19.0, 0.0..5.0, 2.0..5.0),
        ramp(30.0..34.0, 0.0..4.0, [0.0, 3.0]),
        floor(34.0..38.0, 0.0..4.0, 3.0),
    ]);
    let agents = [
        agent(),
        agent().with_height(2.8),
        agent().with_climb(0.2),
        agent().with_radius(1.1),
        agent().with_slope(30.0),
    ];
    let stops = [[2.0, 0.0, 2.0], [8.0, 0.0, 2.0], [15.5, 0.0, 2.0], [24.0, 0.0, 2.0], [36.0, 3.0, 2.0]];
    for (number, mesh) in Baker::default().bake_agents(&level, &agents).unwrap().iter().enumerate() {
        assert_eq!(mesh.agent(), Some(agents[number]));
        (1..5).for_each(|leg| assert_eq!(joins(mesh, stops[leg - 1], stops[leg]), leg != number, "{number}, {leg}"));
    }
    let giants = Baker::default().bake_agents(&level, &[agent(), agent().with_radius(5.0)]);
    assert_refused(giants, ErrorKind::NothingWalkable(Unwalkable::Scale), "agent 1");
    assert!(Baker::default().bake_agents(&level, &[]).unwrap().is_empty());
}
