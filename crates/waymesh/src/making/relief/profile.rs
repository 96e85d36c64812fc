//! The heights that a polygon has along an edge, and the points that both sides of a portal must have on it.

use hashbrown::HashMap;

use crate::base::geom::{PlanPoint, Point, Triangle};
use crate::base::sort::LeanSort;
use crate::runtime::mesh::{EdgeRef, Mesh, PolygonRef};

/// Heights that differ by no more than this differ by rounding, and make no step.
pub(super) const WELD_STEPS: f64 = 2.0;

/// A corner of a height triangle that is this near to an edge belongs on it.
pub(super) const STRAY_STEPS: f64 = 1.5;

/// The least distance between two points of an edge.
pub(super) const SPACING_STEPS: f64 = 0.5;

/// A polygon's height triangles, with one height at each point.
///
/// Where rounding has left a steep triangle with no width, those beside it give a point two heights. The flattest has its
/// way, since the others move the least off their planes.
pub(super) fn welded_triangles(mesh: &Mesh, polygon: PolygonRef) -> Vec<[Point; 3]> {
    let mut steepest_first = Vec::from_iter(mesh.triangles_of(polygon));
    let flatness = |triangle: &Triangle| triangle.normal().normalized().map_or(0.0, |normal| normal.z);
    steepest_first.lean_sort_by(|one, other| flatness(one).total_cmp(&flatness(other)));
    let corners = steepest_first.iter().flat_map(|triangle| triangle.0);
    let welded: HashMap<_, _> = corners.map(|corner| (PlanPoint::nearest_to(corner), corner)).collect();
    mesh.triangles_of(polygon).map(|triangle| triangle.0.map(|at| welded[&PlanPoint::nearest_to(at)])).collect()
}

#[derive(Clone, Copy)]
struct Sample {
    along_steps: f64,
    height: f64,
}

/// It is measured from the edge's lesser end, so that both sides of a portal get the same bits.
pub(super) struct Profile {
    start: Point,
    end: Point,
    is_reversed: bool,
    /// In order, with one at each end.
    samples: Vec<Sample>,
}

impl Profile {
    /// That of each of a polygon's edges.
    pub(super) fn round(mesh: &Mesh, polygon: PolygonRef) -> Vec<(EdgeRef, Self)> {
        let triangles = welded_triangles(mesh, polygon);
        let corners = || triangles.as_flattened().iter().copied();
        let mut heights: HashMap<_, _> = corners().map(|corner| (PlanPoint::nearest_to(corner), corner.z)).collect();
        let mut lift = |vertex: PlanPoint| Point {
            z: heights.remove(&vertex).unwrap_or_else(|| mesh.lift(polygon, vertex.to_point()).z),
            ..vertex.to_point()
        };
        let outline: Vec<_> = mesh.outline_of(polygon).iter().map(|edge| lift(edge.start)).collect();
        let others: Vec<_> = corners().filter(|&at| heights.remove(&PlanPoint::nearest_to(at)).is_some()).collect();
        let ends = outline.iter().zip(outline.iter().cycle().skip(1));
        mesh.edges_of(polygon).zip(ends.map(|(&from, &to)| Self::new(from, to, &others))).collect()
    }

    fn new(from: Point, to: Point, corners: &[Point]) -> Self {
        let is_reversed = (to.x, to.y) < (from.x, from.y);
        let (start, end) = if is_reversed { (to, from) } else { (from, to) };
        let (along, length) = ((end - start).flat(), (end - start).flat().length());
        let near = corners.iter().filter(|&&corner| along.cross(corner - start).z.abs() <= STRAY_STEPS * length);
        let mut samples: Vec<_> = near
            .map(|&corner| Sample { along_steps: along.dot(corner - start) / length, height: corner.z })
            .filter(|sample| (SPACING_STEPS..length - SPACING_STEPS).contains(&sample.along_steps))
            .chain([Sample { along_steps: 0.0, height: start.z }, Sample { along_steps: length, height: end.z }])
            .collect();
        samples.lean_sort_by(|one, other| one.along_steps.total_cmp(&other.along_steps));
        Self { start, end, is_reversed, samples }
    }

    /// The points of the edge, in its own direction: wherever either side bends, and where their heights cross.
    pub(super) fn points_beside(&self, other: &Self) -> Vec<Point> {
        let mut stations: Vec<_> = self.samples.iter().chain(&other.samples).map(|sample| sample.along_steps).collect();
        space_out(&mut stations);
        let rise = |station: f64| self.height_at(station) - other.height_at(station);
        let crossing = |pair: &[f64]| {
            let (before, after) = (rise(pair[0]), rise(pair[1]));
            let station = pair[0] + (pair[1] - pair[0]) * (before / (before - after));
            let crosses = before.min(after) < -WELD_STEPS && before.max(after) > WELD_STEPS;
            (crosses && station < pair[1] - SPACING_STEPS).then_some(station)
        };
        stations.extend(stations.windows(2).filter_map(crossing).collect::<Vec<_>>());
        space_out(&mut stations);

        let (along, length) = (self.end - self.start, stations[stations.len() - 1]);
        let point = |&station: &f64| Point { z: self.height_at(station), ..self.start + along * (station / length) };
        let mut points: Vec<_> = stations.iter().map(point).collect();
        if self.is_reversed {
            points.reverse();
        }
        points
    }

    fn height_at(&self, station: f64) -> f64 {
        let place = self.samples.partition_point(|sample| sample.along_steps <= station);
        let before = self.samples[place - 1];
        self.samples.get(place).map_or(before.height, |after| {
            let fraction = (station - before.along_steps) / (after.along_steps - before.along_steps);
            before.height + (after.height - before.height) * fraction
        })
    }
}

fn space_out(stations: &mut Vec<f64>) {
    stations.lean_sort_by(f64::total_cmp);
    stations.dedup_by(|later, kept| *later - *kept < SPACING_STEPS);
}
