//! Finds where the frontiers of neighbouring tiles meet.
//!
//! Two frontiers are joined over the stretch that they share in plan if their heights agree all along it. The result
//! depends on the two tiles alone, so the order in which tiles arrive does not matter.

use std::collections::BTreeMap;
use std::ops::Range;

use super::tile::{Beyond, Tile, TileKey};
use crate::geom::PlanPoint;

/// One of a tile's four borders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Side {
    West,
    South,
    East,
    North,
}

impl Side {
    pub(crate) const ALL: [Self; 4] = [Self::West, Self::South, Self::East, Self::North];

    /// The side that a frontier lies on, which has its tile on its left.
    pub(crate) fn of([start, end]: [PlanPoint; 2]) -> Self {
        match (start.x == end.x, start < end) {
            (true, false) => Self::West,
            (false, true) => Self::South,
            (true, true) => Self::East,
            (false, false) => Self::North,
        }
    }

    pub(super) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    pub(crate) fn beyond(self, key: TileKey) -> TileKey {
        let (east, north) = [(-1, 0), (0, -1), (1, 0), (0, 1)][self as usize];
        key.moved(east, north)
    }

    /// The axis that runs across it.
    fn axis(self) -> usize {
        self as usize & 1
    }
}

/// One tile's half of a seam: a stretch of border over which two stored edges are each other's twin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Cut {
    pub side: Side,
    pub stored_edge: u32,
    /// In steps along the border, which both tiles count alike.
    pub stretch: Range<i32>,
}

/// How a tile meets its neighbours.
#[derive(Clone, Debug, Default)]
pub(super) struct Seams {
    /// Whether the tile beyond each side is loaded.
    pub has_neighbour: [bool; 4],
    /// Side by side. Two neighbours list the seams between them in the same order.
    pub cuts: Vec<Cut>,
    /// The linked edge that each cut became.
    pub edges: Vec<u32>,
}

impl Seams {
    pub(super) fn on(&self, side: Side) -> Range<usize> {
        self.cuts.partition_point(|cut| cut.side < side)..self.cuts.partition_point(|cut| cut.side <= side)
    }
}

/// The heights along a tile's frontiers.
#[derive(Debug, Default)]
pub(super) struct Profiles {
    /// Each frontier's side, its stored edge, and its part of `points`. They are in the order of their sides and then
    /// of their points, so two tiles with the same border list it alike.
    frontiers: Vec<(Side, u32, Range<usize>)>,
    points: Vec<(i32, i64)>,
}

/// A frontier edge with its heights: the distance along the border and the height in the world, in steps.
#[derive(Clone, Copy)]
struct Profile<'a> {
    edge: u32,
    points: &'a [(i32, i64)],
}

/// Two frontiers that face each other, and the stretch over which they are joined.
type Pair<'a> = ([Profile<'a>; 2], Range<i32>);

impl Profile<'_> {
    fn stretch(self) -> Range<i32> {
        self.points[0].0..self.points[self.points.len() - 1].0
    }

    /// The least and the greatest.
    fn heights(self) -> [i64; 2] {
        self.points.iter().fold([i64::MAX, i64::MIN], |[low, high], point| [low.min(point.1), high.max(point.1)])
    }

    fn height_at(self, along: i32) -> f64 {
        let after = self.points.partition_point(|point| point.0 < along).clamp(1, self.points.len() - 1);
        let ((from, low), (to, high)) = (self.points[after - 1], self.points[after]);
        low as f64 + (high - low) as f64 * f64::from(along - from) / f64::from(to - from)
    }

    /// The greatest difference in height over a stretch that both profiles cover.
    fn mismatch(self, other: Self, stretch: &Range<i32>) -> f64 {
        let bends = self.points.iter().chain(other.points).map(|point| point.0.clamp(stretch.start, stretch.end));
        bends.map(|along| (self.height_at(along) - other.height_at(along)).abs()).fold(0.0, f64::max)
    }
}

impl Profiles {
    pub(super) fn of(tile: &Tile) -> Self {
        let mut profiles = Self { frontiers: Vec::with_capacity(16), points: Vec::with_capacity(48) };
        let mut points = Vec::with_capacity(32);
        for polygon in &tile.polygons {
            for edge in polygon.edges.clone().filter(|&edge| tile.edges[edge as usize].beyond == Beyond::Frontier) {
                let side = Side::of(tile.ends(polygon, edge));
                let (across, along) = (side.axis(), 1 - side.axis());
                let ends = [edge, polygon.edge_after(edge)].map(|edge| tile.start_of(edge).to_array());
                let stretch = ends[0][along].min(ends[1][along])..=ends[0][along].max(ends[1][along]);
                let triangles = &tile.triangles[polygon.triangles.start as usize..polygon.triangles.end as usize];
                let corners = triangles.as_flattened().iter().map(|&vertex| tile.vertices[vertex as usize].to_array());
                corners.chain(ends).for_each(|point| {
                    if point[across] == ends[0][across] && stretch.contains(&point[along]) {
                        points.push((point[along], tile.origin[2] + i64::from(point[2])));
                    }
                });
                points.sort_unstable();
                points.dedup_by_key(|point| point.0);
                let first = profiles.points.len();
                profiles.points.append(&mut points);
                profiles.frontiers.push((side, edge, first..profiles.points.len()));
            }
        }
        let Self { frontiers, points } = &mut profiles;
        frontiers.sort_unstable_by_key(|(side, edge, own)| (*side, &points[own.clone()], *edge));
        profiles
    }

    /// If so, a neighbour on that side has the same seams with both.
    pub(super) fn is_like(&self, other: &Self, side: Side) -> bool {
        self.on(side).map(|profile| profile.points).eq(other.on(side).map(|profile| profile.points))
    }

    /// This tile's form of a cut that another tile had, on a side where the two are alike.
    pub(super) fn carry_over(&self, cut: &Cut, from: &Self) -> Cut {
        let pair = from.on(cut.side).zip(self.on(cut.side)).find(|(old, _)| old.edge == cut.stored_edge);
        Cut { stored_edge: pair.map_or(cut.stored_edge, |(_, new)| new.edge), ..cut.clone() }
    }

    fn on(&self, side: Side) -> impl Iterator<Item = Profile<'_>> {
        let rest = &self.frontiers[self.frontiers.partition_point(|frontier| frontier.0 < side)..];
        let frontiers = rest.iter().take_while(move |frontier| frontier.0 == side);
        frontiers.map(|(_, edge, points)| Profile { edge: *edge, points: &self.points[points.clone()] })
    }

    /// Adds this tile's halves of its seams with the neighbour on one side.
    pub(super) fn cut(&self, side: Side, neighbour: &Self, reach_steps: f64, cuts: &mut Vec<Cut>) {
        // Both tiles must come to the same list, so it is always made from the west or the south.
        let is_first = side >= Side::East;
        let (first, second, border) =
            if is_first { (self, neighbour, side) } else { (neighbour, self, side.opposite()) };
        let own = |(pair, stretch): Pair| Cut { side, stored_edge: pair[usize::from(!is_first)].edge, stretch };
        cuts.extend(first.pairs(border, second, reach_steps).into_iter().map(own));
    }

    /// In the order of their stretches. It takes the closest matches first, and gives no stretch of an edge two twins.
    fn pairs<'a>(&'a self, side: Side, neighbour: &'a Self, reach_steps: f64) -> Vec<Pair<'a>> {
        let mut others: Vec<_> =
            neighbour.on(side.opposite()).enumerate().map(|(rank, b)| (b.heights(), rank, b)).collect();
        others.sort_unstable_by_key(|&(heights, rank, _)| (heights, rank));
        let tallest = others.iter().map(|&([low, high], ..)| high - low).max().unwrap_or(0) as f64;
        let mut candidates = Vec::new();
        for (own_rank, a) in self.on(side).enumerate() {
            let [low, high] = a.heights().map(|steps| steps as f64);
            let first = others.partition_point(|other| (other.0[0] as f64) < low - reach_steps - tallest);
            for &(_, rank, b) in others[first..].iter().take_while(|other| other.0[0] as f64 <= high + reach_steps) {
                let stretch = overlap(&a.stretch(), &b.stretch());
                if !stretch.is_empty() && a.mismatch(b, &stretch) <= reach_steps {
                    // The ends of a stretch may each lean toward a step, so its middle tells best which storey it is on.
                    let middle = stretch.start.midpoint(stretch.end);
                    candidates.push((
                        (a.height_at(middle) - b.height_at(middle)).abs(),
                        [own_rank, rank],
                        ([a, b], stretch),
                    ));
                }
            }
        }
        candidates.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        // For each side of each edge, where the stretches that have a twin end, by their starts.
        let (mut taken, mut ends) = (Vec::with_capacity(candidates.len()), BTreeMap::new());
        for (_, ranks, pair @ (_, Range { start, end })) in candidates {
            let is_free = |own: usize| {
                ends.range((own, ranks[own], i32::MIN)..(own, ranks[own], end))
                    .next_back()
                    .is_none_or(|(_, &other)| other <= start)
            };
            if is_free(0) && is_free(1) {
                ends.extend([0, 1].map(|own| ((own, ranks[own], start), end)));
                taken.push(pair);
            }
        }
        taken.sort_by_key(|(_, stretch)| stretch.start);
        taken
    }
}

fn overlap(a: &Range<i32>, b: &Range<i32>) -> Range<i32> {
    a.start.max(b.start)..a.end.min(b.end)
}

/// The least reach, in steps, that joins every frontier of some tiles to the nearest one that it faces.
#[cfg(feature = "formats")]
pub(crate) fn least_seam_reach(tiles: &[Tile]) -> i32 {
    let all: hashbrown::HashMap<_, _> = tiles.iter().map(|tile| (tile.key, Profiles::of(tile))).collect();
    let mut reach = 0.0_f64;
    for ((&key, own), side) in all.iter().flat_map(|tile| [(tile, Side::East), (tile, Side::North)]) {
        let Some(other) = all.get(&side.beyond(key)) else { continue };
        for ([near, far], stretch) in own.pairs(side, other, f64::INFINITY) {
            reach = reach.max(near.mismatch(far, &stretch));
        }
    }
    reach.ceil() as i32
}
