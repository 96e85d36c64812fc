//! Half-edge surfaces and their repairs.

mod asking;
#[path = "../support/mod.rs"]
mod support;
