//! The nearest wall, against a scan of every wall, and on storeys against rays.

use waymesh::{EdgeKind, Point};

use super::scenes::*;
use crate::support::*;

#[test]
fn the_nearest_wall_bounds_a_disc_of_open_ground() {
    on_every_scene(60, |scene| {
        let location = scene.location();
        let (point, wall) = (location.point(), scene.mesh.nearest_wall(location, f64::INFINITY).unwrap().unwrap());
        assert_near(scene.walk(location, wall.location), wall.distance, scene.tolerance());
        assert!(scene.plan_distance(wall.location.point() + wall.normal * wall.distance, point) <= scene.tolerance());
        assert!(wall.distance == 0.0 || scene.mesh.nearest_wall(location, 0.99 * wall.distance).unwrap().is_none());
        for _ in 0..8 {
            let target = point + scene.offset(1e3);
            let end = scene.mesh.ray(location, target).unwrap().unwrap();
            let distance = scene.plan_distance(point, end.location.point());
            assert!(end.wall_normal.is_none() || distance >= wall.distance - scene.tolerance());
        }
        if scene.is_flat {
            let walls = scene.mesh.polygons().flat_map(|p| p.edges()).filter(|edge| edge.kind == EdgeKind::Wall);
            let distances = walls.map(|edge| distance_to_segment(edge.start, edge.end, point));
            assert_near(wall.distance, distances.fold(f64::MAX, f64::min), scene.tolerance());
        }
    });
}

#[test]
fn the_walls_of_another_storey_do_not_count() {
    let mesh = rectangles(&[([0.0, 10.0], [0.0, 10.0], 0.0), ([4.0, 5.0], [4.0, 6.0], 0.5)]);
    let wall = mesh.nearest_wall([4.0, 0.0, 5.0], f64::INFINITY).unwrap().unwrap();
    assert_eq!((wall.distance, wall.location.point(), wall.normal), (4.0, Point::new(0.0, 0.0, 5.0), Point::X));
}
