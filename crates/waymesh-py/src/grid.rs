//! Searches over a plain grid.

use numpy::PyUntypedArrayMethods;
use pyo3::prelude::*;
use waymesh::Importer;
use waymesh::grid::{Cell, Moves, Options, Path, Search};

use crate::arrays::{Array, Floats, shaped};
use crate::errors::{Error, OrRaise};
use crate::mesh::NavMesh;

/// A grid from a table of costs. A cost is above 0, and `inf` blocks. A cell is (column, row).
#[pyclass(module = "waymesh")]
pub(crate) struct Grid(waymesh::grid::Grid, Search);

#[pymethods]
impl Grid {
    #[new]
    fn new(costs: Floats) -> PyResult<Self> {
        let &[height, width] = costs.shape() else { return Err(Error::new_err("`costs` needs two dimensions")) };
        let costs: Vec<_> = costs.as_array().iter().map(|&cost| cost as f32).collect();
        Ok(Self(waymesh::grid::Grid::from_costs(width, height, &costs).or_raise()?, Search::new()))
    }

    /// Changes a cell's cost.
    fn set_cost(&mut self, cell: Cell, cost: f32) -> PyResult<()> {
        self.0.set_cost(cell, cost).or_raise()
    }

    /// Every cell of the cheapest path and its cost, or no cells and `inf` if there is none.
    #[pyo3(signature = (start, goal, *, diagonals = true))]
    fn path<'py>(
        &mut self,
        py: Python<'py>,
        start: Cell,
        goal: Cell,
        diagonals: bool,
    ) -> PyResult<(Array<'py, i32>, f64)> {
        let (options, mut path) =
            (Options::default().with_moves(if diagonals { Moves::Eight } else { Moves::Four }), Path::new());
        self.1.find(&self.0, start, goal, &options, &mut path).or_raise()?;
        let cells = shaped(py, path.cells().flatten().collect(), &[path.cells().count(), 2])?;
        Ok((cells, if path.is_complete() { path.cost() } else { f64::INFINITY }))
    }

    /// A mesh of the open cells. Cell (x, y) becomes the square from (x, 0, y) to (x + 1, 0, y + 1), times the size.
    #[pyo3(signature = (cell_size = 1.0))]
    fn to_mesh(&self, cell_size: f64) -> PyResult<NavMesh> {
        Importer::new().grid(&self.0, cell_size).or_raise().map(NavMesh)
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<(Array<'py, f32>,)> {
        let (width, height) = (self.0.width(), self.0.height());
        let cells = (0..height as i32).flat_map(|row| (0..width as i32).map(move |column| [column, row]));
        Ok((shaped(py, cells.map(|cell| self.0.cost(cell).unwrap_or(f32::INFINITY)).collect(), &[height, width])?,))
    }
}
