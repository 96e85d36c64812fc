//! Quake maps: their text, the shapes of their brushes, and which of those are solid.

mod brushes;
mod games;
mod maps;
mod patches;
mod rules;
mod text;
