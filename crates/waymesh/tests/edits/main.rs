//! Changes to a finished mesh: obstacles, areas and wider agents.

mod areas;
mod obstacles;
mod refusals;
mod rounding;
mod scenes;
mod sequences;
#[path = "../support/mod.rs"]
mod support;
mod wider;
