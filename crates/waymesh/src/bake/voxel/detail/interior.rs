//! The points that a polygon needs inside it, by greedy insertion into a Delaunay triangulation (Garland and Heckbert,
//! "Fast polygonal approximation of terrains and height fields", 1995).

use std::collections::BinaryHeap;

use crate::bake::voxel::Regions;
use crate::geom::{HeightTriangulation, LatticePoint, PlanPoint, Triangle, TriangleNumber, turn};

/// A triangle's worst sample.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    miss_steps: u32,
    sample: LatticePoint,
    triangle: TriangleNumber,
    /// The triangle's corners then. If they have changed, so has its worst sample.
    corners: [LatticePoint; 3],
}

#[derive(Debug, Default)]
pub(super) struct Refiner {
    surface: HeightTriangulation,
    candidates: BinaryHeap<Candidate>,
}

impl Refiner {
    /// The triangles of the convex polygon with this rim.
    pub(super) fn refine(
        &mut self,
        regions: &Regions,
        region: u32,
        rim: &[LatticePoint],
    ) -> impl Iterator<Item = [LatticePoint; 3]> {
        let Self { surface, candidates } = self;
        surface.reset(rim);
        if regions.open.settings().detail_spacing_cells > 0 {
            let candidate = |(triangle, corners)| {
                let (miss_steps, sample) = worst_sample(regions, region, corners, rim)?;
                Some(Candidate { miss_steps, sample, triangle, corners })
            };
            candidates.extend(surface.triangles().filter_map(candidate));
            while let Some(worst) = candidates.pop() {
                if surface.triangle(worst.triangle) == worst.corners {
                    candidates.extend(surface.insert(worst.sample).filter_map(candidate));
                }
            }
        }
        surface.triangles().map(|(_, corners)| corners)
    }
}

/// The sample in a triangle that it misses by most, and by how many steps, if that is more than the detail error.
/// Samples are the middles of the region's cells, every so many each way.
fn worst_sample(
    regions: &Regions,
    region: u32,
    corners: [LatticePoint; 3],
    rim: &[LatticePoint],
) -> Option<(u32, LatticePoint)> {
    let (settings, corner_cell) = (regions.open.settings(), regions.open.grid.corner_cell);
    let (spacing, cell) = (settings.detail_spacing_cells, settings.cell_steps);
    let (first, pitch) =
        (i64::from(spacing / 2) * i64::from(cell) + i64::from(cell / 2), i64::from(spacing) * i64::from(cell));
    let samples_within = |axis: fn(&LatticePoint) -> i32| {
        let [a, b, c] = corners.each_ref().map(axis).map(i64::from);
        (a.min(b).min(c) - first + pitch - 1).div_euclid(pitch)..(a.max(b).max(c) - first).div_euclid(pitch) + 1
    };
    let [a, b, c] = corners.map(LatticePoint::plan);
    let normal = Triangle(corners.map(LatticePoint::to_point)).normal();
    let slopes = [-normal.x / normal.z, -normal.y / normal.z];
    let (mut limit, mut worst) = (settings.detail_error_steps, None);
    let columns = samples_within(|corner| corner.x);
    for row in samples_within(|corner| corner.y) {
        let place =
            |column: i64| (column, PlanPoint::new((first + column * pitch) as i32, (first + row * pitch) as i32));
        let is_inside =
            |&(_, point): &(i64, PlanPoint)| (turn(a, b, point) | turn(b, c, point) | turn(c, a, point)) >= 0;
        for (column, point) in columns.clone().map(place).skip_while(|sample| !is_inside(sample)).take_while(is_inside)
        {
            let cell_at = |sample: i64| spacing / 2 + sample as i32 * spacing;
            let Some(span) = regions.span_in(region, corner_cell + PlanPoint::new(cell_at(column), cell_at(row)))
            else {
                continue;
            };
            let (height, offset) = (regions.open.rooms[span as usize].middle(), point - a);
            let miss =
                (f64::from(height - corners[0].z) - slopes[0] * f64::from(offset.x) - slopes[1] * f64::from(offset.y))
                    .abs();
            if miss > limit && ![a, b, c].contains(&point) && is_clear_of(rim, point, cell / 2) {
                (limit, worst) = (miss, Some(point.at_height(height)));
            }
        }
    }
    worst.map(|sample| (limit as u32, sample))
}

/// A point too near the rim would make a sliver that stands on end.
fn is_clear_of(rim: &[LatticePoint], point: PlanPoint, clearance_steps: i32) -> bool {
    let edges = rim.iter().zip(rim.iter().cycle().skip(1)).map(|(from, to)| (from.plan(), to.plan()));
    edges.into_iter().all(|(from, to)| {
        let (inside, clearance) = (turn(from, to, point) as f64, f64::from(clearance_steps));
        inside * inside >= clearance * clearance * (to - from).dot(to - from) as f64
    })
}
