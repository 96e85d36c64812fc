//! Crowds: walking, avoiding, planning, and what the game can tell them.

mod avoidance;
mod changes;
mod fuzz;
mod links;
mod orders;
mod scenes;
mod walking;
