//! Flat maps of faces with area ids, and what the tests ask of a path on one.

use fastrand::Rng;
use waymesh::{Algorithm, Bounds, Filter, Importer, NavMesh, Part, Path, PathOptions, Point};

use crate::support::{between, boards, level};

pub(crate) const ALGORITHMS: [Algorithm; 4] =
    [Algorithm::Exact, Algorithm::AStar, Algorithm::Dijkstra, Algorithm::Greedy];

/// The side of a [`patchwork`].
pub(crate) const SIDE: f64 = 32.0;

/// Convex outlines, each with its area id.
pub(crate) type Faces = Vec<(Vec<Point>, u8)>;

pub(crate) fn import(faces: impl IntoIterator<Item = (Vec<Point>, u8)>, merging: bool) -> NavMesh {
    let parts = faces.into_iter().map(|(outline, area)| {
        let fan: Vec<_> = (2..outline.len() as u32).map(|corner| [0, corner - 1, corner]).collect();
        Part::from_triangles(&outline, &fan).with_area(area)
    });
    Importer::new().with_merging(merging).level(&level(parts)).unwrap()
}

/// Strips across z, side by side along x. Each is its width and its area id.
pub(crate) fn strips(depth: f64, strips: &[(f64, u8)]) -> NavMesh {
    let faces = strips.iter().scan(0.0, |x, &(width, area)| {
        let (low, high) = (*x, *x + width);
        *x = high;
        Some(([[low, 0.0], [low, depth], [high, depth], [high, 0.0]].map(|[x, z]| at(x, z)).to_vec(), area))
    });
    import(faces, true)
}

/// A board full of ties, with the area ids 0 to 2.
pub(crate) fn board(random: &mut Rng) -> Faces {
    let (vertices, faces) = boards::board(random, 10);
    let outline = |face: Vec<u32>| face.iter().map(|&corner| vertices[corner as usize].into()).collect();
    faces.into_iter().map(|face| (outline(face), random.choice([0, 0, 0, 0, 0, 2, 2, 2, 1]).unwrap())).collect()
}

/// Rows and columns of very unequal widths, so that there are large faces and slivers, sheared and with some missing.
/// Whole rows and columns are roads (area 1) and ditches (2), and patches are rough (3).
pub(crate) fn patchwork(random: &mut Rng) -> Faces {
    let count = random.usize(4..10);
    let mut lines = || {
        let widths: Vec<_> = (0..count)
            .map(|_| between(random, 0.5..1.0) * random.choice([0.01, 0.2, 1.0, 1.0, 3.0]).unwrap())
            .collect();
        let lines: Vec<_> =
            (0..=count).map(|line| SIDE * widths[..line].iter().sum::<f64>() / widths.iter().sum::<f64>()).collect();
        (lines, (0..count).map(|_| random.choice([0, 0, 0, 0, 1, 2]).unwrap()).collect::<Vec<u8>>())
    };
    let ((columns, column_areas), (rows, row_areas)) = (lines(), lines());
    let (shear, mut faces) = (between(random, -0.5..0.5), Faces::new());
    for (x, z) in (0..count).flat_map(|z| (0..count).map(move |x| (x, z))) {
        let corner = |[x, z]: [usize; 2]| at(columns[x] + shear * (rows[z] - SIDE / 2.0), rows[z]);
        let mut square = [[x, z], [x, z + 1], [x + 1, z + 1], [x + 1, z]].map(corner);
        square.rotate_left(random.usize(..4));
        for half in [[0, 1, 2], [2, 3, 0]] {
            let area = if random.u8(..6) == 0 { 3 } else { column_areas[x].max(row_areas[z]) };
            faces.extend((random.u8(..16) > 0).then(|| (half.map(|corner| square[corner]).to_vec(), area)));
        }
    }
    faces
}

pub(crate) fn at(x: f64, z: f64) -> Point {
    Point::new(x, 0.0, z)
}

/// Well inside a polygon, so that it is on no wall.
pub(crate) fn inner_point(mesh: &NavMesh, random: &mut Rng) -> Point {
    let polygon = mesh.polygons().nth(random.usize(..mesh.polygon_count())).unwrap();
    let vertices: Vec<_> = polygon.vertices().collect();
    let weights: Vec<_> = vertices.iter().map(|_| between(random, 0.05..1.0)).collect();
    let sum = vertices.iter().zip(&weights).fold(Point::default(), |sum, (&vertex, &weight)| sum + vertex * weight);
    sum * (1.0 / weights.iter().sum::<f64>())
}

pub(crate) fn under(filter: &Filter) -> PathOptions {
    PathOptions::default().with_filter(filter.clone())
}

/// Infinite if the path is not complete.
pub(crate) fn cost_of(path: &Path) -> f64 {
    if path.is_complete() { path.cost() } else { f64::INFINITY }
}

#[track_caller]
pub(crate) fn assert_same_cost(found: f64, expected: f64, seed: u64) {
    assert!(found == expected || (found - expected).abs() < 1e-4, "seed {seed}: {found} is not {expected}");
}

/// What the walks of a path cost by the ground under them, which is the cheaper side on a border, and infinite off the mesh.
pub(crate) fn cost_on_ground(mesh: &NavMesh, path: &Path, costs: &[f64]) -> f64 {
    let cost_at = |point: Point| {
        // A leg along a border may be some lattice steps off it.
        let margin = Point::new(1e-5, 1.0, 1e-5);
        let polygons = mesh.polygons_in(Bounds { low: point - margin, high: point + margin }).unwrap();
        polygons.into_iter().map(|polygon| costs[usize::from(polygon.area_id())]).fold(f64::INFINITY, f64::min)
    };
    let legs =
        path.corners().windows(2).enumerate().filter(|&(leg, _)| path.links().iter().all(|link| link.corner != leg));
    let pieces = legs.flat_map(|(_, leg)| (0..8).map(move |piece| (leg, (f64::from(piece) + 0.5) / 8.0)));
    pieces.map(|(leg, fraction)| cost_at(leg[0] + (leg[1] - leg[0]) * fraction) * leg[0].distance(leg[1]) / 8.0).sum()
}
