#![doc = include_str!("../README.md")]

mod agent;
#[cfg(feature = "assets")]
mod asset;
mod baking;
mod convert;
mod edits;
mod geometry;
#[cfg(feature = "gizmos")]
mod gizmos;
#[cfg(feature = "meshes")]
mod meshes;
mod messages;
mod navigation;
mod plugin;
mod presence;
mod roll;
mod shape;
mod source;
mod walking;

pub use agent::{NavAgent, NavBody, NavDestination, NavPaused, NavState};
#[cfg(feature = "assets")]
pub use asset::NavMeshAsset;
pub use convert::to_vec3;
pub use edits::{NavArea, NavLink, NavObstacle};
pub use geometry::{GeometryPlugin, GeometrySource, NavGeometry};
#[cfg(feature = "gizmos")]
pub use gizmos::NavGizmos;
pub use messages::{Arrived, Blocked, LeftLink, MeshChanged, NavError, NoPath, Patrolled, QueuedAtLink, ReachedLink};
pub use navigation::Navigation;
pub use plugin::{WaymeshPlugin, WaymeshSystems};
pub use shape::NavShape;
pub use source::MeshSource;
pub use waymesh;
