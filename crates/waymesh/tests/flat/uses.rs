//! A 2D mesh serves edits, links, goals, fields and crowds as a baked one does.

use fastrand::Rng;
use waymesh::crowd::{AgentSettings, Crowd, State};
use waymesh::grid::Grid;
use waymesh::{Area, Edit, FieldOptions, Filter, Goal, Link, NavMesh, PathOptions, Tilemap, Volume};

use super::oracle::{Ring, assert_agrees, clearance, rectangle, star};
use super::tilemaps::{middle, random_grid};
use crate::support::{assert_near, between, seeds};

/// In pixels, for a radius of 10.
fn hall(holes: &[Ring]) -> NavMesh {
    NavMesh::from_outlines([&rectangle([0.0, 0.0], [800.0, 600.0])], holes, 10.0).unwrap()
}

#[test]
fn obstacles_are_grown_by_the_radius_after_saving_and_for_a_wider_agent() {
    for seed in seeds(12) {
        let random = &mut Rng::with_seed(seed);
        let spot = |random: &mut Rng| [between(random, 30.0..770.0), between(random, 30.0..570.0)];
        let middles = Vec::from_iter((0..40).map(|_| spot(random)));
        let rocks = Vec::from_iter(middles.into_iter().map(|middle| star(random, middle, 30.0)));
        let mut mesh = NavMesh::from_bytes(&hall(&rocks[..25]).to_bytes()).unwrap();
        let (before, mut wider) = (mesh.to_bytes(), mesh.for_radius(16.0).unwrap());
        for (name, rock) in (0..).zip(&rocks[25..]) {
            mesh.edit(Edit::obstacle(name, Volume::prism(rock.iter().copied(), 0.0))).unwrap();
        }
        wider.follow(&mesh).unwrap();
        for at in (0..300).map(|_| spot(random)) {
            [&mesh, &wider].into_iter().for_each(|mesh| assert_agrees(mesh, at, clearance(&rocks, at), seed));
        }
        mesh.edit(Edit::clear()).unwrap();
        assert_eq!(mesh.to_bytes(), before, "seed {seed}");
    }
}

#[test]
fn volumes_with_no_height_block_paint_and_serve_as_goals() {
    let outline = rectangle([350.0, 250.0], [450.0, 350.0]);
    let volumes = [
        Volume::cuboid([350.0, 250.0], [450.0, 350.0]),
        Volume::prism(outline.clone(), 0.0),
        Volume::column(outline.clone()),
        Volume::cylinder([400.0, 300.0], 50.0, 0.0),
    ];
    let bare = NavMesh::from_outlines([rectangle([0.0, 0.0], [800.0, 600.0])], [], 0.0).unwrap();
    for (volume, mut mesh) in volumes.iter().flat_map(|volume| [(volume, hall(&[])), (volume, bare.clone())]) {
        let length = |mesh: &NavMesh, goal: Goal| mesh.path([100.0, 300.0], goal).unwrap().length();
        assert_near(length(&mesh, volume.clone().into()), 250.0, 0.2);

        mesh.edit(Edit::area("it", Area::new(volume.clone()).with_id(1))).unwrap();
        let dry = mesh.nearest_with([390.0, 300.0], f64::INFINITY, &Filter::new().avoiding_area(1)).unwrap().unwrap();
        assert_near(dry.point().x, 350.0, 0.2);

        mesh.edit(Edit::obstacle("it", volume.clone())).unwrap();
        assert_near(mesh.nearest([390.0, 300.0]).unwrap().unwrap().point().x, 350.0 - mesh.radius(), 0.4);
        assert_near(length(&mesh, Goal::polygon(outline.clone())), 250.0 - mesh.radius(), 0.4);
        assert_near(length(&mesh, Goal::segment([200.0, 0.0], [200.0, 600.0]).within(30.0)), 70.0, 0.2);
    }
}

#[test]
fn a_link_between_the_banks_of_a_river_snaps_to_the_mesh() {
    let mut mesh = hall(&[rectangle([380.0, -10.0], [420.0, 610.0])]);
    assert_eq!(mesh.island_count(), 2);
    mesh.edit(Edit::link("ferry", Link::new([380.0, 300.0], [420.0, 300.0]))).unwrap();
    let path = mesh.path([100.0, 300.0], [700.0, 300.0]).unwrap();
    assert_eq!(path.links().len(), 1);
    assert_near(path.length(), 600.0, 0.01);
}

#[test]
fn an_edit_of_a_large_map_remakes_only_the_ground_round_it() {
    let mut mesh = Tilemap::new(&random_grid(&mut Rng::with_seed(1), 80), 1.0, 0.3).unwrap().mesh;
    assert!(mesh.polygon_count() / mesh.tile_count() < 200, "{mesh:?}");
    let ids = Vec::from_iter(mesh.polygons().map(|polygon| polygon.id()));
    mesh.edit(Edit::obstacle("crate", Volume::cuboid([40.0, 40.0], [42.0, 42.0]))).unwrap();
    let stale = ids.iter().filter(|&&id| mesh.polygon(id).is_err()).count();
    assert!((1..40).contains(&stale), "{stale} of {}", ids.len());
}

#[test]
fn a_crowd_takes_its_size_and_pace_from_the_radius() {
    let rock = [rectangle([300.0, 100.0], [500.0, 500.0])];
    let mesh = NavMesh::from_bytes(&hall(&rock).to_bytes()).unwrap();
    let mut crowd = Crowd::new(&mesh);
    for row in (0..8).map(|row| 160.0 + 40.0 * f64::from(row)) {
        let agent = crowd.add([50.0, row], AgentSettings::default()).unwrap();
        crowd.set_destination(agent, [750.0, row]).unwrap();
        let settings = crowd.agent(agent).unwrap().settings();
        assert_eq!(settings.radius(), 10.0);
        assert_near(settings.speed(), 50.0, 1e-9);
    }
    for _ in 0..900 {
        crowd.step(&mesh, 1.0 / 30.0).unwrap();
        assert!(crowd.agents().all(|agent| agent.position().z == 0.0 && clearance(&rock, agent.position()) > 9.99));
    }
    assert!(crowd.agents().all(|agent| agent.state() == State::Arrived));
}

#[test]
fn a_field_and_a_crowd_lead_through_corridors_of_just_their_width() {
    for seed in seeds(6) {
        let random = &mut Rng::with_seed(seed);
        let mut grid = random_grid(random, 14);
        grid.set_cost([7, 7], 1.0).unwrap();
        let Tilemap { mut mesh, filter, .. } = Tilemap::new(&grid, 16.0, 8.0).unwrap();
        mesh.edit(Edit::obstacle("crate", Volume::cuboid([0.0, 0.0], [16.0, 16.0]))).unwrap();
        grid.set_cost([0, 0], Grid::BLOCKED).unwrap();
        let (goal, options) = (middle([7, 7], 16.0), PathOptions::default().with_filter(filter.clone()));
        let field = mesh.field_with([goal], &FieldOptions::default().with_filter(filter.clone())).unwrap();
        let starts = (0..8).map(|_| [random.i32(3..14), random.i32(3..14)]);
        for start in starts.filter(|&start| grid.path(start, [7, 7]).unwrap().is_complete()) {
            let start = middle(start, 16.0);
            let cost = mesh.path_with(start, goal, &options).unwrap().cost();
            assert_near(field.at(start).unwrap().unwrap().cost, cost, 0.03 * cost);

            let mut crowd = Crowd::new(&mesh);
            let agent = crowd.add(start, AgentSettings::default().with_filter(filter.clone())).unwrap();
            crowd.set_field(agent, &field).unwrap();
            (0..450).for_each(|_| crowd.step(&mesh, 1.0 / 30.0).unwrap());
            assert_eq!(crowd.agent(agent).unwrap().state(), State::Arrived, "seed {seed}: from {start:?}");
        }
    }
}
