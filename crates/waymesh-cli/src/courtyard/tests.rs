//! Each rule is shown to be at work: the demo's agent meets it, and an agent that differs in one number does not.

use waymesh::{NavMesh, Path, PathStatus};

use super::*;

fn bake(agent: Agent) -> NavMesh {
    baker(agent).bake(&level().unwrap()).unwrap()
}

fn has_ground(mesh: &NavMesh, at: [f64; 3]) -> bool {
    mesh.nearest_within(at, 0.1).unwrap().is_some()
}

#[track_caller]
fn assert_length(path: &Path, expected: f64, tolerance: f64) {
    assert!((path.plan_length() - expected).abs() <= tolerance, "{path:?}");
}

#[test]
fn the_yard_is_24_by_16_and_all_of_it_is_joined() {
    let size = level().unwrap().bounds().unwrap().size();
    assert_eq!((size.x, size.z), (24.0, 16.0));
    assert_eq!(bake(agent()).island_count(), 1);
}

#[test]
fn the_stair_leads_to_the_terrace_for_an_agent_that_can_climb_it() {
    let (foot, top) = ([21.5, 0.0, 10.0], [21.5, TERRACE_HEIGHT, 2.0]);
    assert_length(&bake(agent()).path(foot, top).unwrap(), 8.0, 1e-6);
    assert_eq!(bake(agent().with_climb(0.25)).path(foot, top).unwrap().status(), PathStatus::Unreachable);
}

#[test]
fn the_low_edge_is_stepped_over_or_else_walked_round() {
    let (west, east) = ([13.0, 0.0, 14.5], [16.5, 0.0, 14.5]);
    let over = bake(agent()).path(west, east).unwrap();
    assert_length(&over, 3.5, 1e-6);
    let highest = over.points().iter().map(|point| point.y).fold(0.0, f64::max);
    assert!((highest - 0.2).abs() < 0.03, "{highest}");
    assert!(bake(agent().with_climb(0.1)).path(west, east).unwrap().plan_length() > 12.0);
}

#[test]
fn the_gentle_slope_leads_to_the_deck() {
    let (foot, top) = ([2.5, 0.0, 10.5], [2.5, DECK_HEIGHT, 2.0]);
    let mesh = bake(agent());
    // The surface may lean within the detail error, so an end may snap a little sideways.
    assert_length(&mesh.path(foot, top).unwrap(), 8.5, 1e-4);
    assert!(has_ground(&mesh, [2.5, DECK_HEIGHT / 2.0, 7.0]));
    assert_eq!(bake(agent().with_slope(10.0)).path(foot, top).unwrap().status(), PathStatus::Unreachable);
}

#[test]
fn only_a_short_agent_has_ground_under_the_deck() {
    let under = [5.0, 0.0, 2.0];
    assert!(!has_ground(&bake(agent()), under));
    assert!(has_ground(&bake(agent().with_height(1.0)), under));
}

#[test]
fn the_steep_slope_is_no_way_up() {
    let (foot, top) = ([17.25, 0.0, 8.0], [17.25, TERRACE_HEIGHT, 2.0]);
    let by_the_stair = bake(agent()).path(foot, top).unwrap();
    assert!(by_the_stair.corners().iter().any(|corner| corner.x > 20.0), "{by_the_stair:?}");
    assert_length(&bake(agent().with_slope(60.0)).path(foot, top).unwrap(), 6.0, 1e-6);
}

#[test]
fn the_wall_is_walked_round() {
    let path = bake(agent()).path([10.0, 0.0, 11.0], [13.0, 0.0, 11.0]).unwrap();
    let farthest = path.corners().iter().map(|corner| corner.z).fold(0.0, f64::max);
    assert!((farthest - 13.6).abs() < 0.15, "{path:?}");
}

#[test]
fn the_agent_keeps_its_radius_from_a_column() {
    let (mesh, center) = (bake(agent()), Point::new(4.0, 0.0, 13.0));
    let clearance = mesh.nearest(center).unwrap().unwrap().point().distance(center);
    assert!((clearance - (0.4 + 0.6)).abs() < 0.1, "{clearance}");
}

#[test]
fn the_passage_is_shut_at_radius_0_6_and_open_at_0_3() {
    let (west, east) = ([9.0, 0.0, 8.0], [14.0, 0.0, 8.0]);
    for baker in [baker, Baker::new] {
        let cross = |radius| baker(agent().with_radius(radius)).bake(&level()?)?.path(west, east);
        assert!(cross(0.6).unwrap().plan_length() > 12.0);
        assert_length(&cross(0.3).unwrap(), 5.0, 0.01);
    }
}
