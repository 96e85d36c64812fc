//! Times contenders against each other. They take turns, so that a slow spell of the machine falls on all of them.

use std::fmt::Display;
use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

const FEWEST_ROUNDS: usize = 3;
/// A quick race goes on for this long, so that its medians settle.
const SHORTEST_RACE: Duration = Duration::from_secs(4);

/// How long some work took, and what came of it.
pub struct Timed<T> {
    pub time: Duration,
    pub outcome: T,
}

impl<T> Timed<T> {
    pub fn milliseconds(&self) -> f64 {
        self.time.as_secs_f64() * 1e3
    }
}

/// One way of doing a race's work.
struct Contender<'a, T> {
    side: &'static str,
    variant: &'static str,
    run: Box<dyn FnMut() -> Result<Timed<T>> + 'a>,
    runs: Vec<Timed<T>>,
}

/// Contenders whose work is summed up as a `T`. A side may enter several variants, and is judged by its fastest.
pub struct Race<'a, T> {
    contenders: Vec<Contender<'a, T>>,
}

impl<'a, T> Race<'a, T> {
    pub fn new() -> Self {
        Self { contenders: Vec::new() }
    }

    /// Only `work` is timed: summing up its product, and freeing it, are not.
    pub fn enter<Product>(
        &mut self,
        side: &'static str,
        variant: &'static str,
        mut work: impl FnMut() -> Result<Product> + 'a,
        sum_up: impl Fn(&Product) -> T + 'a,
    ) {
        self.enter_timed(side, variant, move || {
            let start = Instant::now();
            let product = black_box(work()?);
            let time = start.elapsed();
            Ok(Timed { time, outcome: sum_up(&product) })
        });
    }

    /// For work of which only some parts count, and which therefore times itself.
    pub fn enter_timed(
        &mut self,
        side: &'static str,
        variant: &'static str,
        run: impl FnMut() -> Result<Timed<T>> + 'a,
    ) {
        self.contenders.push(Contender { side, variant, run: Box::new(run), runs: Vec::new() });
    }

    /// A contender that fails drops out. That is an error only for whoever asks for a side with no variant left.
    pub fn run(mut self) -> Standings<T> {
        let start = Instant::now();
        let mut rounds = 0;
        // An odd count has a middle run.
        while rounds < FEWEST_ROUNDS || start.elapsed() < SHORTEST_RACE || rounds % 2 == 0 {
            self.contenders.retain_mut(Contender::take_turn);
            rounds += 1;
        }
        Standings(self.contenders.into_iter().map(Contender::into_standing).collect())
    }
}

impl<T> Contender<'_, T> {
    /// Whether it is still in the race.
    fn take_turn(&mut self) -> bool {
        let run = (self.run)().map(|run| self.runs.push(run));
        run.inspect_err(|error| eprintln!("{} dropped out: {error:#}", with_variant(self.side, self.variant))).is_ok()
    }

    fn into_standing(mut self) -> Standing<T> {
        self.runs.sort_by_key(|run| run.time);
        let median = self.runs.swap_remove(self.runs.len() / 2);
        Standing { side: self.side, variant: self.variant, median }
    }
}

/// How one contender did.
pub struct Standing<T> {
    side: &'static str,
    variant: &'static str,
    pub median: Timed<T>,
}

impl<T> Standing<T> {
    /// Adds the variant's name, if it has one, to a description of its result.
    pub fn describe(&self, result: impl Display) -> String {
        with_variant(result, self.variant)
    }
}

fn with_variant(text: impl Display, variant: &str) -> String {
    if variant.is_empty() { text.to_string() } else { format!("{text} ({variant})") }
}

pub struct Standings<T>(Vec<Standing<T>>);

impl<T> Standings<T> {
    /// The fastest variant of a side.
    pub fn of(&self, side: &str) -> Result<&Standing<T>> {
        let variants = self.0.iter().filter(|standing| standing.side == side);
        variants.min_by_key(|standing| standing.median.time).with_context(|| format!("{side} did not finish"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn standing(variant: &'static str, seconds: [u64; 3]) -> Standing<()> {
        let runs = seconds.map(|seconds| Timed { time: Duration::from_secs(seconds), outcome: () }).into();
        Contender { side: "peer", variant, run: Box::new(|| unreachable!()), runs }.into_standing()
    }

    #[test]
    fn a_side_is_judged_by_its_variant_with_the_best_median() {
        let standings = Standings(vec![standing("erratic", [5, 1, 6]), standing("steady", [4, 2, 3])]);
        let best = standings.of("peer").unwrap();
        assert_eq!((best.variant, best.median.time.as_secs()), ("steady", 3));
    }
}
