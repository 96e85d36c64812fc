//! The triangles that a mesh is baked from, and the bake.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use js_sys::Function;
use wasm_bindgen::prelude::*;
use waymesh::{Part, Progress, Warning};

use crate::input::Input;
use crate::mesh::NavMesh;
use crate::output::{self, OrThrow, Outcome, array, failure};
use crate::settings;

#[wasm_bindgen]
#[derive(Default)]
pub struct Level(pub(crate) waymesh::Level);

#[wasm_bindgen]
impl Level {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, positions: &[f64], indices: &[u32], settings: &JsValue) -> Outcome<()> {
        let (vertices, []) = positions.as_chunks::<3>() else {
            return Err(failure(&format!(
                "there are {} coordinates, which is not three for each vertex",
                positions.len()
            )));
        };
        self.add_part(Part::from_indices(vertices, indices), settings)
    }

    pub fn add_box(&mut self, low: &JsValue, high: &JsValue, settings: &JsValue) -> Outcome<()> {
        self.add_part(Part::cuboid(Input::new("low", low).point()?, Input::new("high", high).point()?), settings)
    }

    pub fn skip(&mut self, name: &JsValue) -> Outcome<()> {
        self.0.skip(&Input::new("name", name).text()?).or_throw()
    }

    pub fn block(&mut self, name: &JsValue) -> Outcome<()> {
        self.0.block(&Input::new("name", name).text()?).or_throw()
    }

    pub fn set_area(&mut self, name: &JsValue, area: &JsValue) -> Outcome<()> {
        self.0.set_area(&Input::new("name", name).text()?, Input::new("area", area).whole()?).or_throw()
    }

    pub fn names(&self) -> JsValue {
        array(self.0.names())
    }

    pub fn up(&self) -> JsValue {
        output::point(self.0.up())
    }

    pub fn agent(&self) -> JsValue {
        output::agent(self.0.agent())
    }

    pub fn triangle_count(&self) -> usize {
        self.0.triangle_count()
    }

    pub fn triangles(&self) -> JsValue {
        output::points(self.0.triangles().flatten())
    }

    /// If `observer` or `warn` throws, the bake stops and throws the same.
    pub fn bake(&self, settings: &JsValue, observer: &Function, warn: &Function) -> Outcome<NavMesh> {
        let tell = |warning: &Warning| warn.call1(&JsValue::UNDEFINED, &warning.to_string().into()).map(drop);
        let baker = settings::baker(&self.0, settings)?;
        baker.advice(&self.0).iter().try_for_each(tell)?;
        let thrown = OnceLock::new();
        let observe = |Progress { done, total, .. }| {
            let Err(error) = observer.call2(&JsValue::UNDEFINED, &done.into(), &total.into()) else {
                return ControlFlow::Continue(());
            };
            thrown.get_or_init(|| error);
            ControlFlow::Break(())
        };
        let baked = baker.bake_with(&self.0, observe);
        let (mesh, report) = thrown.into_inner().map_or_else(|| baked.or_throw(), Err)?;
        report.warnings().iter().filter(|warning| !warning.is_advice()).try_for_each(tell)?;
        Ok(NavMesh(mesh))
    }
}

impl Level {
    fn add_part(&mut self, part: Part, settings: &JsValue) -> Outcome<()> {
        let part = Input::new("settings", settings).apply(part, |part, key, value| {
            Ok(Some(match key {
                "name" => part.with_name(value.text()?),
                "area" => part.with_area(value.whole()?),
                "blocks" if value.flag()? => part.blocking(),
                "doubleSided" if value.flag()? => part.double_sided(),
                "blocks" | "doubleSided" => part,
                "transform" => {
                    let matrix = <[f64; 16]>::try_from(value.items(Input::number)?);
                    part.with_transform(matrix.map_err(|_| value.must_be("16 numbers"))?)
                }
                _ => return Ok(None),
            }))
        })?;
        self.0.add(part).or_throw()
    }
}
