//! An open list for searches that queue far more than they take out (after Dial, "Algorithm 360", CACM 1969).
//!
//! Estimates that agree in their leading bits share a bucket, and leave it in the order in which they came. So the order is
//! only nearly right, and a search must take a node again when it finds a cheaper way there. Each entry comes out with
//! the least estimate that its bucket can hold, so a search that goes on until that is too high has missed nothing.

use super::any_angle::NONE;
use super::queue::Entry;

/// The bits of an estimate that do not count. What is left tells apart one part in about 4,000.
const IGNORED_BITS: u32 = 11;

/// The buckets at hand reach to estimates that are a quarter to a half higher than the first.
const BUCKETS: u32 = 2048;

/// A node that has been taken counts as having this fraction of its cost, so only a way that gains more than the order can
/// lose takes it again. Along a road there are countless ways of nearly one cost.
pub(super) const TAKEN_FRACTION: f64 = 1.0 - 1.0 / 4096.0;

#[derive(Clone, Copy, Debug)]
struct Cell {
    item: u32,
    next: u32,
}

#[derive(Debug, Default)]
pub(super) struct Buckets {
    /// Linked lists. The first cells are their heads, and hold no item.
    cells: Vec<Cell>,
    /// The last cell of each list.
    lasts: Vec<u32>,
    /// The key of the first bucket, which also holds all that is lower.
    first_key: u32,
    /// Those before this bucket are empty.
    current: u32,
    /// What is beyond the last bucket, in the order in which it came.
    later: Vec<Entry>,
}

fn key_of(entry: Entry) -> u32 {
    entry.estimate_bits() >> IGNORED_BITS
}

impl Buckets {
    /// It must be called before any other use.
    pub(super) fn clear(&mut self) {
        self.cells.clear();
        self.cells.resize(BUCKETS as usize, Cell { item: NONE, next: NONE });
        self.lasts.clear();
        self.lasts.extend(0..BUCKETS);
        self.later.clear();
        (self.first_key, self.current) = (0, BUCKETS);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, entry: Entry) {
        let bucket = key_of(entry).saturating_sub(self.first_key);
        let Some(last) = self.lasts.get_mut(bucket as usize) else { return self.later.push(entry) };
        let cell = self.cells.len() as u32;
        self.cells[std::mem::replace(last, cell) as usize].next = cell;
        self.cells.push(Cell { item: entry.item(), next: NONE });
        self.current = self.current.min(bucket);
    }

    /// The next item out with a bound on all that are left, or [`Entry::LAST`].
    #[inline(always)]
    pub(super) fn peek(&mut self) -> Entry {
        loop {
            if self.current == BUCKETS && !self.move_on() {
                return Entry::LAST;
            }
            if let Some(cell) = self.cells.get(self.cells[self.current as usize].next as usize) {
                let key = if self.current == 0 { 0 } else { self.first_key + self.current };
                return Entry::new(f32::from_bits(key << IGNORED_BITS).into(), cell.item);
            }
            self.current += 1;
        }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Entry> {
        let entry = Some(self.peek()).filter(|&entry| entry != Entry::LAST)?;
        let (bucket, last) = (self.current as usize, &mut self.lasts[self.current as usize]);
        let second = self.cells[self.cells[bucket].next as usize].next;
        self.cells[bucket].next = second;
        *last = if second == NONE { self.current } else { *last };
        Some(entry)
    }

    /// Begins the empty buckets anew at the least of the later entries. Returns whether there is one.
    #[cold]
    fn move_on(&mut self) -> bool {
        let Some(&least) = self.later.iter().min() else { return false };
        // The first bucket bounds nothing, so it is left for what may yet come lower.
        self.first_key = key_of(least).saturating_sub(1);
        self.cells.truncate(BUCKETS as usize);
        let count = self.later.len();
        (0..count).for_each(|place| self.push(self.later[place]));
        self.later.drain(..count);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_item_comes_out_once_with_a_close_bound_on_all_that_are_left() {
        let mut buckets = Buckets::default();
        for seed in 0..200 {
            let mut random = fastrand::Rng::with_seed(seed);
            let (mut left, mut least_out) = (Vec::<Entry>::new(), 0.0);
            let spread = [1e-4, 0.1, 3.0, 1e28][seed as usize % 4];
            buckets.clear();
            for item in 0..600 {
                if item < 300 && random.u8(..3) > 0 {
                    let estimate = if random.u8(..50) == 0 { 0.0 } else { 100.0 * (1.0 + spread * random.f64()) };
                    left.push(Entry::new(estimate, item));
                    buckets.push(Entry::new(estimate, item));
                } else if let Some(out) = buckets.pop() {
                    assert!(left.iter().all(|entry| out.estimate() <= entry.estimate()), "{seed}");
                    let own = left.swap_remove(left.iter().position(|own| own.item() == out.item()).unwrap());
                    // What comes in below those that have left is only sure to be next.
                    least_out = f64::max(least_out, out.estimate());
                    assert!(own.estimate() <= 1.001 * least_out, "{seed}");
                }
            }
            assert!(left.is_empty() && buckets.peek() == Entry::LAST, "{seed}");
        }
    }
}
