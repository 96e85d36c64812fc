//! Fills a polygon's rim with faces that meet edge to edge, and have the creases of its height triangles.

use hashbrown::HashMap;

use super::profile::{SPACING_STEPS, STRAY_STEPS, welded_triangles};
use crate::base::geom::{PlanPoint, Point, nearest_on_segment, triangulate_creased};
use crate::base::sort::LeanSort;
use crate::runtime::mesh::{Mesh, PolygonRef};

/// A crease that passes this near to a point of the rim runs along the rim.
const ALONG_RIM_STEPS: f64 = 1e-3;

/// Returns the points inside the rim, and the faces. Those number the rim's points first.
pub(super) fn fill(mesh: &Mesh, polygon: PolygonRef, rim: &[Point]) -> (Vec<Point>, Vec<[u32; 3]>) {
    let mut points = rim.to_vec();
    let mut numbers: HashMap<_, _> = rim.iter().map(|&point| PlanPoint::nearest_to(point)).zip(0..).collect();
    let mut number = |corner: Point| {
        *numbers.entry(PlanPoint::nearest_to(corner)).or_insert_with(|| {
            nearest_on_rim(rim, corner).unwrap_or_else(|| {
                points.push(corner);
                points.len() - 1
            })
        })
    };
    let triangles: Vec<_> = welded_triangles(mesh, polygon).iter().map(|corners| corners.map(&mut number)).collect();
    match triangulate_creased(&points, rim.len(), &creases(&triangles, rim)) {
        Some(faces) => (points.split_off(rim.len()), faces),
        None => fan(mesh, polygon, rim),
    }
}

fn nearest_on_rim(rim: &[Point], corner: Point) -> Option<usize> {
    let gaps = rim.iter().map(|&point| (point - corner).flat().length()).zip(0..);
    let near = gaps.filter(|&(gap, _)| gap <= STRAY_STEPS + SPACING_STEPS);
    near.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, number)| number)
}

/// The triangles' edges. Those that two share come first, as the long edge of a T-junction must give way to them.
fn creases(triangles: &[[usize; 3]], rim: &[Point]) -> Vec<[usize; 2]> {
    let edges = triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let mut edges: Vec<_> =
        edges.map(|[a, b]| [a.min(b), a.max(b)]).filter(|&[a, b]| a != b && !is_along(rim, a, b)).collect();
    edges.lean_sort_unstable();
    let mut groups: Vec<_> = edges.chunk_by(PartialEq::eq).collect();
    groups.lean_sort_by_key(|group| group.len() == 1);
    groups.iter().map(|group| group[0]).collect()
}

/// Such a crease would cut off an upright face, and paths would cross a dip in the air.
fn is_along(rim: &[Point], lesser: usize, greater: usize) -> bool {
    let passes = |beside: usize| {
        let [from, to, point] = [lesser, greater, beside % rim.len()].map(|number| rim[number].flat());
        nearest_on_segment(from, to, point).distance(point) <= ALONG_RIM_STEPS
    };
    greater < rim.len() && (passes(lesser + 1) || passes(lesser + rim.len() - 1))
}

/// For a polygon so thin that rounding makes its rim touch itself.
fn fan(mesh: &Mesh, polygon: PolygonRef, rim: &[Point]) -> (Vec<Point>, Vec<[u32; 3]>) {
    let middle = rim.iter().fold(Point::default(), |sum, &point| sum + point) * (1.0 / rim.len() as f64);
    let count = rim.len() as u32;
    (vec![mesh.lift(polygon, middle)], (0..count).map(|corner| [corner, (corner + 1) % count, count]).collect())
}
