//! Paths: one, a batch, or one that is found over several frames.

use std::cell::RefCell;

use pyo3::prelude::*;
use waymesh::{PathOptions, Point};
use waymesh_binding::tables;

use super::NavMesh;
use crate::errors::{Error, OrRaise};
use crate::geometry::{Array, Pairs, Points, Position, Space, listed, reserved};
use crate::goal::{AnyGoal, AnyGoals, Parts};
use crate::path::Path;
use crate::settings::{self, Keywords};
use crate::shared::Locked;
use crate::waiting;

#[pymethods]
impl NavMesh {
    /// The shortest path from a point to a goal. Points snap to the nearest ground. That there is no path is no error.
    #[pyo3(signature = (start, goal, **options))]
    fn path(&self, py: Python<'_>, start: Position, goal: AnyGoal, options: Option<&Keywords>) -> PyResult<Path> {
        let (start, Parts(parts)) = (self.space.admit("start", start)?, self.space.admit("goal", goal)?);
        let (mesh, options) = (self.snapshot(), self.path_options(options)?);
        let found = py.detach(|| match parts.len() {
            1 => mesh.path_with(start, parts[0].clone(), &options),
            // A choice among goals is never partial, as a path to one of them may be.
            _ => match nearest(&mesh, start, &parts, &options)? {
                (Some(_), path) => Ok(path),
                (None, _) => mesh.path_with(start, parts[0].clone(), &options),
            },
        });
        found.or_raise().map(|inner| Path { inner, space: self.space })
    }

    /// The number of the goal that is cheapest to reach, or `None`, and the path to it. One search chooses among them all.
    #[pyo3(signature = (start, goals, **options))]
    fn path_to_nearest(
        &self,
        py: Python<'_>,
        start: Position,
        goals: AnyGoals,
        options: Option<&Keywords>,
    ) -> PyResult<(Option<usize>, Path)> {
        let (start, (parts, numbers)) = (self.space.admit("start", start)?, goals.parts(self.space)?);
        let (mesh, options) = (self.snapshot(), self.path_options(options)?);
        let (part, inner) = py.detach(|| nearest(&mesh, start, &parts, &options)).or_raise()?;
        Ok((part.map(|part| numbers[part]), Path { inner, space: self.space }))
    }

    /// A path for each start and goal, on all threads. Either side may be a single point.
    #[pyo3(signature = (starts, goals, **options))]
    fn paths(&self, py: Python<'_>, starts: Points, goals: Points, options: Option<&Keywords>) -> PyResult<Vec<Path>> {
        let (space, options) = (self.space, self.path_options(options)?);
        self.for_paths(py, &Pairs::new(space, starts, goals)?, &options, |inner| Path { inner, space })
    }

    /// Like `paths`, but only their lengths as seen from above, with `inf` where the goal is not reached.
    #[pyo3(signature = (starts, goals, **options))]
    fn distances<'py>(
        &self,
        py: Python<'py>,
        starts: Points,
        goals: Points,
        options: Option<&Keywords>,
    ) -> PyResult<Array<'py>> {
        let pairs = Pairs::new(self.space, starts, goals)?;
        Ok(listed(py, self.measure(py, &pairs, options, waymesh::Path::plan_length)?))
    }

    /// Like `distances`, but what the paths cost, with the filter's costs and those of links.
    #[pyo3(signature = (starts, goals, **options))]
    fn costs<'py>(
        &self,
        py: Python<'py>,
        starts: Points,
        goals: Points,
        options: Option<&Keywords>,
    ) -> PyResult<Array<'py>> {
        Ok(listed(py, self.measure(py, &Pairs::new(self.space, starts, goals)?, options, waymesh::Path::cost)?))
    }
}

impl NavMesh {
    pub(super) fn path_options(&self, keywords: Option<&Keywords>) -> PyResult<PathOptions> {
        settings::apply(&tables::PATH, PathOptions::default(), keywords, self.space)
    }

    /// One measure of each pair's path, or infinity.
    pub(super) fn measure(
        &self,
        py: Python<'_>,
        pairs: &Pairs,
        options: Option<&Keywords>,
        measure: fn(&waymesh::Path) -> f64,
    ) -> PyResult<Vec<f64>> {
        let options = self.path_options(options)?.with_draping(false);
        self.for_paths(py, pairs, &options, |path| if path.is_complete() { measure(&path) } else { f64::INFINITY })
    }

    /// What is kept of each pair's path. The paths of a piece are found on all threads.
    fn for_paths<R: Send>(
        &self,
        py: Python<'_>,
        pairs: &Pairs,
        options: &PathOptions,
        keep: impl Fn(waymesh::Path) -> R + Sync,
    ) -> PyResult<Vec<R>> {
        let (mesh, mut kept) = (self.snapshot(), reserved(pairs.count, 1)?);
        waiting::in_pieces(py, pairs.count, |piece| {
            let ends: Vec<_> = piece.map(|number| pairs.get(number)).collect();
            mesh.paths(&ends, options).map(|paths| kept.extend(paths.into_iter().map(&keep)))
        })?;
        Ok(kept)
    }
}

fn nearest(
    mesh: &waymesh::NavMesh,
    start: Point,
    goals: &[waymesh::Goal],
    options: &PathOptions,
) -> waymesh::Result<(Option<usize>, waymesh::Path)> {
    thread_local!(static SEARCH: RefCell<waymesh::Search> = RefCell::default());
    let mut path = waymesh::Path::new();
    let reached = SEARCH.with_borrow_mut(|search| search.find_nearest(mesh, start, goals, options, &mut path))?;
    Ok((reached, path))
}

/// A search that is spread over frames. It keeps the mesh as it is now, and finds the path that `NavMesh.path` would.
#[pyclass(module = "waymesh", frozen)]
pub(crate) struct Search {
    /// With the path that it writes when it ends.
    inner: Locked<(waymesh::Search, waymesh::Path)>,
    space: Space,
}

#[pymethods]
impl Search {
    #[new]
    #[pyo3(signature = (mesh, start, goal, **options))]
    fn new(mesh: &NavMesh, start: Position, goal: AnyGoal, options: Option<&Keywords>) -> PyResult<Self> {
        let (start, Parts(parts)) = (mesh.space.admit("start", start)?, mesh.space.admit("goal", goal)?);
        let several =
            |_| Error::new_err("this search takes a goal of one part; for several, spread a `Field` over frames");
        let ([goal], mut search) = (<[_; 1]>::try_from(parts).map_err(several)?, waymesh::Search::new());
        search.begin(&mesh.snapshot(), start, goal, &mesh.path_options(options)?).or_raise()?;
        Ok(Self { inner: Locked::new((search, waymesh::Path::new())), space: mesh.space })
    }

    /// Carries it on for about so many steps, each of about 0.1 µs. Gives the path once it has ended, and until then `None`.
    fn advance(&self, py: Python<'_>, steps: usize) -> PyResult<Option<Path>> {
        let has_ended = waiting::in_steps(py, steps, |steps| {
            let (search, path) = &mut *self.inner.lock_detached();
            search.advance(steps, path)
        })?;
        Ok(has_ended.then(|| Path { inner: self.inner.lock(py).1.clone(), space: self.space }))
    }
}
