//! Asking for paths: in one call, or with memory that the caller keeps from one query to the next.

use std::cell::RefCell;

use super::{NavMesh, Place};
use crate::error::Result;
use crate::path::{Path, PathFinder, PathStatus};

/// How a path is to be found.
#[derive(Clone, Debug, PartialEq)]
pub struct PathOptions {
    max_distance: f64,
    draping: bool,
}

impl Default for PathOptions {
    fn default() -> Self {
        Self { max_distance: f64::INFINITY, draping: true }
    }
}

impl PathOptions {
    /// How far an end may be from the surface, in three dimensions, before it is [off the mesh](PathStatus::OffMesh).
    /// Default: any distance.
    #[must_use]
    pub fn with_max_distance(self, max_distance: f64) -> Self {
        Self { max_distance, ..self }
    }

    /// Whether [`Path::points`] follows the surface between corners. Default: it does.
    #[must_use]
    pub fn with_draping(self, draping: bool) -> Self {
        Self { draping, ..self }
    }
}

/// The memory of a search. Keep one for each thread and write into the same [`Path`], and once both have grown to
/// fit, a query allocates nothing. It serves any mesh.
#[derive(Debug, Default)]
pub struct Search {
    finder: PathFinder,
}

impl Search {
    /// A search that has no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Writes the shortest path between two places into `path`, as [`NavMesh::path`] describes.
    ///
    /// # Errors
    /// As for [`NavMesh::path`], or if an option is out of range. The path is then left as it was.
    pub fn find(
        &mut self,
        mesh: &NavMesh,
        from: impl Into<Place>,
        to: impl Into<Place>,
        options: &PathOptions,
        path: &mut Path,
    ) -> Result<()> {
        let start = mesh.locate("start", from.into(), options.max_distance)?;
        let goal = mesh.locate("goal", to.into(), options.max_distance)?;
        match start.zip(goal) {
            Some(ends) => self.finder.find(&mesh.mesh, ends.into(), options.draping, path),
            None => path.reset(PathStatus::OffMesh),
        }
        Ok(())
    }
}

impl NavMesh {
    /// The shortest path between two places, measured from above. Each end snaps to the nearest surface.
    ///
    /// That there is no path is an answer, not an error: see [`Path::status`].
    ///
    /// # Errors
    /// If a coordinate is not a finite number, or a location is from another mesh.
    pub fn path(&self, from: impl Into<Place>, to: impl Into<Place>) -> Result<Path> {
        self.path_with(from, to, &PathOptions::default())
    }

    /// Like [`Self::path`], with options.
    ///
    /// # Errors
    /// As for [`Self::path`], or if an option is out of range.
    pub fn path_with(&self, from: impl Into<Place>, to: impl Into<Place>, options: &PathOptions) -> Result<Path> {
        thread_local!(static SEARCH: RefCell<Search> = RefCell::default());
        let (from, to, mut path) = (from.into(), to.into(), Path::new());
        SEARCH.with_borrow_mut(|search| search.find(self, from, to, options, &mut path))?;
        Ok(path)
    }
}
