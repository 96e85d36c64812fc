//! Stage 5: erosion by the true distance between squares, so that no part of a cell that stays is within the radius
//! of a wall or a drop.
//!
//! That distance is the one between the middles of the cell and of the nearest cell that touches the rim. It is found
//! one axis at a time, and only along links, so another storey's walls never count.

use super::OpenSpans;
use super::grid::{EAST, NORTH, SOUTH, WEST, left_of, right_of};

impl OpenSpans {
    /// Stage 5: makes the spans within the agent's radius of a wall or a drop unwalkable.
    #[must_use]
    pub fn erode(mut self) -> Self {
        // A disc round a rim cell, as the number of cells that it covers northward, for how much is left of it eastward.
        let radius = self.grid.settings.radius_cells;
        let cells = radius.ceil() as u16;
        let covered = |east: u16| (0..cells).take_while(|&north| is_within([east, north], radius)).count() as u16;
        let disc: Vec<_> = (0..=cells).rev().map(covered).collect();

        let mut reach = vec![0; self.links.len()];
        for (span, links) in self.links.iter().enumerate().filter(|&(span, _)| self.areas[span].is_some()) {
            for side in (0..4).filter(|&side| !self.is_walkable(links[side])) {
                for touching in [span as u32, links[left_of(side)], links[right_of(side)]] {
                    reach.get_mut(touching as usize).into_iter().for_each(|reach| *reach = cells);
                }
            }
        }
        self.spread(&mut reach, [WEST, EAST]);
        reach.iter_mut().for_each(|reach| *reach = disc[usize::from(*reach)]);
        self.spread(&mut reach, [SOUTH, NORTH]);
        for (area, reach) in self.areas.iter_mut().zip(reach) {
            *area = area.filter(|_| reach == 0);
        }
        self
    }

    /// Lets each span's reach run both ways along one axis, losing one for each cell.
    fn spread(&self, reach: &mut [u16], [earlier, later]: [usize; 2]) {
        let mut take = |span: usize, from: u32| {
            let passed_on = reach.get(from as usize).map_or(0, |reach| reach.saturating_sub(1));
            if passed_on > reach[span] {
                reach[span] = passed_on;
            }
        };
        self.links.iter().enumerate().for_each(|(span, links)| take(span, links[earlier]));
        self.links.iter().enumerate().rev().for_each(|(span, links)| take(span, links[later]));
    }
}

fn is_within(offset: [u16; 2], radius: f64) -> bool {
    let [east, north] = offset.map(f64::from);
    east * east + north * north < radius * radius
}
