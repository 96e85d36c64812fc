//! The open list of a search: a heap of entries that each fit one integer.
//!
//! An estimate is kept to single precision. Rounding is monotone, so an entry that ranks after a length is truly no
//! shorter than it; entries that merely swap places cost a little work and never the result.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A lower bound on a path's length, and the number of what it belongs to. Ties go to the later number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry(u64);

impl Entry {
    /// Ranks after every entry.
    pub(super) const LAST: Self = Self(u64::MAX);

    #[inline]
    pub(super) fn new(estimate: f64, item: u32) -> Self {
        Self(u64::from((estimate as f32).to_bits()) << 32 | u64::from(!item))
    }

    #[inline]
    pub(super) fn item(self) -> u32 {
        !(self.0 as u32)
    }

    #[inline]
    pub(super) fn estimate(self) -> f64 {
        f32::from_bits(self.estimate_bits()).into()
    }

    /// They sort as the estimate does.
    #[inline]
    pub(super) fn estimate_bits(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// Whether this entry's estimate is certainly above the length.
    #[inline]
    pub(super) fn exceeds(self, length: f64) -> bool {
        self > Self::new(length, 0)
    }
}

/// Calls `step`, which says how many steps it has taken, until the budget is spent or it says that the search has ended.
/// Returns whether it has.
#[inline]
pub(crate) fn spend(budget: &mut usize, mut step: impl FnMut() -> Option<usize>) -> bool {
    while *budget > 0 {
        let Some(steps) = step() else { return true };
        *budget = budget.saturating_sub(steps);
    }
    false
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Queue {
    heap: BinaryHeap<Reverse<Entry>>,
    /// The best of the entries pushed since the last pop. It is mostly the next one out, and then skips the heap.
    fresh: Option<Entry>,
}

impl Queue {
    pub(super) fn clear(&mut self) {
        self.heap.clear();
        self.fresh = None;
    }

    #[inline(always)]
    pub(super) fn push(&mut self, entry: Entry) {
        match self.fresh {
            None => self.fresh = Some(entry),
            Some(fresh) => {
                self.heap.push(Reverse(fresh.max(entry)));
                self.fresh = Some(fresh.min(entry));
            }
        }
    }

    /// The next entry out, or [`Entry::LAST`].
    #[inline]
    pub(super) fn peek(&self) -> Entry {
        self.fresh.unwrap_or(Entry::LAST).min(self.heap.peek().map_or(Entry::LAST, |best| best.0))
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Entry> {
        let Some(fresh) = self.fresh.take() else { return self.heap.pop().map(|Reverse(entry)| entry) };
        match self.heap.peek_mut() {
            Some(mut best) if best.0 < fresh => Some(std::mem::replace(&mut best.0, fresh)),
            _ => Some(fresh),
        }
    }
}
