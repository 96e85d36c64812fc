//! What an editor needs and a game does not: other programs' files, the stages of a bake, and explanations.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use waymesh::analysis::{self, Finding, StageView};

use crate::draw::importer;
use crate::input::Input;
use crate::level::Level;
use crate::mesh::NavMesh;
use crate::output::{OrThrow, Outcome, Record, array};
use crate::space::Space;

#[wasm_bindgen]
pub fn read_level(bytes: &[u8]) -> Outcome<Level> {
    waymesh::Level::from_bytes(bytes).or_throw().map(Level)
}

#[wasm_bindgen]
pub fn import_mesh(bytes: &[u8], settings: JsValue) -> Outcome<NavMesh> {
    Ok(NavMesh { mesh: importer(settings)?.bytes(bytes).or_throw()?, space: Space::Solid })
}

#[wasm_bindgen]
pub struct Analysis(analysis::Analysis<'static>);

#[wasm_bindgen]
impl Analysis {
    #[wasm_bindgen(constructor)]
    pub fn new(level: &Level, settings: JsValue) -> Outcome<Self> {
        analysis::Analysis::new(level.0.clone(), &level.baker(settings)?).or_throw().map(Self)
    }

    pub fn with_mesh(self, mesh: &NavMesh) -> Self {
        Self(self.0.with_mesh(&mesh.mesh))
    }

    pub fn explain(&self, point: JsValue) -> Outcome {
        self.0.explain(Space::Solid.read("point", point)?).or_throw().map(finding)
    }

    pub fn explain_between(&self, from: JsValue, to: JsValue) -> Outcome {
        let [from, to] = Space::Solid.ends(from, to)?;
        self.0.explain_between(from, to).or_throw().map(finding)
    }
}

fn finding(finding: Option<Finding>) -> JsValue {
    let fields = |found: Finding| {
        let place =
            Record::new().with("reason", found.reason().name()).with("point", Space::Solid.point(found.point()));
        place.with("message", found.to_string())
    };
    finding.map(fields).into()
}

#[wasm_bindgen]
pub struct Stages(Vec<StageView>);

#[wasm_bindgen]
impl Stages {
    #[wasm_bindgen(constructor)]
    pub fn new(level: &Level, settings: JsValue) -> Outcome<Self> {
        analysis::stages(&level.0, &level.baker(settings)?).or_throw().map(Self)
    }

    pub fn summaries(&self) -> JsValue {
        array(self.0.iter().map(|view| {
            let counts =
                view.counts().iter().map(|&(name, count)| Record::new().with("name", name).with("count", count));
            let legend = view
                .legend()
                .map(|(color, meaning)| Record::new().with("color", array(color)).with("meaning", meaning));
            Record::new()
                .with("name", view.stage().to_string())
                .with("milliseconds", view.time().as_secs_f64() * 1e3)
                .with("counts", array(counts))
                .with("legend", array(legend))
        }))
    }

    pub fn geometry(&self, stage: JsValue) -> Outcome {
        let view = self.view(stage)?;
        let colors: Vec<_> = view.triangles().map(|(_, color)| color).collect();
        Ok(Record::new()
            .with("triangles", Space::Solid.points(view.triangles().flat_map(|(corners, _)| corners)))
            .with("colors", Uint8Array::from(colors.as_flattened()))
            .with("lines", Space::Solid.points(view.lines().flatten()))
            .into())
    }

    pub fn section(&self, stage: JsValue, from: JsValue, to: JsValue) -> Outcome<String> {
        let [from, to] = Space::Solid.ends(from, to)?;
        self.view(stage)?.section(from, to).and_then(|picture| picture.to_svg()).or_throw()
    }
}

impl Stages {
    fn view(&self, stage: JsValue) -> Outcome<&StageView> {
        let stage = Input::new("stage", stage);
        stage.whole().ok().and_then(|stage: usize| self.0.get(stage)).ok_or_else(|| stage.must_be("from 0 to 9"))
    }
}
