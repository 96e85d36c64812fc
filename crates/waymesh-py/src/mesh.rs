//! A mesh and its queries. Each query takes many points at once, and releases the interpreter's lock.

use std::path::PathBuf;

use numpy::PyUntypedArrayMethods;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use waymesh::{Builder, Floor, Importer, Location, Picture, Point, SampleRegion};

use crate::arrays::{self, Array, Floats, NOWHERE, pairs, rows, shaped};
use crate::edit::Edit;
use crate::errors::{Error, OrRaise};
use crate::level::Level;
use crate::path::Path;
use crate::pickling::{Reduced, by_bytes};
use crate::settings::path_options;

pub(crate) const NOTEBOOK_PIXELS: u32 = 720;

/// The ground that an agent's centre may be on. A query takes one point or an array of them, and gives NaN for no answer.
#[pyclass(module = "waymesh")]
pub(crate) struct NavMesh(pub waymesh::NavMesh);

#[pymethods]
impl NavMesh {
    /// Reads a .wm file.
    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        py.detach(|| waymesh::NavMesh::open(path)).or_raise().map(Self)
    }

    /// Reads a .wm file's content.
    #[staticmethod]
    fn from_bytes(data: &[u8]) -> PyResult<Self> {
        waymesh::NavMesh::from_bytes(data).or_raise().map(Self)
    }

    /// Takes finished polygons as a mesh: a Detour tile set, a Polyanya mesh, a grid, or a file of any level format.
    #[staticmethod]
    #[pyo3(signature = (path, *, up = None))]
    fn import_file(py: Python<'_>, path: PathBuf, up: Option<[f64; 3]>) -> PyResult<Self> {
        py.detach(|| up.into_iter().fold(Importer::new(), Importer::with_up).open(path)).or_raise().map(Self)
    }

    /// Draws a mesh by hand. Each polygon is a list of rings: its outline, and then any holes. `areas` has an id for each.
    #[staticmethod]
    #[pyo3(signature = (polygons, *, areas = None, up = [0.0, 1.0, 0.0], tile_size = 0.0))]
    fn draw(polygons: Vec<Vec<Floats>>, areas: Option<Vec<u8>>, up: [f64; 3], tile_size: f64) -> PyResult<Self> {
        let areas = areas.unwrap_or_else(|| vec![0; polygons.len()]);
        if areas.len() != polygons.len() {
            return Err(Error::new_err(format!("there are {} polygons, but {} areas", polygons.len(), areas.len())));
        }
        let mut builder = Builder::with_settings(Importer::new().with_up(up).with_tile_size(tile_size));
        for (rings, area) in polygons.iter().zip(areas) {
            let mut rings =
                rings.iter().map(|ring| rows::<3>("polygons", ring)).collect::<PyResult<Vec<_>>>()?.into_iter();
            let floor = Floor::new(rings.next().unwrap_or_default()).with_area(area);
            builder.add(rings.fold(floor, Floor::with_hole)).or_raise()?;
        }
        builder.build().or_raise().map(Self)
    }

    /// Writes a .wm file, whole or not at all.
    fn save(&self, path: PathBuf) -> PyResult<()> {
        self.0.save(path).or_raise()
    }

    /// A .wm file's content.
    fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    /// A snapshot that no later edit affects. It is cheap.
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    /// A copy with the path index, which speeds up long paths until the next edit.
    fn with_index(&self, py: Python<'_>) -> Self {
        Self(py.detach(|| self.0.clone().with_index()))
    }

    /// The mesh for a wider agent.
    fn for_radius(&self, py: Python<'_>, radius: f64) -> PyResult<Self> {
        py.detach(|| self.0.for_radius(radius)).or_raise().map(Self)
    }

    /// Makes some edits in order: all of them, or none.
    #[pyo3(signature = (*edits))]
    fn edit(&mut self, edits: Vec<Py<Edit>>) -> PyResult<()> {
        self.0.edit_all(edits.iter().map(|edit| edit.get().0.clone())).or_raise()
    }

    /// Adds the tiles that some `TileJob`s have baked.
    fn load_tiles(&mut self, tiles: Vec<Vec<u8>>) -> PyResult<()> {
        self.0.load_tiles(tiles).or_raise()
    }

    /// Of all storeys, seen from above.
    #[getter]
    fn area(&self) -> f64 {
        self.0.area()
    }

    /// How many convex polygons it has.
    #[getter]
    fn polygon_count(&self) -> usize {
        self.0.polygon_count()
    }

    /// How many parts it has that no walk joins.
    #[getter]
    fn island_count(&self) -> usize {
        self.0.island_count()
    }

    /// Its surface: rows of three coordinates, and rows of three indices.
    fn triangles<'py>(&self, py: Python<'py>) -> PyResult<(Array<'py>, Array<'py, u32>)> {
        let all = self.0.triangles();
        Ok((arrays::points(py, all.vertices)?, shaped(py, all.indices.concat(), &[all.indices.len(), 3])?))
    }

    /// The shortest path between two points, which snap to the nearest ground. That there is none is no error.
    #[pyo3(signature = (start, goal, **options))]
    fn path(slf: &Bound<'_, Self>, start: [f64; 3], goal: [f64; 3], options: Option<&Bound<PyDict>>) -> PyResult<Path> {
        let options = path_options(options)?;
        Self::ask(slf, |mesh| mesh.path_with(start, goal, &options)).map(Path)
    }

    /// A path for each start and goal, on all threads. Either side may be a single point.
    #[pyo3(signature = (starts, goals, **options))]
    fn paths(
        slf: &Bound<'_, Self>,
        starts: Floats,
        goals: Floats,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Vec<Path>> {
        let (pairs, options) = (pairs(&starts, &goals)?, path_options(options)?);
        Ok(Self::ask(slf, |mesh| mesh.paths(&pairs, &options))?.into_iter().map(Path).collect())
    }

    /// Like `paths`, but only their lengths as seen from above, with `inf` where the goal is not reached.
    #[pyo3(signature = (starts, goals, **options))]
    fn distances<'py>(
        slf: &Bound<'py, Self>,
        starts: Floats,
        goals: Floats,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Array<'py>> {
        let (pairs, options) = (pairs(&starts, &goals)?, path_options(options)?.with_draping(false));
        let length = |path: &waymesh::Path| if path.is_complete() { path.plan_length() } else { f64::INFINITY };
        let lengths = Self::ask(slf, |mesh| Ok(mesh.paths(&pairs, &options)?.iter().map(length).collect()))?;
        shaped(slf.py(), lengths, &[pairs.len()])
    }

    /// The nearest points of the mesh.
    #[pyo3(signature = (points, max_distance = f64::INFINITY))]
    fn nearest<'py>(slf: &Bound<'py, Self>, points: Floats, max_distance: f64) -> PyResult<Array<'py>> {
        Self::for_each(slf, &points, |mesh, point| mesh.nearest_within(point, max_distance))
    }

    /// The first ground at or straight under each point.
    #[pyo3(signature = (points, max_drop = f64::INFINITY))]
    fn floor_under<'py>(slf: &Bound<'py, Self>, points: Floats, max_drop: f64) -> PyResult<Array<'py>> {
        Self::for_each(slf, &points, |mesh, point| mesh.floor_under(point, max_drop))
    }

    /// The nearest point of a wall, on each point's storey.
    #[pyo3(signature = (points, max_distance = f64::INFINITY))]
    fn nearest_wall<'py>(slf: &Bound<'py, Self>, points: Floats, max_distance: f64) -> PyResult<Array<'py>> {
        Self::for_each(slf, &points, |mesh, point| {
            Ok(mesh.nearest_wall(point, max_distance)?.map(|wall| wall.location))
        })
    }

    /// Goes straight along the ground toward each goal. Gives whether it gets there, and where it ends.
    fn ray<'py>(slf: &Bound<'py, Self>, starts: Floats, goals: Floats) -> PyResult<(Array<'py, bool>, Array<'py>)> {
        let pairs = pairs(&starts, &goals)?;
        let ends: Vec<_> = Self::ask(slf, |mesh| pairs.iter().map(|&[start, goal]| mesh.ray(start, goal)).collect())?;
        let clear = ends.iter().map(|end| end.is_some_and(|end| end.is_clear)).collect();
        let points = ends.iter().map(|end| place(end.map(|end| end.location)));
        Ok((shaped(slf.py(), clear, &[ends.len()])?, arrays::points(slf.py(), points)?))
    }

    /// Moves along the ground toward each goal, sliding along walls. Gives where each move ends.
    fn slide<'py>(slf: &Bound<'py, Self>, starts: Floats, goals: Floats) -> PyResult<Array<'py>> {
        let pairs = pairs(&starts, &goals)?;
        let ends: Vec<_> = Self::ask(slf, |mesh| pairs.iter().map(|&[start, goal]| mesh.slide(start, goal)).collect())?;
        arrays::points(slf.py(), ends.into_iter().map(place))
    }

    /// Random points, uniform by area. On an empty mesh there are none.
    #[pyo3(signature = (count, seed = 0, *, reachable_from = None))]
    fn sample<'py>(
        slf: &Bound<'py, Self>,
        count: usize,
        seed: u64,
        reachable_from: Option<[f64; 3]>,
    ) -> PyResult<Array<'py>> {
        let (region, mut values) =
            (reachable_from.into_iter().fold(SampleRegion::default(), SampleRegion::reachable_from), Vec::new());
        values
            .try_reserve(count.saturating_mul(3))
            .map_err(|_| PyMemoryError::new_err(format!("{count} points do not fit")))?;
        let points =
            |mesh: &waymesh::NavMesh| Ok(mesh.sampler(region, seed)?.take(count).flat_map(|at| at.point().to_array()));
        Self::ask(slf, |mesh| points(mesh).map(|points| values.extend(points)))?;
        let shape = [values.len() / 3, 3];
        shaped(slf.py(), values, &shape)
    }

    /// Writes a picture from above, as .png or .svg, with any paths over it and a level under it.
    #[pyo3(signature = (file, *, paths = Vec::new(), level = None, size = 1200))]
    fn save_picture(&self, file: PathBuf, paths: Vec<Py<Path>>, level: Option<&Level>, size: u32) -> PyResult<()> {
        let picture = paths.iter().fold(Picture::of_mesh(&self.0), |picture, path| picture.with_path(&path.get().0));
        level.iter().fold(picture, |picture, level| picture.with_level(&level.0)).with_size(size).save(file).or_raise()
    }

    fn _repr_png_(&self) -> PyResult<Vec<u8>> {
        Picture::of_mesh(&self.0).with_size(NOTEBOOK_PIXELS).to_png().or_raise()
    }

    fn __repr__(&self) -> String {
        format!("<NavMesh of {} polygons in {} islands>", self.0.polygon_count(), self.0.island_count())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Vec<u8>,)> {
        by_bytes::<Self, _>(py, (self.0.to_bytes(),))
    }
}

fn place(found: Option<Location>) -> Point {
    found.map_or(NOWHERE, |location| location.point())
}

impl NavMesh {
    /// Asks a snapshot, so that another thread may edit the mesh meanwhile.
    fn ask<R: Send>(
        slf: &Bound<'_, Self>,
        query: impl FnOnce(&waymesh::NavMesh) -> waymesh::Result<R> + Send,
    ) -> PyResult<R> {
        let snapshot = slf.try_borrow()?.0.clone();
        slf.py().detach(|| query(&snapshot)).or_raise()
    }

    /// The answers have the shape of the points.
    fn for_each<'py>(
        slf: &Bound<'py, Self>,
        points: &Floats,
        query: impl Fn(&waymesh::NavMesh, [f64; 3]) -> waymesh::Result<Option<Location>> + Sync,
    ) -> PyResult<Array<'py>> {
        let asked = rows("points", points)?;
        let found: Vec<_> = Self::ask(slf, |mesh| asked.into_iter().map(|point| query(mesh, point)).collect())?;
        shaped(slf.py(), found.into_iter().flat_map(|found| place(found).to_array()).collect(), points.shape())
    }
}
