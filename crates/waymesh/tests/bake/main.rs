//! The voxel bake: the rules that it must keep, its stages against plain oracles, and what it refuses.

mod oracles;
mod properties;
mod refusals;
mod rules;
mod settings;
mod stages;
#[path = "../support/mod.rs"]
mod support;
