//! What becomes of links and flags when the mesh is edited, streamed, saved or widened.

use waymesh::{Area, Edit, ErrorKind, Filter, Link, NavMesh, PathStatus, Volume};

use super::links::platforms;
use super::maps::{at, cost_of, under};
use crate::support::{assert_near, baker, floor, level};

/// Two baked floors that are far apart, and a link of length 36 between them.
fn linked_floors() -> NavMesh {
    let floors = level([floor(0.0..8.0, 0.0..8.0, 0.0), floor(40.0..48.0, 0.0..8.0, 0.0)]);
    let mut mesh = baker().with_tile_size(3.0).bake(&floors).unwrap();
    mesh.edit(Edit::link("ferry", ferry())).unwrap();
    mesh
}

fn ferry() -> Link {
    Link::new(at(6.0, 4.0), at(42.0, 4.0)).with_id(77).with_kind(3)
}

fn crossing(mesh: &NavMesh) -> f64 {
    cost_of(&mesh.path(at(2.0, 4.0), at(46.0, 4.0)).unwrap())
}

fn post(x: f64, z: f64) -> Volume {
    Volume::cylinder(at(x, z), 0.2, 2.0)
}

#[test]
fn a_link_is_switched_moved_and_removed_by_name() {
    let mut mesh = linked_floors();
    let snapshot = mesh.clone();
    for (edit, cost) in [
        (Edit::enable("ferry", false), f64::INFINITY),
        (Edit::shift("ferry", [0.0, 0.0, 3.0]), f64::INFINITY),
        (Edit::enable("ferry", true), 46.0),
        (Edit::link("ferry", ferry().with_cost(2.0)), 10.0),
        (Edit::obstacle("ferry", post(2.0, 1.0)), f64::INFINITY),
        (Edit::link("ferry", ferry()), 44.0),
        (Edit::remove("ferry"), f64::INFINITY),
        (Edit::link("ferry", ferry()), 44.0),
        (Edit::clear(), f64::INFINITY),
    ] {
        mesh.edit(edit.clone()).unwrap();
        let opened = NavMesh::from_bytes(&mesh.to_bytes()).unwrap();
        assert_eq!([crossing(&mesh), crossing(&opened), crossing(&snapshot)], [cost, cost, 44.0], "{edit:?}");
        assert_eq!(opened.to_bytes(), mesh.to_bytes());
        assert_eq!(mesh.names().count(), usize::from(mesh.has("ferry")));
    }
    let taken =
        NavMesh::from_bytes(&snapshot.to_bytes()).unwrap().path(at(46.0, 4.0), at(2.0, 4.0)).unwrap().links()[0];
    assert_eq!((taken.id, taken.kind, taken.is_reversed), (77, 3, true));
}

#[test]
fn a_link_that_cannot_be_used_is_named_and_changes_nothing() {
    let mut mesh = linked_floors();
    let before = mesh.to_bytes();
    let bad = |link| vec![Edit::remove("ferry"), Edit::obstacle("post", post(2.0, 2.0)), Edit::link("rope", link)];
    for (edits, words) in [
        (bad(Link::new(at(6.0, 4.0), at(20.0, 4.0))), ["rope", "20,0,4 is off the mesh"]),
        (bad(Link::new(at(6.0, 4.0), [42.0, 5.0, 4.0])), ["rope", "off the mesh"]),
        (bad(Link::new(at(2.0, 2.0), at(42.0, 4.0))), ["rope", "2,0,2 is off the mesh"]),
        (bad(Link::new(at(f64::NAN, 4.0), at(42.0, 4.0))), ["rope", "finite"]),
        (bad(ferry().with_cost(-1.0)), ["rope", "cost"]),
        (bad(ferry().with_cost(f64::NAN)), ["rope", "cost"]),
        (bad(ferry().with_snap(-1.0)), ["rope", "snap"]),
        (bad(ferry().with_crossings(0)), ["rope", "crossings"]),
        (vec![Edit::shift("ferry", [10.0, 0.0, 0.0])], ["ferry", "off the mesh"]),
        (vec![Edit::obstacle("post", post(2.0, 2.0)), Edit::enable("post", true)], ["post", "no link"]),
    ] {
        let message = mesh.edit_all(edits).unwrap_err().to_string();
        assert!(words.iter().all(|word| message.contains(word)), "{message}");
        assert!(mesh.to_bytes() == before && crossing(&mesh) == 44.0);
    }
    assert_eq!(mesh.edit(Edit::enable("rope", true)).unwrap_err().kind(), ErrorKind::UnknownName);
}

#[test]
fn a_link_sleeps_while_its_end_is_carved_away() {
    let mut mesh = linked_floors();
    assert_eq!(crossing(&mesh), 44.0);
    mesh.edit(Edit::obstacle("post", post(42.0, 4.0))).unwrap();
    let mut mesh = NavMesh::from_bytes(&mesh.to_bytes()).unwrap();
    assert_eq!(crossing(&mesh), f64::INFINITY);
    for (offset, cost) in [(1.5, 44.0), (-1.5, f64::INFINITY), (-1.5, 44.0)] {
        mesh.edit(Edit::shift("post", [0.0, 0.0, offset])).unwrap();
        assert_eq!(crossing(&mesh), cost);
    }
}

#[test]
fn a_link_outlives_any_order_of_loading() {
    let whole = linked_floors();
    for seed in 0..5 {
        let (mut mesh, mut random) = (whole.clone(), fastrand::Rng::with_seed(seed));
        let mut keys: Vec<_> = whole.loaded_tiles().collect();
        random.shuffle(&mut keys);
        for &key in &keys {
            mesh.unload_tiles([key]).unwrap();
            assert_ne!(mesh.path(at(2.0, 4.0), at(46.0, 4.0)).unwrap().status(), PathStatus::Unreachable);
        }
        mesh.edit(Edit::link("ferry", ferry())).unwrap();
        random.shuffle(&mut keys);
        for &key in &keys {
            assert_ne!(mesh.path(at(2.0, 4.0), at(46.0, 4.0)).unwrap().status(), PathStatus::Unreachable);
            mesh.load_tile(&whole.tile_bytes(key).unwrap()).unwrap();
        }
        assert_eq!((crossing(&mesh), mesh.to_bytes()), (44.0, whole.to_bytes()));
    }
}

#[test]
fn a_wider_agent_takes_its_parents_links() {
    let mut mesh = platforms();
    mesh.edit(Edit::link("gap", Link::new(at(10.0, 5.0), at(12.0, 5.0)))).unwrap();
    let mut wider = mesh.for_radius(1.0).unwrap();
    let path = |mesh: &NavMesh| mesh.path(at(2.0, 5.0), at(20.0, 5.0)).unwrap();
    assert_near(path(&wider).links()[0].from.x, 9.0, 0.03);
    assert_near(path(&wider).cost(), 18.0, 1e-6);
    for (edit, is_joined) in
        [(Edit::enable("gap", false), false), (Edit::enable("gap", true), true), (Edit::clear(), false)]
    {
        mesh.edit(edit).unwrap();
        assert_ne!(path(&wider).is_complete(), is_joined);
        wider.follow(&mesh).unwrap();
        assert_eq!(path(&wider).is_complete(), is_joined);
        wider = NavMesh::from_bytes(&wider.to_bytes()).unwrap();
    }
}

#[test]
fn flags_shut_a_door_to_the_filters_that_heed_them() {
    let mut mesh = platforms();
    mesh.edit(Edit::area("door", Area::new(Volume::cuboid([4.0, -1.0, -1.0], [5.0, 1.0, 11.0])))).unwrap();
    let mut mesh = mesh.with_index();
    for flags in [0, 3, 2, 0] {
        mesh.edit(Edit::flags("door", flags)).unwrap();
        let find = |filter| mesh.path_with(at(1.0, 5.0), at(9.0, 5.0), &under(&filter)).unwrap();
        assert_eq!(find(Filter::new().avoiding_flags(1)).is_complete(), flags & 1 == 0);
        assert_eq!(find(Filter::new().requiring_flags(3)).cost(), if flags == 3 { 1.0 } else { 0.0 });
    }
}

#[test]
fn a_filter_tests_a_link_s_flags_once_it_has_any() {
    let mut mesh = linked_floors();
    mesh.edit(Edit::area("all", Area::new(Volume::cuboid([0.0, -1.0, 0.0], [48.0, 1.0, 8.0])).with_flags(1))).unwrap();
    let filters = [Filter::new(), Filter::new().avoiding_flags(8), Filter::new().requiring_flags(1)];
    for (flags, expected) in [(0, [true; 3]), (8, [true, false, false]), (9, [true, false, true]), (0, [true; 3])] {
        mesh.edit(Edit::flags("ferry", flags)).unwrap();
        for mesh in [&mesh, &NavMesh::from_bytes(&mesh.to_bytes()).unwrap(), &mesh.for_radius(0.7).unwrap()] {
            let options = filters.clone().map(|filter| waymesh::PathOptions::default().with_filter(filter));
            let found = options.map(|options| mesh.path_with(at(2.0, 4.0), at(46.0, 4.0), &options).unwrap());
            assert_eq!(found.map(|path| path.is_complete()), expected, "{flags}");
        }
    }
}
