//! The shares of a bake, and the check that some of them are the whole of one.

use std::fmt;

use super::Source;
use crate::error::{Error, Result};
use crate::sort::LeanSort;

/// How many missing shares an error lists.
const MOST_LISTED: usize = 8;

/// Every `count`th of a level's tiles. Dealing them out in turn gives each share some of every part of the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Share {
    /// From 1 to `count`.
    pub number: u32,
    pub count: u32,
    /// A hash of the level.
    pub level: u64,
}

impl Share {
    /// Job queues count from 0 or from 1, so 0 stands for the last share.
    pub(crate) fn new(number: u32, count: u32, level: u64) -> Result<Self> {
        if count == 0 || number > count {
            let allowed = "I/N, where N is 1 or more and I is at most N";
            return Err(Error::setting("shard", format_args!("{number}/{count}"), allowed));
        }
        Ok(Self { number: if number == 0 { count } else { number }, count, level })
    }

    /// Whether it has the tile of this rank among the level's.
    #[cfg(feature = "bake")]
    pub(crate) fn holds(&self, rank: usize) -> bool {
        rank % self.count as usize + 1 == self.number as usize
    }
}

impl fmt::Display for Share {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.number, self.count)
    }
}

/// Refuses shares that are not those of one bake, each once.
pub(crate) fn check_shares(shares: &[(Share, Source)]) -> Result<()> {
    let Some((first, source)) = shares.first() else { return Err(Error::mismatch("there are no shares to merge")) };
    for (share, other) in shares {
        let difference = source.difference(other).or((share.level != first.level).then_some("another level"));
        if let Some(what) = difference.or((share.count != first.count).then_some("another number of shares")) {
            return Err(Error::mismatch(format!(
                "share {share} is from another bake than share {first}: it has {what}; bake all shares alike"
            )));
        }
    }
    let mut numbers: Vec<_> = shares.iter().map(|(share, _)| share.number).collect();
    numbers.lean_sort_unstable();
    let name = |number: u32| Share { number, ..*first }.to_string();
    if let Some(pair) = numbers.windows(2).find(|pair| pair[0] == pair[1]) {
        return Err(Error::mismatch(format!("share {} is there twice; give each share once", name(pair[0]))));
    }
    let missing = (1..=first.count).filter(|number| numbers.binary_search(number).is_err());
    let listed = missing.take(MOST_LISTED).map(name).collect::<Vec<_>>().join(", ");
    let problem = match first.count as usize - numbers.len() {
        0 => return Ok(()),
        1 => format!("share {listed} is missing"),
        2..=MOST_LISTED => format!("shares {listed} are missing"),
        count => format!("shares {listed} and {} more are missing", count - MOST_LISTED),
    };
    Err(Error::mismatch(format!("{problem}; merge all {} at once", first.count)))
}
