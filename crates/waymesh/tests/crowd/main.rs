//! Crowds: walking, avoiding, planning, and what the game can tell them.

mod avoidance;
mod changes;
mod fuzz;
mod links;
mod orders;
mod scenes;
#[path = "../support/mod.rs"]
mod support;
mod walking;
