//! Input that cannot be used gets an error that names it, and a mesh with no ground gives no answers.

use waymesh::{Bounds, ErrorKind, Importer, NavMesh, Place, Point, Result, SampleRegion};

use super::scenes::rectangles;

const INSIDE: Point = Point::new(1.0, 0.0, 1.0);

/// Whether each query that takes a place and a length has an answer.
fn measured(mesh: &NavMesh, place: Place, length: f64) -> Vec<Result<bool>> {
    vec![
        mesh.contains(place, length),
        mesh.floor_under(place, length).map(|floor| floor.is_some()),
        mesh.nearest_wall(place, length).map(|wall| wall.is_some()),
        mesh.sampler(SampleRegion::default().within(place, length), 0).map(|mut sampler| sampler.next().is_some()),
    ]
}

/// The same for every query that takes a place.
fn placed(mesh: &NavMesh, place: Place) -> impl Iterator<Item = Result<bool>> {
    measured(mesh, place, f64::INFINITY).into_iter().chain([
        mesh.ray(place, INSIDE).map(|end| end.is_some()),
        mesh.ray(INSIDE, place).map(|end| end.is_some()),
        mesh.slide(place, INSIDE).map(|end| end.is_some()),
        mesh.slide(INSIDE, place).map(|end| end.is_some()),
        mesh.sampler(SampleRegion::default().reachable_from(place), 0).map(|sampler| !sampler.is_empty()),
    ])
}

fn square(side: f64) -> NavMesh {
    rectangles(&[([0.0, side], [0.0, side], 0.0)])
}

#[test]
fn a_point_must_be_finite_and_a_location_from_this_mesh() {
    let (mesh, stale) = (square(4.0), square(5.0).nearest(INSIDE).unwrap().unwrap());
    assert!(placed(&mesh, stale.into()).all(|answer| answer.unwrap_err().kind() == ErrorKind::StaleHandle));
    for number in [f64::NAN, f64::INFINITY, 1e300] {
        let point = Point::new(1.0, number, 1.0);
        assert!(placed(&mesh, point.into()).all(|answer| answer.unwrap_err().kind() == ErrorKind::Geometry));
        assert!(mesh.pick(point, Point::Y, 1.0).unwrap_err().to_string().contains("origin"));
    }
    assert!(placed(&mesh, [1e45, -1e45, 1e45].into()).all(|answer| answer.is_ok()));
}

#[test]
fn a_length_must_not_be_negative() {
    for length in [-1.0, f64::NAN] {
        for answer in measured(&square(4.0), INSIDE.into(), length) {
            assert!(matches!(answer.unwrap_err().kind(), ErrorKind::Setting(_)));
        }
    }
}

#[test]
fn a_direction_must_point_somewhere_and_a_box_must_not_be_inside_out() {
    let mesh = square(4.0);
    for bad in [Point::default(), Point::new(f64::NAN, 1.0, 1.0), Point::new(f64::NEG_INFINITY, 1.0, 1.0)] {
        assert!(mesh.pick(INSIDE, bad, 1.0).unwrap_err().to_string().contains("direction"));
        assert!(mesh.polygons_in(Bounds { low: INSIDE, high: bad }).unwrap_err().to_string().contains("box"));
    }
}

#[test]
fn an_empty_mesh_has_no_answers() {
    let mesh = Importer::new().polygons(&[INSIDE], &[[0; 3]; 0]).unwrap();
    assert!(placed(&mesh, INSIDE.into()).all(|answer| !answer.unwrap()));
    assert_eq!(mesh.pick(INSIDE, Point::Y, f64::INFINITY).unwrap(), None);
    assert!(mesh.polygons_in(Bounds { low: -INSIDE, high: INSIDE }).unwrap().is_empty());
}
