//! Walks round each region with the region on the left, and breaks the walk into chains.

use hashbrown::HashMap;

use super::simplify::Limits;
use super::{Chain, Neighbor, Piece, Ring};
use crate::bake::voxel::Regions;
use crate::bake::voxel::grid::{OFFSETS, WEST, left_of, opposite, right_of};
use crate::bake::voxel::regions::NO_REGION;
use crate::geom::PlanPoint;

/// The corner of a cell at which each of its sides starts.
const SIDE_STARTS: [PlanPoint; 4] =
    [PlanPoint::new(1, 0), PlanPoint::new(1, 1), PlanPoint::new(0, 1), PlanPoint::new(0, 0)];

/// A side of a span that is on its region's outline.
#[derive(Clone, Copy, PartialEq)]
struct Side {
    cell: PlanPoint,
    span: u32,
    side: usize,
}

impl Side {
    fn start(&self) -> PlanPoint {
        self.cell + SIDE_STARTS[self.side]
    }

    fn end(&self) -> PlanPoint {
        self.cell + SIDE_STARTS[left_of(self.side)]
    }
}

struct Tracer<'a> {
    regions: &'a Regions,
    chains: Vec<Chain>,
    /// Chains between two regions, by the span beyond their last side and that span's side.
    awaiting_neighbor: HashMap<(u32, usize), usize>,
}

pub(super) fn trace(regions: &Regions) -> (Vec<Chain>, Vec<Ring>) {
    let mut tracer = Tracer { regions, chains: Vec::new(), awaiting_neighbor: HashMap::new() };
    let (mut rings, mut sides) = (Vec::new(), Vec::new());
    let mut is_traced = vec![false; regions.labels.len()];
    // Every ring has a western side of some span in it.
    for &(cell, span) in &regions.borderland {
        let (region, first) = (regions.label_of(span), Side { cell, span, side: WEST });
        if region == NO_REGION || tracer.label_beyond(span, WEST) == region || is_traced[span as usize] {
            continue;
        }
        sides.clear();
        sides.extend(std::iter::successors(Some(first), |side| Some(tracer.after(side)).filter(|&next| next != first)));
        sides.iter().filter(|side| side.side == WEST).for_each(|side| is_traced[side.span as usize] = true);
        rings.push(Ring { region, pieces: tracer.break_into_chains(&mut sides) });
    }
    (tracer.chains, rings)
}

impl Tracer<'_> {
    #[inline]
    fn label_beyond(&self, span: u32, side: usize) -> u32 {
        self.regions.label_of(self.regions.open.link_of(span, side))
    }

    /// The next side of the ring: round the corner to the left if it can, else straight on, else to the right.
    fn after(&self, &Side { cell, span, side }: &Side) -> Side {
        let (open, region, ahead) = (&self.regions.open, self.regions.label_of(span), left_of(side));
        if self.label_beyond(span, ahead) != region {
            return Side { cell, span, side: ahead };
        }
        let (cell, span) = (cell + OFFSETS[ahead], open.link_of(span, ahead));
        if self.label_beyond(span, side) != region {
            return Side { cell, span, side };
        }
        Side { cell: cell + OFFSETS[side], span: open.link_of(span, side), side: right_of(side) }
    }

    fn neighbor(&self, &Side { cell, span, side }: &Side) -> Neighbor {
        match self.label_beyond(span, side) {
            NO_REGION if self.regions.open.is_frontier(cell, span as usize, side) => Neighbor::Frontier,
            NO_REGION => Neighbor::Wall,
            region => Neighbor::Region { region, span: self.regions.open.link_of(span, side) },
        }
    }

    /// Whether two sides in a row belong to one chain.
    fn continues(&self, side: &Side, next: &Side) -> bool {
        match (self.neighbor(side), self.neighbor(next)) {
            (Neighbor::Wall, Neighbor::Wall) => true,
            (Neighbor::Frontier, Neighbor::Frontier) => side.side == next.side,
            (Neighbor::Region { region, span }, Neighbor::Region { region: next_region, .. }) => {
                // Round an outer corner, the neighbour's own ring follows only if it has the cell across the corner.
                region == next_region && (side.span != next.span || self.label_beyond(span, next.side) == region)
            }
            _ => false,
        }
    }

    fn break_into_chains(&mut self, sides: &mut [Side]) -> Vec<Piece> {
        let count = sides.len();
        let first_break = (0..count).find(|&index| !self.continues(&sides[(index + count - 1) % count], &sides[index]));
        // A ring that is all one chain starts at a point that its neighbour's ring will choose too.
        sides.rotate_left(first_break.or_else(|| (0..count).min_by_key(|&index| sides[index].start())).unwrap_or(0));
        let chains: Vec<_> = sides.chunk_by(|side, next| self.continues(side, next)).collect();
        chains.into_iter().map(|sides| self.piece(sides)).collect()
    }

    fn piece(&mut self, sides: &[Side]) -> Piece {
        let (first, last) = (&sides[0], &sides[sides.len() - 1]);
        if let Some(chain) = self.awaiting_neighbor.remove(&(first.span, first.side)) {
            return Piece { chain, is_reversed: true };
        }
        let neighbor = self.neighbor(last);
        if let Neighbor::Region { span, .. } = neighbor {
            self.awaiting_neighbor.insert((span, opposite(last.side)), self.chains.len());
        }
        self.chains.push(Chain {
            region: self.regions.label_of(first.span),
            neighbor,
            points: sides.iter().map(Side::start).chain([last.end()]).collect(),
            spans: sides.iter().map(|side| side.span).collect(),
            kept: Vec::new(),
            limits: Limits::default(),
        });
        Piece { chain: self.chains.len() - 1, is_reversed: false }
    }
}
