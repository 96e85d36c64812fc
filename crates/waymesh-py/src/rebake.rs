//! Baking tile by tile: as jobs for other processes, and again after a change.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use waymesh::Transform;

use crate::baker::Baker;
use crate::errors::{Error, OrRaise};
use crate::geometry::Matrix;
use crate::level::Level;
use crate::mesh::NavMesh;
use crate::pickling::{Reduced, by_bytes};
use crate::records::{self, Key, Record};
use crate::shared::Locked;
use crate::waiting;

/// A copy of a level, sorted into a baker's tiles. After a change it bakes just the tiles that are affected, to the same
/// bytes as a whole bake. Every tile starts as up to date.
#[pyclass(module = "waymesh", frozen)]
pub(crate) struct TiledLevel {
    inner: Locked<waymesh::TiledLevel>,
    baker: Py<Baker>,
}

#[pymethods]
impl TiledLevel {
    #[new]
    fn new(py: Python<'_>, level: &Level, baker: &Baker) -> PyResult<Self> {
        let level = level.0.snapshot();
        let baker = baker.advised(py, &level)?;
        let settings = baker.inner(py)?;
        let inner = waiting::apart(py, move || waymesh::TiledLevel::new(&level, &settings))?;
        Ok(Self { inner: Locked::new(inner), baker: Py::new(py, baker)? })
    }

    /// Adds all of another level, with its names.
    fn add(&self, py: Python<'_>, level: &Level) -> PyResult<()> {
        let level = level.0.snapshot();
        self.change(py, |tiled| tiled.add_level(&level))
    }

    /// Removes everything of a name.
    fn remove(&self, py: Python<'_>, name: &str) -> PyResult<()> {
        self.change(py, |tiled| tiled.remove(name))
    }

    /// Moves everything of a name by an offset.
    fn shift(&self, py: Python<'_>, name: &str, offset: [f64; 3]) -> PyResult<()> {
        self.transform(py, name, Matrix(Transform::from_translation(offset)))
    }

    /// Moves everything of a name by a 4 by 4 matrix, whose last column is the translation.
    fn transform(&self, py: Python<'_>, name: &str, matrix: Matrix) -> PyResult<()> {
        self.change(py, |tiled| tiled.transform(name, matrix.0))
    }

    /// The names that have triangles.
    #[getter]
    fn names(&self, py: Python<'_>) -> Vec<String> {
        self.inner.lock(py).names().map(str::to_owned).collect()
    }

    /// The tiles that may have ground.
    #[getter]
    fn tiles<'py>(&self, py: Python<'py>) -> PyResult<Vec<Record<'py>>> {
        let keys = self.inner.lock(py).tiles().collect();
        records::tiles(py, keys)
    }

    /// The tiles that have changed since the last rebake that was applied.
    #[getter]
    fn outdated_tiles<'py>(&self, py: Python<'py>) -> PyResult<Vec<Record<'py>>> {
        let keys = self.inner.lock(py).outdated_tiles().collect();
        records::tiles(py, keys)
    }

    /// The job that bakes one tile of the level as it is now.
    fn job(&self, py: Python<'_>, key: Key) -> TileJob {
        let job = py.detach(|| self.inner.lock_detached().job(records::tile_key(key)));
        TileJob { inner: Arc::new(job), baker: self.baker.clone_ref(py) }
    }

    /// A mesh in which every tile of the level is unloaded.
    fn unloaded_mesh(&self, py: Python<'_>) -> NavMesh {
        self.inner.lock(py).unloaded_mesh().into()
    }

    /// Bakes the outdated tiles and puts them into a mesh, which keeps its edits.
    fn update(&self, py: Python<'_>, mesh: &NavMesh) -> PyResult<()> {
        self.apply(py, &self.rebake(py).run(py)?, mesh).map(drop)
    }

    /// The work of baking the outdated tiles, which any thread can run while the level goes on changing.
    fn rebake(&self, py: Python<'_>) -> Rebake {
        Rebake(Locked::new(Some(py.detach(|| self.inner.lock_detached().rebake()))))
    }

    /// Puts a rebake's tiles into a mesh. One that is older than another that was applied does nothing, and gives `False`.
    fn apply(&self, py: Python<'_>, rebaked: &Rebaked, mesh: &NavMesh) -> PyResult<bool> {
        let mut tiled = self.inner.lock(py);
        mesh.inner.change(|mesh| tiled.apply(&rebaked.0, mesh))
    }
}

impl TiledLevel {
    fn change(
        &self,
        py: Python<'_>,
        change: impl FnOnce(&mut waymesh::TiledLevel) -> waymesh::Result<()> + Send,
    ) -> PyResult<()> {
        py.detach(|| change(&mut self.inner.lock_detached())).or_raise()
    }
}

#[pymethods]
impl Baker {
    /// A mesh whose tiles are all unloaded, and a job for each of them. `bake_on` uses this.
    fn split(&self, py: Python<'_>, level: &Level) -> PyResult<(NavMesh, Vec<TileJob>)> {
        let tiled = TiledLevel::new(py, level, self)?;
        let keys: Vec<_> = tiled.inner.lock(py).tiles().collect();
        let jobs = keys.iter().map(|key| py.check_signals().map(|()| tiled.job(py, [key.east, key.north])));
        Ok((tiled.unloaded_mesh(py), jobs.collect::<PyResult<_>>()?))
    }
}

/// The baking that brings a mesh up to date with a `TiledLevel`, as that was when this was made.
#[pyclass(module = "waymesh", frozen)]
pub(crate) struct Rebake(Locked<Option<waymesh::Rebake>>);

#[pymethods]
impl Rebake {
    /// Bakes the tiles, with the interpreter's lock released. It can be run once.
    fn run(&self, py: Python<'_>) -> PyResult<Rebaked> {
        let rebake = self.0.lock(py).take().ok_or_else(|| Error::new_err("this rebake has been run already"))?;
        waiting::apart(py, || rebake.run()).map(Rebaked)
    }
}

/// The result of a `Rebake`, for `TiledLevel.apply`.
#[pyclass(module = "waymesh", frozen)]
pub(crate) struct Rebaked(waymesh::Rebaked);

#[pymethods]
impl Rebaked {
    /// The bytes that `NavMesh.load_tiles` takes, by each tile's key.
    #[getter]
    fn tiles<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let tiles = PyDict::new(py);
        self.0.tiles().try_for_each(|(key, bytes)| tiles.set_item(records::tile(py, key)?, bytes))?;
        Ok(tiles)
    }
}

/// All that it takes to bake one tile: the settings, and just the triangles near it. It pickles.
#[pyclass(module = "waymesh", frozen)]
pub(crate) struct TileJob {
    inner: Arc<waymesh::TileJob>,
    baker: Py<Baker>,
}

#[pymethods]
impl TileJob {
    /// Bakes the tile, to the bytes that `NavMesh.load_tiles` takes.
    fn bake(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let job = Arc::clone(&self.inner);
        waiting::apart(py, move || job.bake())
    }

    /// The tile that it bakes.
    #[getter]
    fn key<'py>(&self, py: Python<'py>) -> PyResult<Record<'py>> {
        records::tile(py, self.inner.key())
    }

    /// How many triangles it carries.
    #[getter]
    fn triangle_count(&self) -> usize {
        self.inner.triangle_count()
    }

    /// Makes a job again from what pickling keeps of it.
    #[staticmethod]
    fn from_bytes(py: Python<'_>, data: &[u8], baker: Py<Baker>) -> PyResult<Self> {
        Ok(Self { inner: waymesh::TileJob::from_bytes(data, &baker.get().inner(py)?).or_raise()?.into(), baker })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Vec<u8>, Py<Baker>)> {
        by_bytes::<Self, _>(py, (self.inner.to_bytes(), self.baker.clone_ref(py)))
    }
}
