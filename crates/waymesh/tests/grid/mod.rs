//! Paths on grids, and grids as meshes.

mod meshes;
mod oracle;
mod rules;
mod searches;
