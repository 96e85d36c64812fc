//! The bakes: the rules that they must keep, their results against plain oracles, and what they refuse.

mod crates;
mod enclosures;
mod exact;
mod footing;
mod hybrid;
mod oracles;
mod properties;
mod refusals;
mod rules;
mod settings;
mod sides;
mod stages;
