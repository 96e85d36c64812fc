#![doc = include_str!("../README.md")]

mod agent;
#[cfg(feature = "assets")]
mod asset;
mod baking;
mod bodies;
mod convert;
mod destination;
mod editors;
mod edits;
mod geometry;
mod given;
#[cfg(feature = "gizmos")]
mod gizmos;
mod group;
mod inquiry;
mod ledger;
#[cfg(feature = "meshes")]
mod meshes;
mod messages;
mod navigation;
mod objects;
mod orders;
mod plugin;
mod presence;
mod reflection;
mod roll;
mod roster;
mod sets;
mod settings;
mod shape;
mod sites;
mod source;
mod streaming;
mod surface;
mod walking;

pub use agent::{NavAgent, NavBody, NavHeightOffset, NavPaused, NavState, NavTurning};
#[cfg(feature = "assets")]
pub use asset::NavMeshAsset;
pub use convert::to_vec3;
pub use destination::{NavDestination, NavFacing, NavField, NavUrgent};
pub use editors::{NavArea, NavLink, NavObstacle};
pub use geometry::{GeometryPlugin, GeometrySource, NavGeometry};
#[cfg(feature = "gizmos")]
pub use gizmos::NavGizmos;
pub use group::{GroupMembers, InGroup, NavFormation, NavGroup};
pub use inquiry::{NavExplanation, NavInquiry, NavReport};
pub use messages::{Arrived, Blocked, LeftLink, MeshChanged, NavError, NoPath, Patrolled, QueuedAtLink, ReachedLink};
pub use navigation::Navigation;
pub use plugin::WaymeshPlugin;
pub use sets::WaymeshSystems;
pub use settings::{NavAvoidance, NavFilter, NavSettings};
pub use shape::NavShape;
pub use source::MeshSource;
pub use streaming::{NavAnchor, NavStreaming, SurfaceStreaming};
pub use surface::{NavSurface, OnSurface, SurfaceNavigation};
pub use waymesh;

/// The manual's examples run as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
