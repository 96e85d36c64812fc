//! Meshes from floors and outlines.

use wasm_bindgen::prelude::*;
use waymesh::{Builder, Floor, Importer};
use waymesh_binding::tables;

use crate::input::Input;
use crate::mesh::NavMesh;
use crate::output::{OrThrow, Outcome};
use crate::space::Space;

#[wasm_bindgen]
impl NavMesh {
    pub fn draw(floors: JsValue, settings: JsValue) -> Outcome<Self> {
        let mut builder = Builder::with_settings(importer(settings)?);
        Input::new("floors", floors).each(&mut |given| builder.add(floor(given)?).or_throw())?;
        Ok(Self { mesh: builder.build().or_throw()?, space: Space::Solid })
    }

    pub fn from_outlines(outlines: JsValue, options: JsValue) -> Outcome<Self> {
        let outlines = Space::Plane.input("outlines", outlines).items(Input::points)?;
        let [holes, radius] = Space::Plane.input("options", options).only(["holes", "radius"])?;
        let holes = holes.map_or(Ok(Vec::new()), |holes| holes.items(Input::points))?;
        let radius = radius.map_or(Ok(0.0), |radius| radius.number())?;
        Ok(Self { mesh: waymesh::NavMesh::from_outlines(outlines, holes, radius).or_throw()?, space: Space::Plane })
    }
}

pub(crate) fn importer(settings: JsValue) -> Outcome<Importer> {
    Input::new("settings", settings).apply(&tables::IMPORT, Importer::new())
}

fn floor(given: &Input) -> Outcome<Floor> {
    let mut floor = Floor::new(given.points_in("outline")?);
    let [_, holes, area] = given.only(["outline", "holes", "area"])?;
    if let Some(holes) = holes {
        floor = holes.items(Input::points)?.into_iter().fold(floor, Floor::with_hole);
    }
    if let Some(area) = area {
        floor = floor.with_area(area.whole()?);
    }
    Ok(floor)
}
