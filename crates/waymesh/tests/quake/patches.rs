//! Quake 3's curved patches.

use waymesh::{Baker, Level, Method};

use super::maps::{read, world};
use crate::support::*;

fn patch(rows: &[[[f64; 3]; 3]]) -> String {
    let row = |points: &[[f64; 3]; 3]| {
        format!("( {})\n", points.map(|[x, y, z]| format!("( {x} {y} {z} 0.5 -1 ) ")).concat())
    };
    format!(
        "{{\npatchDef2\n{{\nbase/arch\n( {} 3 0 0 0 )\n(\n{})\n}}\n}}\n",
        rows.len(),
        String::from_iter(rows.iter().map(row))
    )
}

/// Along x, a parabola that is half as high as its middle control point.
fn bridge(ys: [f64; 3], lift: f64) -> String {
    patch(&[(0.0, 0.0), (256.0, lift), (512.0, 0.0)].map(|(x, z)| ys.map(|y| [x, y, z])))
}

#[test]
fn a_patch_is_cut_only_where_it_bends_and_its_vertices_are_on_the_curve() {
    let [flat, arched] = [0.0, 128.0].map(|lift| read(&world(&bridge([0.0, 64.0, 128.0], lift))));
    assert_eq!([&flat, &arched].map(Level::triangle_count), [2, 16]);
    arched
        .triangles()
        .flatten()
        .for_each(|at| assert_near(at.z, 64.0 - (at.x - 256.0) * (at.x - 256.0) / 1024.0, 1e-9));
    let twisted = patch(&[0.0, 1.0, 2.0].map(|x| [0.0, 1.0, 2.0].map(|y| [64.0 * x, 64.0 * y, 16.0 * x * y])));
    assert_eq!(read(&world(&twisted)).triangle_count(), 128);
}

#[test]
fn patches_carry_a_player_whichever_way_they_face_and_join_along_a_curve() {
    let level = read(&world(&(bridge([0.0, 64.0, 128.0], 128.0) + &bridge([256.0, 192.0, 128.0], 128.0))));
    for method in [Method::Voxel, Method::Exact] {
        let mesh = Baker::default().with_method(method).bake(&level).unwrap();
        assert_near(length(&mesh, [256.0, 32.0, 64.0], [256.0, 224.0, 64.0]), 192.0, 1.0);
    }
}

#[test]
fn a_patch_with_an_even_number_of_rows_is_refused_with_its_line() {
    let error = Level::from_bytes(world(&patch(&[[[0.0; 3]; 3]; 4])).as_bytes()).unwrap_err();
    assert!(error.line() == Some(3) && error.to_string().contains("odd number"), "{error}");
}
