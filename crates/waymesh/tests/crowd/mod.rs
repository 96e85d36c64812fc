//! Crowds: walking, avoiding, planning, and what the game can tell them.

mod avoidance;
mod changes;
mod defaults;
mod destinations;
mod fuzz;
mod links;
mod motion;
mod orders;
mod planning;
mod scenes;
mod traffic;
mod walking;
