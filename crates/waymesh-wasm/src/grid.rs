//! Searches over a plain grid.

use js_sys::Int32Array;
use wasm_bindgen::prelude::*;
use waymesh::Importer;
use waymesh::grid::{Cell, Moves, Options, Path, Search};

use crate::input::Input;
use crate::mesh::NavMesh;
use crate::output::{OrThrow, Outcome, object};

#[wasm_bindgen]
pub struct Grid(waymesh::grid::Grid, Search);

#[wasm_bindgen]
impl Grid {
    #[wasm_bindgen(constructor)]
    pub fn new(width: &JsValue, height: &JsValue, costs: &[f32]) -> Outcome<Self> {
        let (width, height) = (Input::new("width", width).whole()?, Input::new("height", height).whole()?);
        Ok(Self(waymesh::grid::Grid::from_costs(width, height, costs).or_throw()?, Search::new()))
    }

    pub fn set_cost(&mut self, at: &JsValue, cost: &JsValue) -> Outcome<()> {
        self.0.set_cost(cell("cell", at)?, Input::new("cost", cost).number()? as f32).or_throw()
    }

    pub fn path(&mut self, from: &JsValue, to: &JsValue, options: &JsValue) -> Outcome {
        let options = Input::new("options", options).apply(Options::default(), |options, key, value| {
            Ok(match key {
                "diagonals" => Some(options.with_moves(if value.flag()? { Moves::Eight } else { Moves::Four })),
                _ => None,
            })
        })?;
        let mut path = Path::new();
        self.1.find(&self.0, cell("from", from)?, cell("to", to)?, &options, &mut path).or_throw()?;
        let cells = Int32Array::from(path.cells().collect::<Vec<_>>().as_flattened());
        Ok(path.is_complete().then(|| object(&[("cells", cells.into()), ("cost", path.cost().into())])).into())
    }

    pub fn to_mesh(&self, cell_size: &JsValue) -> Outcome<NavMesh> {
        Importer::new().grid(&self.0, Input::new("cellSize", cell_size).number()?).or_throw().map(NavMesh)
    }
}

fn cell(name: &str, cell: &JsValue) -> Outcome<Cell> {
    let cell = Input::new(name, cell);
    let pair = cell.items(Input::whole).ok().and_then(|pair| pair.try_into().ok());
    pair.ok_or_else(|| cell.must_be("a column and a row, as whole numbers from 0"))
}
