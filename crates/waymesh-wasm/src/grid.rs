//! Searches over a plain grid, and its meshes.

use js_sys::Int32Array;
use wasm_bindgen::prelude::*;
use waymesh::grid::{Cell, Moves, Options, Path, Search};
use waymesh::{Importer, Tilemap};

use crate::input::{Input, count, number};
use crate::mesh::NavMesh;
use crate::output::{OrThrow, Outcome, Record, array};
use crate::space::Space;

#[wasm_bindgen]
pub struct Grid(waymesh::grid::Grid, Search);

#[wasm_bindgen]
impl Grid {
    #[wasm_bindgen(constructor)]
    pub fn new(width: JsValue, height: JsValue, costs: &[f32]) -> Outcome<Self> {
        let grid = waymesh::grid::Grid::from_costs(count("width", width)?, count("height", height)?, costs);
        Ok(Self(grid.or_throw()?, Search::new()))
    }

    pub fn set_cost(&mut self, at: JsValue, cost: JsValue) -> Outcome<()> {
        self.0.set_cost(cell("cell", at)?, number("cost", cost)? as f32).or_throw()
    }

    pub fn path(&mut self, from: JsValue, to: JsValue, options: JsValue) -> Outcome {
        let [diagonals] = Input::new("options", options).only(["diagonals"])?;
        let moves = if diagonals.map_or(Ok(true), |diagonals| diagonals.flag())? { Moves::Eight } else { Moves::Four };
        let (options, mut path) = (Options::default().with_moves(moves), Path::new());
        self.1.find(&self.0, cell("from", from)?, cell("to", to)?, &options, &mut path).or_throw()?;
        let cells = Int32Array::from(path.cells().collect::<Vec<_>>().as_flattened());
        Ok(path.is_complete().then(|| Record::new().with("cells", cells).with("cost", path.cost())).into())
    }

    pub fn to_mesh(&self, cell_size: JsValue) -> Outcome<NavMesh> {
        let mesh = Importer::new().grid(&self.0, number("cellSize", cell_size)?).or_throw()?;
        Ok(NavMesh { mesh, space: Space::Solid })
    }

    pub fn to_tilemap(&self, options: JsValue) -> Outcome {
        let [cell_size, radius] = Input::new("options", options).only(["cellSize", "radius"])?;
        let or = |given: Option<Input>, default| given.map_or(Ok(default), |given| given.number());
        let tilemap = Tilemap::new(&self.0, or(cell_size, 1.0)?, or(radius, 0.0)?).or_throw()?;
        let costs = Record::new().with("costs", array(tilemap.costs.iter().copied()));
        Ok(costs.with("mesh", NavMesh { mesh: tilemap.mesh, space: Space::Plane }).into())
    }
}

fn cell(name: &str, cell: JsValue) -> Outcome<Cell> {
    let cell = Input::new(name, cell);
    let pair = cell.items(Input::whole::<u32>).ok().and_then(|pair| match pair[..] {
        [column, row] => Some([column.try_into().ok()?, row.try_into().ok()?]),
        _ => None,
    });
    pair.ok_or_else(|| cell.must_be("a column and a row, as whole numbers from 0"))
}
