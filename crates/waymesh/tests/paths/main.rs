//! Paths: that they are the shortest, that they lie on the surface, and what becomes of their ends.

mod draping;
mod ends;
mod oracle;
mod shortest;
#[path = "../support/mod.rs"]
mod support;
