//! Questions about places, which take no search.

use wasm_bindgen::prelude::*;
use waymesh::{Filter, Point};

use crate::input::{Input, number};
use crate::mesh::NavMesh;
use crate::output::{OrThrow, Outcome, Record};

#[wasm_bindgen]
impl NavMesh {
    pub fn nearest(&self, point: JsValue, max_distance: JsValue, filter: JsValue) -> Outcome {
        let (point, distance) = self.point_within(point, max_distance)?;
        Ok(self.space.place(self.mesh.nearest_with(point, distance, &read_filter(filter)?).or_throw()?))
    }

    pub fn contains(&self, point: JsValue, tolerance: JsValue) -> Outcome<bool> {
        let (point, distance) = self.point_within(point, tolerance)?;
        self.mesh.contains(point, distance).or_throw()
    }

    pub fn same_island(&self, from: JsValue, to: JsValue) -> Outcome<bool> {
        let [from, to] = self.space.ends(from, to)?;
        self.mesh.same_island(from, to).or_throw()
    }

    pub fn floor_under(&self, point: JsValue, max_drop: JsValue) -> Outcome {
        let (point, distance) = self.point_within(point, max_drop)?;
        Ok(self.space.place(self.mesh.floor_under(point, distance).or_throw()?))
    }

    pub fn pick(&self, origin: JsValue, direction: JsValue, max_distance: JsValue) -> Outcome {
        let (origin, distance) = self.point_within(origin, max_distance)?;
        Ok(self.space.place(self.mesh.pick(origin, self.space.read("direction", direction)?, distance).or_throw()?))
    }

    pub fn nearest_wall(&self, point: JsValue, max_distance: JsValue, filter: JsValue) -> Outcome {
        let (point, distance) = self.point_within(point, max_distance)?;
        let wall = self.mesh.nearest_wall_with(point, distance, &read_filter(filter)?).or_throw()?.map(|wall| {
            Record::new()
                .with("point", self.space.point(wall.location.point()))
                .with("normal", self.space.point(wall.normal))
                .with("distance", wall.distance)
        });
        Ok(wall.into())
    }

    pub fn ray(&self, from: JsValue, to: JsValue, filter: JsValue) -> Outcome {
        let [from, to] = self.space.ends(from, to)?;
        let end = self.mesh.ray_with(from, to, &read_filter(filter)?).or_throw()?.map(|end| {
            Record::new()
                .with("isClear", end.is_clear)
                .with("point", self.space.point(end.location.point()))
                .with("wallNormal", end.wall_normal.map(|normal| self.space.point(normal)))
        });
        Ok(end.into())
    }

    pub fn slide(&self, from: JsValue, to: JsValue, filter: JsValue) -> Outcome {
        let [from, to] = self.space.ends(from, to)?;
        Ok(self.space.place(self.mesh.slide_with(from, to, &read_filter(filter)?).or_throw()?))
    }
}

impl NavMesh {
    pub(crate) fn point_within(&self, point: JsValue, distance: JsValue) -> Outcome<(Point, f64)> {
        Ok((self.space.read("point", point)?, number("the distance", distance)?))
    }
}

pub(crate) fn read_filter(filter: JsValue) -> Outcome<Filter> {
    Input::new("filter", filter).filter()
}
