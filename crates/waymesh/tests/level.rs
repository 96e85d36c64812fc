//! Levels built in code: shapes, transforms, names, and input that cannot be used.

use std::f64::consts::PI;

use waymesh::{ErrorKind, Level, Part, Point, Transform};

const CORNERS: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0], [50.0, 50.0, 50.0]];

fn level_of(part: Part) -> Level {
    let mut level = Level::new();
    level.add(part).unwrap();
    level
}

/// Six times the signed volume of a tetrahedron.
fn determinant([a, b, c]: [Point; 3], apex: Point) -> f64 {
    let [a, b, c] = [a - apex, b - apex, c - apex];
    a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) + a.z * (b.x * c.y - b.y * c.x)
}

fn volume_from(level: &Level, apex: Point) -> f64 {
    level.triangles().map(|triangle| determinant(triangle, apex)).sum::<f64>() / 6.0
}

fn volume(part: Part) -> f64 {
    volume_from(&level_of(part), Point::default())
}

#[test]
fn bounds_leave_out_unused_vertices() {
    let level = Level::from_triangles(&CORNERS, &[[0, 1, 2]]).unwrap();
    assert_eq!(level.bounds().unwrap().high, Point::new(1.0, 0.0, 1.0));
    assert!(level.triangles().eq(level_of(Part::from_indices(&CORNERS, &[0_u16, 1, 2])).triangles()));
    assert_eq!(Level::new().bounds(), None);
}

#[test]
fn solids_face_outward_and_have_their_volume() {
    assert_eq!(volume(Part::cuboid([1.0, 1.0, 1.0], [2.0, 3.0, 4.0])), 6.0);
    let (start, end) = ([1.0, 1.0, 1.0], [4.0, 5.0, 1.0]);
    for (part, exact) in [
        (Part::cylinder(start, end, 2.0), 20.0 * PI),
        (Part::capsule(start, end, 2.0), (20.0 + 32.0 / 3.0) * PI),
        (Part::capsule(end, end, 2.0), 32.0 / 3.0 * PI),
    ] {
        assert!((0.97..1.0).contains(&(volume(part) / exact)));
    }
}

#[test]
fn a_heightmap_faces_up() {
    let level = level_of(Part::heightmap(&[3.0_f32; 6], 3, [2.0, 5.0]));
    assert_eq!(level.bounds().unwrap().high, Point::new(4.0, 3.0, 5.0));
    assert_eq!(volume_from(&level, Point::default()), 20.0);
}

#[test]
fn mirroring_keeps_the_outside_outside() {
    for scale in [[-2.0, 1.0, 1.0], [-2.0, -1.0, 1.0], [-2.0, -1.0, -1.0]] {
        assert_eq!(volume(Part::cuboid([0.0; 3], [1.0; 3]).with_transform(Transform::from_scale(scale))), 2.0);
    }
}

#[test]
fn all_ways_to_write_a_transform_agree() {
    let columns: [f32; 16] = [0., 0., -2., 0., 0., 3., 0., 0., 4., 0., 0., 0., 5., 6., 7., 1.];
    let turn = Transform::from_axis_degrees(Point::Y, 90.0);
    for transform in [
        columns.into(),
        mint::ColumnMatrix4::from(columns).into(),
        Transform::from_translation_rotation_scale([5.0, 6.0, 7.0], [0.0, 1.0, 0.0, 1.0], [2.0, 3.0, 4.0]),
        Transform::from_translation([5.0, 6.0, 7.0]) * turn * Transform::from_scale([2.0, 3.0, 4.0]),
    ] {
        assert!(transform.apply([1.0, 1.0, 1.0]).distance(Point::new(9.0, 9.0, 5.0)) < 1e-12);
    }
}

#[test]
fn a_hull_of_repeated_and_coplanar_points_is_closed_and_holds_them_all() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let sizes = [4, random.u8(1..4), 4];
        let mut points = vec![Point::default(), Point::X, Point::Z];
        points.extend((0..random.usize(..60)).map(|_| Point::from(sizes.map(|size| f64::from(random.u8(..size))))));
        random.shuffle(&mut points);
        let level = level_of(Part::convex_hull(&points));
        assert!(level.triangles().all(|face| points.iter().all(|&point| determinant(face, point) >= 0.0)));
        // Only a closed surface encloses the same volume as seen from everywhere.
        assert_eq!(volume_from(&level, Point::default()), volume_from(&level, Point::new(101.0, -37.0, 59.0)));
        assert_eq!(level.bounds().unwrap().high.x, points.iter().map(|point| point.x).fold(0.0, f64::max));
    }
}

#[test]
fn parts_are_skipped_by_name_in_any_order() {
    let mut level = Level::new();
    for (x, name) in [(0.0, "crate"), (2.0, "wall"), (4.0, "crate"), (6.0, "door")] {
        level.add(Part::cuboid([x, 0.0, 0.0], [x + 1.0, 1.0, 1.0]).with_name(name)).unwrap();
    }
    for name in ["crate", "door", "crate"] {
        level.skip(name).unwrap();
    }
    assert_eq!(Vec::from_iter(level.names()), ["wall"]);
    assert_eq!((level.triangle_count(), level.bounds().unwrap().low.x), (12, 2.0));
    let error = level.block("Wall").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::UnknownName);
    assert_eq!(error.to_string(), r#"no part of the level is named "Wall"; its names are "wall""#);
}

#[test]
fn a_part_that_cannot_be_used_says_why_and_changes_nothing() {
    let unit = || Part::cuboid([0.0; 3], [9.0; 3]);
    let by_rows = [[1., 0., 0., 5.], [0., 1., 0., 0.], [0., 0., 1., 0.], [0., 0., 0., 1.0_f64]];
    let mut level = level_of(unit());
    for (part, cause) in [
        (Part::from_triangles(&CORNERS, &[[0, 1, 2], [0, 1, 9]]), "triangle 1 uses vertex 9"),
        (Part::from_triangles(&[[0.0, f64::NAN, 0.0]], &[]), "vertex 0 is at 0,NaN,0"),
        (Part::from_indices(&CORNERS, &[0_u32, 1]), "2 indices"),
        (Part::heightmap(&[0.0; 5], 2, [1.0; 2]), "whole rows"),
        (Part::heightmap(&[0.0; 4], 0, [1.0; 2]), "0 columns"),
        (Part::heightmap(&[0.0, 0.0, f64::NAN, 0.0], 2, [1.0; 2]), "column 0 of row 1"),
        (Part::cuboid([1.0; 3], [0.0; 3]), "lower"),
        (Part::cylinder(Point::X, Point::X, 1.0), "axis"),
        (Part::capsule(Point::X, Point::Y, -1.0), "radius is -1"),
        (Part::convex_hull(&[Point::X, Point::X * 2.0, -Point::X]), "one line"),
        (unit().with_transform(by_rows), "rows"),
        (unit().with_transform(Transform::from_scale([f64::MAX; 3])), "scale"),
    ] {
        let error = level.add(part.with_name("bad")).unwrap_err();
        let message = error.to_string();
        assert!(message.starts_with("part \"bad\": ") && message.contains(cause), "{message}");
        assert_eq!((error.kind(), level.triangle_count(), level.names().count()), (ErrorKind::Geometry, 12, 0));
    }
}
