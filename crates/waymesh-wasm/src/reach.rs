//! The ground within a walk, and random points.

use js_sys::Float64Array;
use wasm_bindgen::prelude::*;
use waymesh::{SampleRegion, Sampler};

use crate::input::{self, Input};
use crate::mesh::NavMesh;
use crate::output::{OrThrow, Outcome, array, failure};
use crate::query::read_filter;
use crate::space::Space;

#[wasm_bindgen]
pub struct Reach {
    reach: waymesh::Reach,
    space: Space,
}

#[wasm_bindgen]
impl Reach {
    pub fn polygons(&self) -> JsValue {
        array(self.reach.polygons().map(|(polygon, distance)| self.space.polygon(polygon).with("distance", distance)))
    }

    pub fn distance_to(&self, point: JsValue) -> Outcome<Option<f64>> {
        self.reach.distance_to(self.space.read("point", point)?).or_throw()
    }

    pub fn sample(&self, count: JsValue, seed: JsValue) -> Outcome {
        draw(self.reach.sampler(Input::new("seed", seed).whole()?), count, self.space)
    }
}

#[wasm_bindgen]
impl NavMesh {
    pub fn reach(&self, from: JsValue, distance: JsValue, filter: JsValue) -> Outcome<Reach> {
        let (from, distance) = self.point_within(from, distance)?;
        Ok(Reach { reach: self.mesh.reach_with(from, distance, &read_filter(filter)?).or_throw()?, space: self.space })
    }

    pub fn sample(&self, count: JsValue, options: JsValue) -> Outcome {
        let [seed, start, sphere] = self.space.input("options", options).only(["seed", "reachableFrom", "within"])?;
        let mut region = SampleRegion::default();
        if let Some(start) = start {
            region = region.reachable_from(start.point()?);
        }
        if let Some(sphere) = sphere {
            region = region.within(sphere.point_in("center")?, sphere.number_in("radius")?);
        }
        draw(self.mesh.sampler(region, seed.map_or(Ok(0), |seed| seed.whole())?).or_throw()?, count, self.space)
    }
}

fn draw(sampler: Sampler, count: JsValue, space: Space) -> Outcome {
    let (count, mut numbers) = (input::count("count", count)?, Vec::new());
    let room = numbers.try_reserve(count.saturating_mul(space.dimensions()));
    room.map_err(|_| failure(&format!("{count} points do not fit in memory")))?;
    space.lay_out(&mut sampler.take(count).map(|location| location.point()), &mut numbers);
    Ok(Float64Array::from(&numbers[..]).into())
}
