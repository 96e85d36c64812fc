//! Stage 3: the three filters, which correct what is ground from how spans stand to each other.

use super::grid::{left_of, right_of};
use super::heightfield::{Span, ceiling};
use super::{Heightfield, Settings, Surface};

impl Heightfield {
    /// Stage 3: runs those of the three filters that the baker has on, in the order in which they stand here.
    #[must_use]
    pub fn filter(mut self) -> Self {
        let settings = self.grid.settings;
        if settings.low_obstacle_filter {
            self = self.filter_low_obstacles();
        }
        if settings.ledge_filter {
            self = self.filter_ledges();
        }
        if settings.low_ceiling_filter {
            self = self.filter_low_ceilings();
        }
        self
    }

    /// Makes ground of a steep span that hangs within the climb over ground, such as a kerb's lip or a cable.
    #[must_use]
    pub fn filter_low_obstacles(mut self) -> Self {
        let climb = self.grid.settings.climb_steps;
        self.for_each_stack(|column| {
            // Downward, so that one low obstacle is no rung to the next.
            for upper in (1..column.len()).rev() {
                let (below, span) = (column[upper - 1], &mut column[upper]);
                if span.surface == Surface::Steep && below.is_ground() && span.top - below.top <= climb {
                    (span.surface, span.is_stepped_on) = (below.surface, true);
                }
            }
        });
        self
    }

    /// Takes away the ground beside a drop, also across a corner, since any part of such a cell may be air. Also takes
    /// away a steep thing that was stepped on, if it is half way up more than the climb.
    #[must_use]
    pub fn filter_ledges(mut self) -> Self {
        let (width, settings) = (self.grid.width, self.grid.settings);
        let mut ledges = Vec::new();
        // The outermost cells lack neighbours, and lie too far out in the margin to matter.
        for column in (1..self.grid.depth - 1).flat_map(|row| row * width + 1..(row + 1) * width - 1) {
            let range = self.range(column);
            let beside = [column + 1, column + width, column - 1, column - width];
            for index in range.clone().filter(|&index| self.spans[index].is_ground()) {
                let (span, roof) = (self.spans[index], ceiling(&self.spans[range.clone()], index - range.start));
                let (mut lowest, mut highest) = (span.top, span.top);
                for side in 0..4 {
                    match look(&span, roof, &self.spans[self.range(beside[side])], &settings) {
                        Way::Shut => {}
                        Way::Step(floor) => (lowest, highest) = (lowest.min(floor), highest.max(floor)),
                        Way::Drop => {
                            ledges.push(index);
                            for flank in [beside[left_of(side)], beside[right_of(side)]] {
                                ledges.extend(
                                    self.range(flank).filter(|&other| can_step(&span, &self.spans[other], &settings)),
                                );
                            }
                        }
                    }
                }
                if span.is_stepped_on && highest - lowest > settings.climb_steps + 2 * span.rise {
                    ledges.push(index);
                }
            }
        }
        ledges.into_iter().for_each(|index| take_away(&mut self.spans[index]));
        self
    }

    /// Takes away the ground that has less than the agent's height of room over it.
    #[must_use]
    pub fn filter_low_ceilings(mut self) -> Self {
        let height = self.grid.settings.height_steps;
        self.for_each_stack(|column| {
            for upper in 1..column.len() {
                if column[upper].bottom - column[upper - 1].top < height {
                    take_away(&mut column[upper - 1]);
                }
            }
        });
        self
    }

    /// Visits the columns that have more than one span.
    fn for_each_stack(&mut self, mut visit: impl FnMut(&mut [Span])) {
        for ends in self.starts.windows(2).filter(|ends| ends[1] - ends[0] > 1) {
            visit(&mut self.spans[ends[0] as usize..ends[1] as usize]);
        }
    }
}

fn take_away(span: &mut Span) {
    if span.is_ground() {
        span.surface = Surface::Steep;
    }
}

#[inline]
fn can_step(from: &Span, to: &Span, settings: &Settings) -> bool {
    (from.top - to.top).abs() <= settings.step_limit(from.rise, to.rise)
}

/// What an agent meets that walks from a span into the next column.
enum Way {
    Shut,
    /// The top of a span within reach.
    Step(i32),
    Drop,
}

#[inline]
fn look(span: &Span, roof: i32, column: &[Span], settings: &Settings) -> Way {
    // The agent's head must pass under the first span that reaches above it, so the one before that is its floor.
    let head = span.top + settings.height_steps;
    let overhead = column.iter().take_while(|other| other.bottom < head).count();
    let roof = roof.min(column.get(overhead).map_or(i32::MAX, |other| other.bottom));
    match overhead.checked_sub(1).map(|below| &column[below]) {
        _ if roof < head => Way::Shut,
        Some(floor) if can_step(span, floor, settings) && roof - floor.top >= settings.height_steps => {
            Way::Step(floor.top)
        }
        Some(floor) if floor.top > span.top => Way::Shut,
        _ => Way::Drop,
    }
}
