//! The other libraries, each driven through its public API as a careful user would drive it.

pub mod detour;
pub mod detour_army;
pub mod detour_crowd;
pub mod detour_spatial;
pub mod jupedsim;
pub mod landmass;
pub mod pathfinding;
pub mod polyanya;
pub mod program;
pub mod pygeodesic;
pub mod recast;
pub mod rerecast;
mod settings;
pub mod tile_cache;
pub mod tiling;
