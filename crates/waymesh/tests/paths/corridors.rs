//! Corridors and the funnel on their own, and taking points out of a path.

use waymesh::{Algorithm, EdgeKind, ErrorKind, Importer, NavMesh, PathOptions, PathStatus, Point, PolygonId};

use crate::support::*;

/// Eight squares of side 2 round a hole, numbered round the ring from the one at the origin.
fn ring() -> (NavMesh, Vec<PolygonId>) {
    let vertices: Vec<_> = (0..16).map(|at| [2.0 * f64::from(at % 4), 0.0, 2.0 * f64::from(at / 4)]).collect();
    let squares = [0, 1, 2, 6, 10, 9, 8, 4].map(|first| [first, first + 1, first + 5, first + 4]);
    let mesh = Importer::new().polygons(&vertices, &squares).unwrap();
    let ids = mesh.polygons().map(|polygon| polygon.id()).collect();
    (mesh, ids)
}

#[test]
fn a_corridor_tells_its_polygons_centres_and_portals() {
    let (mesh, ids) = ring();
    for algorithm in [Algorithm::Exact, Algorithm::AStar, Algorithm::Dijkstra] {
        let corridor =
            mesh.corridor([1.0, 0.0, 1.0], [5.0, 0.0, 3.0], &PathOptions::default().with_algorithm(algorithm)).unwrap();
        assert_eq!(corridor.status(), PathStatus::Complete);
        assert_eq!(corridor.polygons().map(|polygon| polygon.id()).collect::<Vec<_>>(), ids[..4]);
        assert_eq!(corridor.centers().nth(2), Some(Point::new(5.0, 0.0, 1.0)));
        let first = corridor.portals().next().unwrap();
        assert_eq!(
            (first.start.z, first.end.z, first.kind, corridor.portals().len()),
            (2.0, 0.0, EdgeKind::Portal(ids[1]), 3)
        );
    }
}

#[test]
fn the_funnel_keeps_to_the_corridor_that_it_is_given() {
    let (mesh, ids) = ring();
    let long_way = [0, 7, 6, 5, 4, 3].map(|square| ids[square]);
    let path = mesh.funnel(long_way, [2.0, 0.0, 2.0], [9.0, 5.0, 4.0], &PathOptions::default()).unwrap();
    assert_eq!(path.corners(), [[2.0, 0.0, 2.0], [2.0, 0.0, 4.0], [6.0, 0.0, 4.0]].map(Point::from));
}

#[test]
fn a_corridor_that_is_none_is_refused() {
    let (mesh, ids) = ring();
    for (squares, cause) in [(vec![], "no polygons"), (vec![0, 1, 3], "1 and 2"), (vec![0, 1, 0], "twice")] {
        let error = mesh
            .funnel(squares.into_iter().map(|square| ids[square]), [0.0; 3], [0.0; 3], &PathOptions::default())
            .unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn points_within_the_tolerance_are_taken_out() {
    let path = ring().0.path([0.0, 0.0, 2.1], [6.0, 0.0, 2.2]).unwrap();
    let thinned = |tolerance| {
        let mut path = path.clone();
        path.remove_collinear(tolerance).map(|()| path)
    };
    assert_eq!([0.0, 0.07, 0.14, 0.17].map(|tolerance| thinned(tolerance).unwrap().corners().len()), [4, 3, 3, 2]);
    assert_near(thinned(1.0).unwrap().plan_length(), 36.01_f64.sqrt(), 1e-9);
    assert_eq!(thinned(-1.0).unwrap_err().kind(), ErrorKind::Setting("tolerance"));
}
