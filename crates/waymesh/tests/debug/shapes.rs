//! Lines and markers.

use std::collections::BTreeSet;

use waymesh::crowd::{AgentSettings, Crowd};
use waymesh::debug::{Line, Role, Shapes, Symbol};
use waymesh::{Builder, Edit, ErrorKind, Floor, Importer, Link, NavMesh, Path, Point};

use super::ell;

fn lines(shapes: &Shapes, role: Role) -> impl Iterator<Item = &Line> {
    shapes.lines().iter().filter(move |line| line.role == role)
}

fn length(shapes: &Shapes, role: Role) -> f64 {
    lines(shapes, role).map(|line| line.from.distance(line.to)).sum()
}

/// Each with its place in plan, rounded.
fn markers(shapes: &Shapes) -> Vec<(Role, Symbol, [f64; 2])> {
    shapes.markers().iter().map(|one| (one.role, one.symbol, [one.at.x.round(), one.at.z.round()])).collect()
}

/// A U whose inner corners are at (3, 3) and (7, 3).
fn horseshoe() -> NavMesh {
    let corners = [[0, 0], [10, 0], [10, 10], [7, 10], [7, 3], [3, 3], [3, 10], [0, 10]];
    let mut builder = Builder::new();
    builder.add(Floor::new(corners.map(|[x, z]| [f64::from(x), 0.0, f64::from(z)]))).unwrap();
    builder.build().unwrap()
}

#[test]
fn a_wireframe_has_each_wall_and_portal_once_and_is_lifted_along_up() {
    let corners = [[0.0, 0.0, 2.0], [4.0, 0.0, 2.0], [4.0, 3.0, 2.0], [0.0, 3.0, 2.0]];
    let mesh = Importer::new().with_up(Point::Z).polygons(&corners, &[[0, 1, 2], [0, 2, 3]]).unwrap();
    let mut shapes = Shapes::with_sizes(0.25, 1.0).unwrap();
    shapes.add_mesh(&mesh);
    assert_eq!([Role::Wall, Role::Portal].map(|role| length(&shapes, role)), [14.0, 5.0]);
    assert!(shapes.lines().iter().all(|line| line.from.z == 2.25 && line.to.z == 2.25));
    shapes.clear();
    assert_eq!(shapes, Shapes::with_sizes(0.25, 1.0).unwrap());
}

#[test]
fn links_show_while_they_are_on_and_a_path_shows_those_that_it_takes() {
    let mut mesh = ell();
    mesh.edit(Edit::link("jump", Link::new([2.0, 0.0, 9.0], [9.0, 0.0, 2.0]).with_cost(1.0).with_one_way(true)))
        .unwrap();
    let [mut of_mesh, mut of_path, mut switched_off] = [(); 3].map(|()| Shapes::new());
    of_mesh.add_mesh(&mesh);
    assert_eq!(markers(&of_mesh), [(Role::Link, Symbol::Star, [9.0, 2.0])]);
    of_path.add_path(&mesh.path([1.0, 0.0, 9.0], [9.0, 0.0, 1.0]).unwrap());
    assert_eq!(Vec::from_iter(of_path.lines().iter().map(|line| line.role)), [Role::Path, Role::Link, Role::Path]);
    mesh.edit(Edit::enable("jump", false)).unwrap();
    switched_off.add_mesh(&mesh);
    assert_eq!([&of_mesh, &switched_off].map(|shapes| lines(shapes, Role::Link).count()), [1, 0]);
}

#[test]
fn a_path_has_its_length_and_a_marker_at_each_corner() {
    let (path, mut shapes) = (ell().path([1.0, 0.0, 9.0], [9.0, 0.0, 1.0]).unwrap(), Shapes::new());
    shapes.add_path(&Path::new());
    shapes.add_path(&path);
    assert!((length(&shapes, Role::Path) - path.length()).abs() < 1e-9);
    assert!(shapes.all_as_lines().all(|line| line.from.y == 0.1 && line.to.y == 0.1));
    let expected = [
        (Role::Path, Symbol::Square, [1.0, 9.0]),
        (Role::Waypoint, Symbol::Diamond, [4.0, 4.0]),
        (Role::Destination, Symbol::Cross, [9.0, 1.0]),
    ];
    assert_eq!(markers(&shapes), expected);
}

#[test]
fn each_part_of_an_agent_has_a_colour_and_a_symbol_of_its_own() {
    let mesh = horseshoe();
    let (mut crowd, mut shapes) = (Crowd::new(&mesh), Shapes::new());
    let agent = crowd.add([1.0, 0.0, 9.0], AgentSettings::default().with_radius(0.7)).unwrap();
    crowd.add_body([9.0, 0.0, 1.0], 0.3, 2.0).unwrap();
    crowd.set_destination(agent, [9.0, 0.0, 9.0]).unwrap();
    crowd.step(&mesh, 0.01).unwrap();
    shapes.add_crowd(&crowd);
    let expected = [
        (Role::Agent, Symbol::Ring, [1.0, 9.0]),
        (Role::Leg, Symbol::Triangle, [3.0, 3.0]),
        (Role::Waypoint, Symbol::Diamond, [7.0, 3.0]),
        (Role::Destination, Symbol::Cross, [9.0, 9.0]),
        (Role::Body, Symbol::Hexagon, [9.0, 1.0]),
    ];
    assert_eq!(markers(&shapes), expected);
    let whole = length(&shapes, Role::Leg) + length(&shapes, Role::Path);
    assert!((whole - crowd.agent(agent).unwrap().remaining_distance()).abs() < 1e-9);
    assert_eq!([Role::Leg, Role::Path].map(|role| lines(&shapes, role).count()), [1, 2]);
    assert_eq!(BTreeSet::from_iter(shapes.all_as_lines().map(|line| line.role.color())).len(), 6);

    for (marker, radius) in shapes.markers().iter().zip([0.7, 0.15, 0.15, 0.15, 0.3]) {
        let ends: Vec<Point> = marker.lines().flat_map(|line| [line.from, line.to]).collect();
        assert!(ends.len() >= 4 && ends.iter().all(|end| (end.distance(marker.at) - radius).abs() < 1e-9));
    }
}

#[test]
fn a_size_that_is_no_length_is_refused() {
    assert_eq!(Shapes::with_sizes(f64::NAN, 1.0).unwrap_err().kind(), ErrorKind::Setting("lift"));
    assert_eq!(Shapes::with_sizes(0.0, -1.0).unwrap_err().kind(), ErrorKind::Setting("marker_radius"));
}
