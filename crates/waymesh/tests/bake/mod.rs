//! Both bakes: the rules that they must keep, their results against plain oracles, and what they refuse.

mod crates;
mod exact;
mod oracles;
mod properties;
mod refusals;
mod rules;
mod settings;
mod sides;
mod stages;
