//! Shortest paths over surfaces and meshes, against closed forms and plain searches.

mod meshes;
mod oracles;
mod scenes;
mod shortest;
mod slivers;
