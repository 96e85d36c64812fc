//! Explanations, analyses and stages, on scenes whose answers are known.

#![cfg(all(feature = "bake", feature = "draw"))]

mod explaining;
mod features;
mod stages;
#[path = "../support/mod.rs"]
mod support;
mod warnings;
