//! Flat meshes that are full of ties, and the points on them where ties happen.

use fastrand::Rng;
use waymesh::{NavMesh, Point};

use super::between;

/// Squares and half squares with gaps between them, where rays pass through many vertices and corners touch.
pub(crate) fn board(random: &mut Rng, side: u32) -> (Vec<[f64; 3]>, Vec<Vec<u32>>) {
    let vertices = (0..=side).flat_map(|z| (0..=side).map(move |x| [x.into(), 0.0, z.into()])).collect();
    let (mut faces, gaps) = (vec![], between(random, 0.05..0.3));
    for first in (0..side).flat_map(|z| (0..side).map(move |x| z * (side + 1) + x)) {
        let mut square = vec![first, first + 1, first + side + 2, first + side + 1];
        square.rotate_left(random.usize(..4));
        let halves = vec![square[..3].to_vec(), vec![square[2], square[3], square[0]]];
        faces.extend((if random.bool() { vec![square] } else { halves }).into_iter().filter(|_| random.f64() > gaps));
    }
    (vertices, faces)
}

/// Vertices, the middles of edges, and points inside, all on the lattice.
pub(crate) fn point_of(mesh: &NavMesh, random: &mut Rng) -> Point {
    let polygon = mesh.polygons().nth(random.usize(..mesh.polygon_count())).unwrap();
    let vertices: Vec<_> = polygon.vertices().collect();
    let weights = random.choice([[1.0, 0.0, 0.0], [0.5, 0.5, 0.0], [0.5, 0.25, 0.25]]).unwrap();
    let first = random.usize(..vertices.len());
    (0..3).fold(Point::default(), |sum, k| sum + vertices[(first + k) % vertices.len()] * weights[k])
}

/// The text of a `.mesh` file of squares, with walls of no thickness between some of them.
pub(crate) fn maze(random: &mut Rng, side: i32) -> String {
    let mut text = format!("mesh 3 {} {}\n", (side + 1) * (side + 1), side * side);
    (0..=side).for_each(|y| (0..=side).for_each(|x| text += &format!("{x} {y}\n")));
    for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
        let first = y * (side + 1) + x + 1;
        text += &format!("1 4 {first} {} {} {}", first + 1, first + side + 2, first + side + 1);
        for (x, y) in [(x - 1, y), (x, y - 1), (x + 1, y), (x, y + 1)] {
            let is_open = (0..side).contains(&x) && (0..side).contains(&y) && random.f64() > 0.15;
            text += &format!(" {}", if is_open { y * side + x + 1 } else { 0 });
        }
        text += "\n";
    }
    text
}
