//! Quake maps: their text, the shapes of their brushes, and which of those are solid.

#![cfg(all(feature = "formats", feature = "bake"))]

mod brushes;
mod maps;
mod rules;
#[path = "../support/mod.rs"]
mod support;
mod text;
