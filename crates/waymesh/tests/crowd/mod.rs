//! Crowds: walking, avoiding, planning, and what the game can tell them.

mod avoidance;
mod changes;
mod defaults;
mod destinations;
mod fuzz;
mod groups;
mod links;
mod motion;
mod orders;
mod pedestrians;
mod planning;
pub(crate) mod scenes;
mod traffic;
mod vehicles;
mod walking;
