//! Stage 3: the three filters, which correct what is ground from how spans stand to each other.

use super::grid::{left_of, right_of};
use super::heightfield::{OPEN_SKY, Span};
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
        // Downward, so that one low obstacle is no rung to the next.
        for upper in (1..self.spans.len()).rev() {
            let [below, span] = &mut self.spans[upper - 1..=upper] else { continue };
            if below.ceiling != OPEN_SKY
                && span.top - below.top <= climb
                && span.surface == Surface::Steep
                && below.is_ground()
            {
                (span.surface, span.is_stepped_on) = (below.surface, true);
            }
        }
        self
    }

    /// Takes away the ground beside a drop, also across a corner, since any part of such a cell may be air. Also takes
    /// away a steep thing that was stepped on, if it is half way up more than the climb.
    #[must_use]
    pub fn filter_ledges(mut self) -> Self {
        let ([width, depth], Settings { climb_steps: climb, height_steps: height, .. }) =
            (self.grid.size(), self.grid.settings);
        let (mut ledges, spans) = (Vec::new(), &self.spans[..]);
        // The outermost cells lack neighbours, and lie too far out in the margin to matter.
        for row in 1..depth - 1 {
            let starts = |row: usize| self.starts[row * width..=(row + 1) * width].windows(4);
            for (((south, middle), north), column) in
                starts(row - 1).zip(starts(row)).zip(starts(row + 1)).zip(row * width + 1..)
            {
                let beside =
                    [[middle[2], middle[3]], [north[1], north[2]], [middle[0], middle[1]], [south[1], south[2]]];
                for index in middle[1]..middle[2] {
                    let span = &spans[index as usize];
                    // Mostly the ground goes on in the span that has the same place in the next column.
                    let goes_on = |[start, end]: [u32; 2]| {
                        let other = start + (index - middle[1]);
                        other < end && (spans[other as usize].top - span.top).abs() <= climb
                    };
                    let can_stand = span.is_ground() && span.headroom() >= height;
                    if can_stand && (span.is_stepped_on || !beside.into_iter().all(goes_on)) {
                        self.find_ledges(column, index as usize, &mut ledges);
                    }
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
        self.spans.iter_mut().filter(|span| span.headroom() < height).for_each(take_away);
        self
    }

    /// Adds a span if it is a ledge, and then also those that have the same drop across a corner.
    fn find_ledges(&self, column: usize, index: usize, ledges: &mut Vec<usize>) {
        let (width, settings, span) = (self.grid.width, &self.grid.settings, &self.spans[index]);
        let beside = [column + 1, column + width, column - 1, column - width].map(|column| self.range(column));
        let (mut lowest, mut highest) = (span.top, span.top);
        for side in 0..4 {
            match look(span, &self.spans[beside[side].clone()], settings) {
                Way::Shut => {}
                Way::Step(floor) => (lowest, highest) = (lowest.min(floor), highest.max(floor)),
                Way::Drop => {
                    let flanks = beside[left_of(side)].clone().chain(beside[right_of(side)].clone());
                    ledges.extend(flanks.filter(|&other| can_step(span, &self.spans[other], settings)));
                    ledges.push(index);
                }
            }
        }
        if span.is_stepped_on && highest - lowest > settings.climb_steps + 2 * span.rise {
            ledges.push(index);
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
    settings.can_step(from.top - to.top, [from.rise, to.rise])
}

/// What an agent meets that walks from a span into the next column.
enum Way {
    Shut,
    /// The top of a span within reach.
    Step(i32),
    Drop,
}

#[inline]
fn look(span: &Span, column: &[Span], settings: &Settings) -> Way {
    // The agent's head must pass under the first span that reaches above it, so the one before that is its floor.
    let head = span.top + settings.height_steps;
    let overhead = column.iter().take_while(|other| other.bottom < head).count();
    let roof = span.ceiling.min(column.get(overhead).map_or(OPEN_SKY, |other| other.bottom));
    match overhead.checked_sub(1).map(|below| &column[below]) {
        Some(floor) if can_step(span, floor, settings) && roof - floor.top >= settings.height_steps => {
            Way::Step(floor.top)
        }
        Some(floor) if floor.top > span.top => Way::Shut,
        _ => Way::Drop,
    }
}
