//! A mesh and its queries. Each query takes many points at once, and releases the interpreter's lock.

use std::path::PathBuf;

use numpy::PyUntypedArrayMethods;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use waymesh::{Builder, Floor, Importer, Location, PathOptions, Picture, Point, SampleRegion};

use crate::arrays::{self, Array, Floats, NOWHERE, Pairs, rows, shaped};
use crate::edit::Edit;
use crate::errors::{Error, OrRaise};
use crate::level::Level;
use crate::path::Path;
use crate::pickling::{Reduced, by_bytes};
use crate::settings::path_options;
use crate::shared::Shared;
use crate::waiting;

const NOTEBOOK_PIXELS: u32 = 720;

/// More edits or tiles than this at once may take a noticeable time.
const MANY_CHANGES: usize = 16;

/// The ground that an agent's centre may be on. A query takes one point or an array of them, and gives NaN for no answer.
#[pyclass(module = "waymesh", frozen)]
pub(crate) struct NavMesh(pub Shared<waymesh::NavMesh>);

impl From<waymesh::NavMesh> for NavMesh {
    fn from(mesh: waymesh::NavMesh) -> Self {
        Self(Shared::new(mesh))
    }
}

#[pymethods]
impl NavMesh {
    /// Reads a .wm file.
    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        waiting::apart(py, || waymesh::NavMesh::open(path)).map(Self::from)
    }

    /// Reads a .wm file's content.
    #[staticmethod]
    fn from_bytes(py: Python<'_>, data: &[u8]) -> PyResult<Self> {
        let data = data.to_vec();
        waiting::apart(py, move || waymesh::NavMesh::from_bytes(&data)).map(Self::from)
    }

    /// Takes finished polygons as a mesh: a Detour tile set, a Polyanya mesh, a grid, or a file of any level format.
    #[staticmethod]
    #[pyo3(signature = (path, *, up = None))]
    fn import_file(py: Python<'_>, path: PathBuf, up: Option<[f64; 3]>) -> PyResult<Self> {
        waiting::apart(py, move || up.into_iter().fold(Importer::new(), Importer::with_up).open(path)).map(Self::from)
    }

    /// Draws a mesh by hand. Each polygon is a list of rings: its outline, and then any holes. `areas` has an id for each.
    #[staticmethod]
    #[pyo3(signature = (polygons, *, areas = None, up = [0.0, 1.0, 0.0], tile_size = 0.0))]
    fn draw(
        py: Python<'_>,
        polygons: Vec<Vec<Floats>>,
        areas: Option<Vec<u8>>,
        up: [f64; 3],
        tile_size: f64,
    ) -> PyResult<Self> {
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
            py.check_signals()?;
        }
        waiting::apart(py, move || builder.build()).map(Self::from)
    }

    /// Writes a .wm file, whole or not at all.
    fn save(&self, path: PathBuf) -> PyResult<()> {
        self.0.snapshot().save(path).or_raise()
    }

    /// A .wm file's content.
    fn to_bytes(&self) -> Vec<u8> {
        self.0.snapshot().to_bytes()
    }

    /// A snapshot that no later edit affects. It is cheap.
    fn copy(&self) -> Self {
        waymesh::NavMesh::clone(&self.0.snapshot()).into()
    }

    /// A copy with the path index, which speeds up long paths. Edits keep it up to date.
    fn with_index(&self, py: Python<'_>) -> PyResult<Self> {
        let mesh = waymesh::NavMesh::clone(&self.0.snapshot());
        waiting::apart(py, || Ok(mesh.with_index())).map(Self::from)
    }

    /// The mesh for a wider agent.
    fn for_radius(&self, py: Python<'_>, radius: f64) -> PyResult<Self> {
        let mesh = self.0.snapshot();
        waiting::apart(py, move || mesh.for_radius(radius)).map(Self::from)
    }

    /// Makes some edits in order: all of them, or none.
    #[pyo3(signature = (*edits))]
    fn edit(&self, py: Python<'_>, edits: Vec<Py<Edit>>) -> PyResult<()> {
        let edits: Vec<_> = edits.iter().map(|edit| edit.get().0.clone()).collect();
        self.0.change_apart(py, edits.len() > MANY_CHANGES, |mesh| mesh.edit_all(edits))
    }

    /// Adds the tiles that some `TileJob`s have baked.
    fn load_tiles(&self, py: Python<'_>, tiles: Vec<Vec<u8>>) -> PyResult<()> {
        self.0.change_apart(py, tiles.len() > MANY_CHANGES, |mesh| mesh.load_tiles(tiles))
    }

    /// Of all storeys, seen from above.
    #[getter]
    fn area(&self) -> f64 {
        self.0.snapshot().area()
    }

    /// How many convex polygons it has.
    #[getter]
    fn polygon_count(&self) -> usize {
        self.0.snapshot().polygon_count()
    }

    /// How many parts it has that no walk joins.
    #[getter]
    fn island_count(&self) -> usize {
        self.0.snapshot().island_count()
    }

    /// Its surface: rows of three coordinates, and rows of three indices.
    fn triangles<'py>(&self, py: Python<'py>) -> PyResult<(Array<'py>, Array<'py, u32>)> {
        let all = self.0.snapshot().triangles();
        Ok((arrays::points(py, all.vertices)?, shaped(py, all.indices.concat(), &[all.indices.len(), 3])?))
    }

    /// The shortest path between two points, which snap to the nearest ground. That there is none is no error.
    #[pyo3(signature = (start, goal, **options))]
    fn path(&self, py: Python<'_>, start: [f64; 3], goal: [f64; 3], options: Option<&Bound<PyDict>>) -> PyResult<Path> {
        let (mesh, options) = (self.0.snapshot(), path_options(options)?);
        py.detach(|| mesh.path_with(start, goal, &options)).or_raise().map(Path)
    }

    /// A path for each start and goal, on all threads. Either side may be a single point.
    #[pyo3(signature = (starts, goals, **options))]
    fn paths(
        &self,
        py: Python<'_>,
        starts: Floats,
        goals: Floats,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Vec<Path>> {
        self.for_paths(py, &Pairs::new(&starts, &goals)?, &path_options(options)?, Path)
    }

    /// Like `paths`, but only their lengths as seen from above, with `inf` where the goal is not reached.
    #[pyo3(signature = (starts, goals, **options))]
    fn distances<'py>(
        &self,
        py: Python<'py>,
        starts: Floats,
        goals: Floats,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Array<'py>> {
        let (pairs, options) = (Pairs::new(&starts, &goals)?, path_options(options)?.with_draping(false));
        let length = |path: waymesh::Path| if path.is_complete() { path.plan_length() } else { f64::INFINITY };
        shaped(py, self.for_paths(py, &pairs, &options, length)?, &[pairs.count])
    }

    /// The nearest points of the mesh.
    #[pyo3(signature = (points, max_distance = f64::INFINITY))]
    fn nearest<'py>(&self, py: Python<'py>, points: Floats, max_distance: f64) -> PyResult<Array<'py>> {
        self.for_each(py, &points, |mesh, point| mesh.nearest_within(point, max_distance))
    }

    /// The first ground at or straight under each point.
    #[pyo3(signature = (points, max_drop = f64::INFINITY))]
    fn floor_under<'py>(&self, py: Python<'py>, points: Floats, max_drop: f64) -> PyResult<Array<'py>> {
        self.for_each(py, &points, |mesh, point| mesh.floor_under(point, max_drop))
    }

    /// The nearest point of a wall, on each point's storey.
    #[pyo3(signature = (points, max_distance = f64::INFINITY))]
    fn nearest_wall<'py>(&self, py: Python<'py>, points: Floats, max_distance: f64) -> PyResult<Array<'py>> {
        self.for_each(py, &points, |mesh, point| Ok(mesh.nearest_wall(point, max_distance)?.map(|wall| wall.location)))
    }

    /// Goes straight along the ground toward each goal. Gives whether it gets there, and where it ends.
    fn ray<'py>(&self, py: Python<'py>, starts: Floats, goals: Floats) -> PyResult<(Array<'py, bool>, Array<'py>)> {
        let pairs = Pairs::new(&starts, &goals)?;
        let ends = self.ask(py, pairs.count, |mesh, number| {
            let [start, goal] = pairs.get(number);
            Ok(mesh.ray(start, goal)?.map_or((false, NOWHERE), |end| (end.is_clear, end.location.point())))
        })?;
        let clear = shaped(py, ends.iter().map(|end| end.0).collect(), &[pairs.count])?;
        Ok((clear, arrays::points(py, ends.iter().map(|end| end.1))?))
    }

    /// Moves along the ground toward each goal, sliding along walls. Gives where each move ends.
    fn slide<'py>(&self, py: Python<'py>, starts: Floats, goals: Floats) -> PyResult<Array<'py>> {
        let pairs = Pairs::new(&starts, &goals)?;
        let ends = self.ask(py, pairs.count, |mesh, number| {
            let [start, goal] = pairs.get(number);
            mesh.slide(start, goal).map(place)
        })?;
        arrays::points(py, ends)
    }

    /// Random points, uniform by area. On an empty mesh there are none.
    #[pyo3(signature = (count, seed = 0, *, reachable_from = None))]
    fn sample<'py>(
        &self,
        py: Python<'py>,
        count: usize,
        seed: u64,
        reachable_from: Option<[f64; 3]>,
    ) -> PyResult<Array<'py>> {
        let (region, mut values) =
            (reachable_from.into_iter().fold(SampleRegion::default(), SampleRegion::reachable_from), Vec::new());
        values
            .try_reserve(count.saturating_mul(3))
            .map_err(|_| PyMemoryError::new_err(format!("{count} points do not fit")))?;
        let mesh = self.0.snapshot();
        let mut sampler = py.detach(|| mesh.sampler(region, seed)).or_raise()?;
        waiting::in_pieces(py, count, |piece| {
            values.extend(sampler.by_ref().take(piece.len()).flat_map(|at| at.point().to_array()));
            Ok(())
        })?;
        let shape = [values.len() / 3, 3];
        shaped(py, values, &shape)
    }

    /// Writes a picture from above, as .png or .svg, with any paths over it and a level under it.
    #[pyo3(signature = (file, *, paths = Vec::new(), level = None, size = 1200))]
    fn save_picture(
        &self,
        py: Python<'_>,
        file: PathBuf,
        paths: Vec<Py<Path>>,
        level: Option<&Level>,
        size: u32,
    ) -> PyResult<()> {
        let picture =
            paths.iter().fold(Picture::of_mesh(&self.0.snapshot()), |picture, path| picture.with_path(&path.get().0));
        let picture = level.iter().fold(picture, |picture, level| picture.with_level(&level.0.snapshot()));
        waiting::apart(py, move || picture.with_size(size).save(file))
    }

    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        notebook_png(py, Picture::of_mesh(&self.0.snapshot()))
    }

    fn __repr__(&self) -> String {
        format!(
            "<NavMesh of {} polygons in {} islands>",
            self.0.snapshot().polygon_count(),
            self.0.snapshot().island_count()
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Vec<u8>,)> {
        by_bytes::<Self, _>(py, (self.0.snapshot().to_bytes(),))
    }
}

pub(crate) fn notebook_png(py: Python<'_>, picture: Picture) -> PyResult<Vec<u8>> {
    waiting::apart(py, || picture.with_size(NOTEBOOK_PIXELS).to_png())
}

fn place(found: Option<Location>) -> Point {
    found.map_or(NOWHERE, |location| location.point())
}

impl NavMesh {
    /// An answer for each number below `count`, all from one snapshot.
    fn ask<R: Send>(
        &self,
        py: Python<'_>,
        count: usize,
        query: impl Fn(&waymesh::NavMesh, usize) -> waymesh::Result<R> + Sync,
    ) -> PyResult<Vec<R>> {
        let (mesh, mut answers) = (self.0.snapshot(), Vec::with_capacity(count));
        waiting::in_pieces(py, count, |mut piece| {
            piece.try_for_each(|number| query(&mesh, number).map(|one| answers.push(one)))
        })?;
        Ok(answers)
    }

    /// What is kept of each pair's path. The paths of a piece are found on all threads.
    fn for_paths<R: Send>(
        &self,
        py: Python<'_>,
        pairs: &Pairs,
        options: &PathOptions,
        keep: fn(waymesh::Path) -> R,
    ) -> PyResult<Vec<R>> {
        let (mesh, mut kept) = (self.0.snapshot(), Vec::with_capacity(pairs.count));
        waiting::in_pieces(py, pairs.count, |piece| {
            let ends: Vec<_> = piece.map(|number| pairs.get(number)).collect();
            mesh.paths(&ends, options).map(|paths| kept.extend(paths.into_iter().map(keep)))
        })?;
        Ok(kept)
    }

    /// The answers have the shape of the points.
    fn for_each<'py>(
        &self,
        py: Python<'py>,
        points: &Floats,
        query: impl Fn(&waymesh::NavMesh, [f64; 3]) -> waymesh::Result<Option<Location>> + Sync,
    ) -> PyResult<Array<'py>> {
        let asked = rows("points", points)?;
        let found = self.ask(py, asked.len(), |mesh, number| Ok(place(query(mesh, asked[number])?).to_array()))?;
        shaped(py, found.into_flattened(), points.shape())
    }
}
