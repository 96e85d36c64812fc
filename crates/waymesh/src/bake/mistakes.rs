//! Looks a level over for likely mistakes before it is baked. Each test is a guess.

use hashbrown::{HashMap, HashSet};

use super::{Baker, Report, WarningKind};
use crate::geom::{Bounds, Point, position_key};
use crate::level::Level;
use crate::mesh::mix;

/// Shares and sizes are judged from about so many triangles.
const SAMPLE_COUNT: usize = 512;

/// The cosine of 10 degrees: a face this nearly level was meant as a floor.
pub(super) const LEVEL: f64 = 0.985;

/// Fewer triangles than this are a sketch, whose sizes say nothing.
const FEWEST_TRIANGLES: usize = 50;

pub(super) fn warn(level: &Level, baker: &Baker, report: &mut Report) {
    let (Some(bounds), Some(up)) = (level.bounds(), baker.up.normalized()) else { return };
    let corners = |triangle: &[u32; 3]| triangle.map(|vertex| level.positions()[vertex as usize]);
    let samples: Vec<_> =
        level.indices().iter().step_by((level.triangle_count() / SAMPLE_COUNT) | 1).map(corners).collect();
    let findings = [
        (WarningKind::UpDirection, other_up(level, bounds, up)),
        (WarningKind::Unit, other_unit(&samples, bounds, baker.agent.height())),
        (WarningKind::FlippedFaces, flipped_faces(level, up)),
        (WarningKind::StrayGeometry, strays(level, &samples, bounds)),
    ];
    findings.into_iter().for_each(|(kind, message)| message.into_iter().for_each(|message| report.warn(kind, message)));
}

/// Twice the area of the faces whose normals are within an angle of a direction.
pub(super) fn area_facing(level: &Level, direction: Point, least_cosine: f64) -> f64 {
    let normals = level.triangles().map(|[a, b, c]| (b - a).cross(c - a));
    normals.filter(|normal| normal.dot(direction) >= least_cosine * normal.length()).map(Point::length).sum()
}

/// A level is mostly much lower than it is wide, and has more floor than any one wall.
fn other_up(level: &Level, bounds: Bounds, up: Point) -> Option<String> {
    let size = bounds.size().to_array();
    let thin = (0..3).find(|&axis| (1..3).all(|by| 2.0 * size[axis] < size[(axis + by) % 3]))?;
    let (axis, name) = [(Point::X, "x"), (Point::Y, "y"), (Point::Z, "z")][thin];
    let has_floors = || area_facing(level, axis, 0.7) > 2.0 * area_facing(level, up, 0.7);
    (axis.dot(up).abs() < 0.5 && has_floors()).then(|| {
        format!("the level is flat along {name} and its floors face that way, but up is {up}; try {name} as up")
    })
}

fn other_unit(samples: &[[Point; 3]], bounds: Bounds, height: f64) -> Option<String> {
    let shortest = |&[a, b, c]: &[Point; 3]| a.distance(b).min(b.distance(c)).min(c.distance(a));
    let fine = quantile(samples.iter().map(shortest), 0.1).filter(|_| samples.len() >= FEWEST_TRIANGLES)?;
    let widest = bounds.size().to_array().into_iter().fold(0.0, f64::max);
    let problem = match () {
        () if fine > 10.0 * height => format!("hardly an edge of the level is under {fine:.0} long"),
        () if widest < 1.5 * height => format!("the whole level is only {widest:.3} across"),
        () => return None,
    };
    Some(format!("{problem}, and the agent is {height} high; check that both have the same unit"))
}

/// Faces that look down, and run along two of their edges in the same direction as faces that look up. An edge with a
/// third face does not count: there the underside of a wall meets the floor beside it.
fn flipped_faces(level: &Level, up: Point) -> Option<String> {
    let open = level.triangles().zip(level.tags()).filter(|(_, tag)| !tag.closed).map(|(corners, _)| corners);
    let facing = |way: Point| {
        open.clone().filter(move |&[a, b, c]| {
            let normal = (b - a).cross(c - a);
            normal.dot(way) > 0.0 && normal.dot(way) > LEVEL * normal.length()
        })
    };
    let edges = |[a, b, c]: [Point; 3]| [[a, b], [b, c], [c, a]];
    let downward: HashSet<_> = facing(-up).flat_map(edges).map(edge_hash).collect();
    let upward = (!downward.is_empty()).then(|| facing(up).flat_map(edges))?;
    let seams: HashSet<_> = upward.map(edge_hash).filter(|edge| downward.contains(edge)).collect();
    let either_way = |[start, end]: [Point; 2]| edge_hash([start, end]) ^ edge_hash([end, start]);
    let is_shared = |edge: &[Point; 2]| seams.contains(&edge_hash(*edge));
    let suspects: Vec<_> = facing(-up).filter(|&face| edges(face).into_iter().filter(is_shared).count() >= 2).collect();
    let mut uses: HashMap<_, u32> =
        suspects.iter().copied().flat_map(edges).map(|edge| (either_way(edge), 0)).collect();
    for edge in (!uses.is_empty()).then(|| level.triangles().flat_map(edges))? {
        uses.get_mut(&either_way(edge)).into_iter().for_each(|count| *count += 1);
    }
    let is_seam = |edge: &[Point; 2]| is_shared(edge) && uses[&either_way(*edge)] == 2;
    let mut flipped = suspects.into_iter().filter(|&face| edges(face).into_iter().filter(is_seam).count() >= 2);
    let place = flipped.next().map(|[a, b, c]| (a + b + c) * (1.0 / 3.0))?;
    let count = 1 + flipped.count();
    Some(format!(
        "a floor has a flipped face at {place:.2}, and {count} in all, which leave holes; recalculate its normals"
    ))
}

/// It stands for the edge, since a rare clash could only change a warning.
fn edge_hash(ends: [Point; 2]) -> u64 {
    ends.into_iter().flat_map(position_key).fold(0, |hash, word| mix(hash, word ^ word >> 32))
}

fn strays(level: &Level, samples: &[[Point; 3]], bounds: Bounds) -> Option<String> {
    let along =
        |axis: usize, share: f64| quantile(samples.as_flattened().iter().map(|corner| corner.to_array()[axis]), share);
    let corner = |share: f64| Some(Point::new(along(0, share)?, along(1, share)?, along(2, share)?));
    let (low, high) = (corner(0.05)?, corner(0.95)?);
    let (middle, far) = ((low + high) * 0.5, 20.0 * low.distance(high));
    let is_far = |point: &Point| point.distance(middle) > far;
    let is_stray = |corners: &[Point; 3]| corners.iter().all(is_far) && corners[0].distance(corners[1]) < far / 20.0;
    let mut strays = [bounds.low, bounds.high].iter().any(is_far).then(|| level.triangles().filter(is_stray))?;
    let [place, ..] = strays.next()?;
    let (count, distance) = (1 + strays.count(), place.distance(middle));
    Some(format!(
        "there is stray geometry at {place:.2}, {distance:.0} from the rest, with {count} triangles in all; skip or delete it"
    ))
}

fn quantile(values: impl Iterator<Item = f64>, share: f64) -> Option<f64> {
    let mut values: Vec<_> = values.collect();
    let place = (values.len().checked_sub(1)? as f64 * share) as usize;
    Some(*values.select_nth_unstable_by(place, f64::total_cmp).1)
}
