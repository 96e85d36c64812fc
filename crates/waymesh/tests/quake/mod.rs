//! Quake maps: their text, the shapes of their brushes, and which of those are solid.

mod brushes;
mod maps;
mod rules;
mod text;
