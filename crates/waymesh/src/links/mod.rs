//! Links: ways between places that are not walks. They are kept by place, beside the mesh, so they outlive its tiles.

mod link;

pub use link::Link;
