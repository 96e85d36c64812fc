//! Measures a crowd's flow and density.

use wasm_bindgen::prelude::*;
use waymesh::crowd::{self, Density};

use crate::crowd::Crowd;
use crate::input::number;
use crate::output::{OrThrow, Outcome, Record};

#[wasm_bindgen]
pub struct FlowMeter(crowd::FlowMeter);

#[wasm_bindgen]
impl FlowMeter {
    #[wasm_bindgen(constructor)]
    pub fn new(crowd: &Crowd, from: JsValue, to: JsValue) -> Outcome<Self> {
        let [from, to] = crowd.space.ends(from, to)?;
        crowd::FlowMeter::new(&crowd.crowd, from, to).or_throw().map(Self)
    }

    pub fn record(&mut self, crowd: &Crowd, seconds: JsValue) -> Outcome<()> {
        self.0.record(&crowd.crowd, number("seconds", seconds)?);
        Ok(())
    }

    pub fn crossings(&self) -> Vec<f64> {
        self.0.crossings().to_vec()
    }

    pub fn flow(&self) -> Option<f64> {
        self.0.flow()
    }

    pub fn specific_flow(&self) -> Option<f64> {
        self.0.specific_flow()
    }
}

#[wasm_bindgen]
impl Crowd {
    pub fn density(&self, outline: JsValue) -> Outcome {
        let meter = crowd::DensityMeter::new(&self.crowd, self.space.input("outline", outline).points()?).or_throw()?;
        let Density { count, density, speed, .. } = meter.measure(&self.crowd);
        Ok(Record::new().with("count", count).with("density", density).with("speed", speed).into())
    }
}
