//! Writes maps, and measures what is read from them.

use waymesh::{Level, Point};

/// Three points that are clockwise from outside.
pub(crate) type Plane = [Point; 3];

pub(crate) fn cuboid(low: [f64; 3], high: [f64; 3]) -> Vec<Plane> {
    let (low, high, axes) = (Point::from(low), Point::from(high), [Point::X, Point::Y, Point::Z]);
    let sides = |axis: usize| {
        let (one, other) = (axes[(axis + 1) % 3], axes[(axis + 2) % 3]);
        [[low + other, low, low + one], [high + one, high, high + other]]
    };
    (0..3).flat_map(sides).collect()
}

pub(crate) fn brush(planes: &[Plane], texture: &str) -> String {
    let face = |plane: &Plane| plane.map(|Point { x, y, z }| format!("( {x} {y} {z} ) ")).concat();
    format!("{{\n{}}}\n", String::from_iter(planes.iter().map(|plane| format!("{}{texture} 0 0 0 1 1\n", face(plane)))))
}

pub(crate) fn cube(texture: &str) -> String {
    brush(&cuboid([0.0; 3], [8.5; 3]), texture)
}

pub(crate) fn entity(class: &str, content: &str) -> String {
    format!("{{\n\"classname\" \"{class}\"\n{content}}}\n")
}

pub(crate) fn world(content: &str) -> String {
    entity("worldspawn", content)
}

#[track_caller]
pub(crate) fn read(text: &str) -> Level {
    Level::from_bytes(text.as_bytes()).unwrap()
}

/// Six times the volume of a tetrahedron. It is positive if the triangle faces away from the apex.
fn determinant(triangle: [Point; 3], apex: Point) -> f64 {
    let [a, b, c] = triangle.map(|corner| corner - apex);
    a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) + a.z * (b.x * c.y - b.y * c.x)
}

/// The level must be closed.
#[track_caller]
pub(crate) fn volume(level: &Level) -> f64 {
    let edges: Vec<_> = level.triangles().flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]).collect();
    assert!(edges.iter().all(|&[from, to]| edges.contains(&[to, from])), "the surface is open");
    level.triangles().map(|triangle| determinant(triangle, edges[0][0])).sum::<f64>() / 6.0
}
