//! 2D meshes from outlines and from tilemaps.

mod oracle;
mod outlines;
mod tilemaps;
mod uses;
