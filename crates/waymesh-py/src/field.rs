//! Flow fields, read a point at a time or as arrays.

use std::path::PathBuf;

use pyo3::prelude::*;
use waymesh::{Bounds, FieldOptions, Flow, Picture, Point};
use waymesh_binding::tables;

use crate::errors::{Error, OrRaise};
use crate::geometry::{Array, NOWHERE, Points, Position, Region, Space, reserved, shaped};
use crate::goal::AnyGoals;
use crate::mesh::NavMesh;
use crate::pictures::notebook_png;
use crate::records::{self, Record};
use crate::settings::{self, Keywords};
use crate::shared::Locked;
use crate::waiting;

#[pymethods]
impl NavMesh {
    /// The way from every point to the nearest of some goals, by one search.
    #[pyo3(signature = (goals, **options))]
    fn field(slf: Bound<'_, Self>, goals: AnyGoals, options: Option<&Keywords>) -> PyResult<Field> {
        let (py, field) = (slf.py(), Field::begin(slf, goals, options)?);
        field.advance(py, usize::MAX).map(|_| field)
    }
}

/// The way from every point of a mesh to the nearest of some goals. A look-up takes no search.
///
/// It keeps the mesh as it was, until `update` is called.
#[pyclass(module = "waymesh", frozen)]
pub(crate) struct Field {
    pub inner: Locked<waymesh::Field>,
    /// For each of the library's goals, the caller's that it is a part of.
    goal_numbers: Vec<usize>,
    mesh: Py<NavMesh>,
}

#[pymethods]
impl Field {
    /// Starts a field that `advance` carries on, so that it can be spread over frames.
    #[staticmethod]
    #[pyo3(signature = (mesh, goals, **options))]
    fn begin(mesh: Bound<'_, NavMesh>, goals: AnyGoals, options: Option<&Keywords>) -> PyResult<Self> {
        let (snapshot, space) = (mesh.get().snapshot(), mesh.get().space);
        let (parts, goal_numbers) = goals.parts(space)?;
        let options = settings::apply(&tables::FIELD, FieldOptions::default(), options, space)?;
        let field = mesh.py().detach(|| waymesh::Field::begin(&snapshot, parts, &options)).or_raise()?;
        Ok(Self { inner: Locked::new(field), goal_numbers, mesh: mesh.unbind() })
    }

    /// Carries it on for about so many steps, and says whether it is complete. Points near the goals have their answers first.
    fn advance(&self, py: Python<'_>, steps: usize) -> PyResult<bool> {
        waiting::in_steps(py, steps, |steps| self.inner.lock_detached().advance(steps))
    }

    /// Brings it up to date with its mesh. With no change, this costs nothing.
    fn update(&self, py: Python<'_>) -> PyResult<()> {
        self.begin_update(py)?;
        self.advance(py, usize::MAX).map(drop)
    }

    /// Like `update`, but `advance` does the work.
    fn begin_update(&self, py: Python<'_>) -> PyResult<()> {
        let mesh = self.mesh.get().snapshot();
        py.detach(|| self.inner.lock_detached().begin_update(&mesh)).or_raise()
    }

    /// Whether it has come to all the ground that it will.
    #[getter]
    fn is_complete(&self, py: Python<'_>) -> bool {
        self.inner.lock(py).is_complete()
    }

    /// How far each goal moved to reach the mesh. It is `None` for one that nothing leads to.
    #[getter]
    fn moved(&self, py: Python<'_>) -> Vec<Option<f64>> {
        let mut moved = vec![None; self.goal_numbers.last().map_or(0, |last| last + 1)];
        for (&number, own) in self.goal_numbers.iter().zip(self.inner.lock(py).moved()) {
            moved[number] = moved[number].into_iter().chain(*own).reduce(f64::min);
        }
        moved
    }

    /// The way from one point, which snaps to the nearest ground, or `None` if no goal is reached from there.
    fn at<'py>(&self, py: Python<'py>, point: Position) -> PyResult<Option<Record<'py>>> {
        let space = self.space();
        let point = space.admit("point", point)?;
        let Some(flow) = self.inner.lock(py).at(point).or_raise()? else { return Ok(None) };
        let link =
            flow.link.map(|link| records::crossing(py, space, (link.id, link.kind, link.arc), [link.from, link.to]));
        let (point, next) = (space.point(py, flow.point)?, space.point(py, flow.next)?);
        records::new(py, "Flow", (point, flow.cost, self.goal_numbers[flow.goal], next, link.transpose()?)).map(Some)
    }

    /// Like `at`, for an array of points and as arrays.
    fn flows<'py>(&self, py: Python<'py>, points: Points) -> PyResult<Record<'py>> {
        let (flows, shape) = points.ask(py, self.space(), |point| self.inner.lock_detached().at(point))?;
        self.arrays(py, &flows, &shape)
    }

    /// The field as arrays of rows by columns: the flow in the middle of each square cell of this side.
    ///
    /// The cells start at the low corner of the mesh, or of a box, and end with the last whose middle is in that.
    /// Columns run along x, and rows along z, or along y if z is up, as in 2D. Each has the first ground under the top
    /// of the box, so lower that to choose a storey.
    #[pyo3(signature = (spacing, bounds = None))]
    fn grid<'py>(&self, py: Python<'py>, spacing: f64, bounds: Option<Region>) -> PyResult<Record<'py>> {
        let bounds = bounds.map(|bounds| self.space().admit("bounds", bounds)).transpose()?;
        let Cells { first, steps, shape: [rows, columns] } = Cells::new(&self.mesh.get().snapshot(), spacing, bounds)?;
        let mut flows = reserved(rows, columns)?;
        waiting::in_pieces(py, rows * columns, |mut piece| {
            let field = self.inner.lock_detached();
            piece.try_for_each(|cell| {
                let (row, column) = ((cell / columns) as f64, (cell % columns) as f64);
                let middle = first + steps[0] * column + steps[1] * row;
                field.grid(middle, steps, [1, 1]).map(|flow| flows.extend(flow))
            })
        })?;
        self.arrays(py, &flows, &[rows, columns])
    }

    /// Writes a picture from above, as .png or .svg.
    #[pyo3(signature = (file, *, size = 1200))]
    fn save_picture(&self, py: Python<'_>, file: PathBuf, size: u32) -> PyResult<()> {
        let picture = self.picture(py);
        waiting::apart(py, move || picture.with_size(size).save(file))
    }

    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        notebook_png(py, self.picture(py))
    }
}

impl Field {
    pub(crate) fn space(&self) -> Space {
        self.mesh.get().space
    }

    fn picture(&self, py: Python<'_>) -> Picture {
        py.detach(|| Picture::of_field(&self.inner.lock_detached()))
    }

    fn arrays<'py>(&self, py: Python<'py>, flows: &[Option<Flow>], shape: &[usize]) -> PyResult<Record<'py>> {
        let points = |of: fn(Flow) -> Point| -> PyResult<Array<'py>> {
            self.space().array(py, flows.iter().map(|flow| flow.map_or(NOWHERE, of)), shape)
        };
        let costs = flows.iter().map(|flow| flow.map_or(f64::INFINITY, |flow| flow.cost)).collect();
        let goals = flows.iter().map(|flow| flow.map_or(-1, |flow| self.goal_numbers[flow.goal] as i64)).collect();
        let links = flows.iter().map(|flow| flow.is_some_and(|flow| flow.link.is_some())).collect();
        let (costs, goals, links) = (shaped(py, costs, shape)?, shaped(py, goals, shape)?, shaped(py, links, shape)?);
        records::new(py, "Flows", (points(|flow| flow.point)?, costs, goals, points(|flow| flow.next)?, links))
    }
}

/// Squares along the level's axes, at the top of a box.
struct Cells {
    /// The middle of the first.
    first: Point,
    /// To the next column, and to the next row.
    steps: [Point; 2],
    /// How many rows, and how many columns.
    shape: [usize; 2],
}

impl Cells {
    fn new(mesh: &waymesh::NavMesh, spacing: f64, bounds: Option<Bounds>) -> PyResult<Self> {
        if !(spacing > 0.0 && spacing.is_finite()) {
            return Err(Error::new_err(format!("spacing is {spacing}, but it must be a finite length above 0")));
        }
        let slanted = || Error::new_err("a grid needs an up direction along an axis; give your own points to `flows`");
        let up = mesh.up().to_array();
        let upright = up.iter().position(|part| part.abs() == 1.0).ok_or_else(slanted)?;
        let whole = mesh.bounds().unwrap_or(Bounds { low: Point::default(), high: Point::default() });
        let corners = |bounds: Bounds| [bounds.low, bounds.high].map(Point::to_array);
        let ([low, high], top) = (corners(bounds.unwrap_or(whole)), usize::from(up[upright] > 0.0));
        // A box may have no top, as in 2D.
        let height =
            Some([low, high][top][upright]).filter(|own| !own.is_infinite()).unwrap_or(corners(whole)[top][upright]);
        let first =
            std::array::from_fn::<_, 3, _>(|axis| if axis == upright { height } else { low[axis] + spacing / 2.0 });
        let axes = [[1, 2], [0, 2], [0, 1]][upright];
        if !axes.iter().all(|&axis| (0.0..f64::INFINITY).contains(&(high[axis] - low[axis]))) {
            return Err(Error::new_err("the box of a grid must be finite, with its low corner first"));
        }
        let [columns, rows] = axes.map(|axis| ((high[axis] - low[axis]) / spacing).round().max(1.0) as usize);
        let steps = axes.map(|axis| [Point::X, Point::Y, Point::Z][axis] * spacing);
        Ok(Self { first: first.into(), steps, shape: [rows, columns] })
    }
}
