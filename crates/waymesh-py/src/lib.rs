//! Waymesh for Python. The comments on classes and methods become their docstrings, and `_native.pyi` has their types.

mod arrays;
mod baker;
mod crowd;
mod edit;
mod errors;
mod grid;
mod level;
mod mesh;
mod path;
mod pickling;
mod settings;
mod shared;
mod waiting;

/// The compiled part of `waymesh`.
#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        baker::{Baker, TileJob},
        crowd::{Agent, Crowd},
        edit::{Edit, Volume},
        errors::{BakeWarning, Error},
        grid::Grid,
        level::Level,
        mesh::NavMesh,
        path::{Filter, Path},
    };
}
