//! A mesh and its queries.

use js_sys::{Float64Array, Uint32Array};
use wasm_bindgen::prelude::*;
use waymesh::debug::{Role, Shapes};
use waymesh::{Builder, Filter, Floor, PathLink, Point, SampleRegion};

use crate::input::Input;
use crate::output::{self, OrThrow, Outcome, array, failure, object, place};
use crate::{edit, settings};

#[wasm_bindgen]
pub struct NavMesh(pub(crate) waymesh::NavMesh);

#[wasm_bindgen]
impl NavMesh {
    pub fn from_bytes(bytes: &[u8]) -> Outcome<Self> {
        waymesh::NavMesh::from_bytes(bytes).or_throw().map(Self)
    }

    pub fn draw(floors: &JsValue, settings: &JsValue) -> Outcome<Self> {
        let mut builder = Builder::with_settings(settings::importer(settings)?);
        for floor in Input::new("floors", floors).items(floor)? {
            builder.add(floor).or_throw()?;
        }
        builder.build().or_throw().map(Self)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    pub fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    pub fn with_index(&self) -> Self {
        Self(self.0.clone().with_index())
    }

    pub fn for_radius(&self, radius: &JsValue) -> Outcome<Self> {
        self.0.for_radius(Input::new("radius", radius).number()?).or_throw().map(Self)
    }

    pub fn edit(&mut self, edits: &JsValue) -> Outcome<()> {
        self.0.edit_all(Input::new("edits", edits).items(edit::edit)?).or_throw()
    }

    pub fn summary(&self) -> JsValue {
        object(&[
            ("area", self.0.area().into()),
            ("polygons", self.0.polygon_count().into()),
            ("islands", self.0.island_count().into()),
            ("tiles", self.0.tile_count().into()),
            ("up", output::point(self.0.up())),
            ("agent", self.0.agent().map(output::agent).into()),
        ])
    }

    pub fn triangles(&self) -> JsValue {
        let all = self.0.triangles();
        let indices = Uint32Array::from(all.indices.as_flattened());
        object(&[("positions", output::points(all.vertices)), ("indices", indices.into())])
    }

    pub fn wireframe(&self) -> Outcome {
        let mut shapes = Shapes::with_sizes(0.0, 1.0).or_throw()?;
        shapes.add_mesh(&self.0);
        let of = |role| {
            output::points(shapes.lines().iter().filter(|line| line.role == role).flat_map(|line| [line.from, line.to]))
        };
        Ok(object(&[("walls", of(Role::Wall)), ("portals", of(Role::Portal)), ("links", of(Role::Link))]))
    }

    pub fn path(&self, from: &JsValue, to: &JsValue, options: &JsValue) -> Outcome {
        let [from, to] = ends(from, to)?;
        let path = self.0.path_with(from, to, &settings::path_options(options)?).or_throw()?;
        let link = |&PathLink { id, kind, corner, .. }| {
            object(&[("id", (id as f64).into()), ("kind", kind.into()), ("corner", corner.into())])
        };
        Ok(object(&[
            ("status", path.status().name().into()),
            ("corners", output::points(path.corners().iter().copied())),
            ("points", output::points(path.points().iter().copied())),
            ("links", array(path.links().iter().map(link))),
            ("length", path.length().into()),
            ("planLength", path.plan_length().into()),
            ("cost", path.cost().into()),
            ("moved", path.moved().map(array).into()),
        ]))
    }

    pub fn nearest(&self, point: &JsValue, max_distance: &JsValue, filter: &JsValue) -> Outcome {
        let (point, distance) = point_within(point, max_distance)?;
        self.0.nearest_with(point, distance, &read_filter(filter)?).or_throw().map(place)
    }

    pub fn floor_under(&self, point: &JsValue, max_drop: &JsValue) -> Outcome {
        let (point, distance) = point_within(point, max_drop)?;
        self.0.floor_under(point, distance).or_throw().map(place)
    }

    pub fn pick(&self, origin: &JsValue, direction: &JsValue, max_distance: &JsValue) -> Outcome {
        let (origin, distance) = point_within(origin, max_distance)?;
        self.0.pick(origin, Input::new("direction", direction).point()?, distance).or_throw().map(place)
    }

    pub fn nearest_wall(&self, point: &JsValue, max_distance: &JsValue, filter: &JsValue) -> Outcome {
        let (point, distance) = point_within(point, max_distance)?;
        let wall = self.0.nearest_wall_with(point, distance, &read_filter(filter)?).or_throw()?.map(|wall| {
            let (point, normal) = (place(Some(wall.location)), output::point(wall.normal));
            object(&[("point", point), ("normal", normal), ("distance", wall.distance.into())])
        });
        Ok(wall.into())
    }

    pub fn ray(&self, from: &JsValue, to: &JsValue, filter: &JsValue) -> Outcome {
        let [from, to] = ends(from, to)?;
        let end = self.0.ray_with(from, to, &read_filter(filter)?).or_throw()?.map(|end| {
            let (point, normal) = (place(Some(end.location)), end.wall_normal.map(output::point));
            object(&[("isClear", end.is_clear.into()), ("point", point), ("wallNormal", normal.into())])
        });
        Ok(end.into())
    }

    pub fn slide(&self, from: &JsValue, to: &JsValue, filter: &JsValue) -> Outcome {
        let [from, to] = ends(from, to)?;
        self.0.slide_with(from, to, &read_filter(filter)?).or_throw().map(place)
    }

    pub fn sample(&self, count: &JsValue, options: &JsValue) -> Outcome {
        let (count, options) = (Input::new("count", count).whole()?, Input::new("options", options));
        let (region, seed) = options.apply((SampleRegion::default(), 0), |(region, seed), key, value| {
            Ok(Some(match key {
                "seed" => (region, value.whole()?),
                "reachableFrom" => (region.reachable_from(value.point()?), seed),
                "within" => (region.within(value.field("center")?.point()?, value.field("radius")?.number()?), seed),
                _ => return Ok(None),
            }))
        })?;
        let mut points = Vec::new();
        points.try_reserve(count).map_err(|_| failure(&format!("{count} points do not fit in memory")))?;
        points.extend(self.0.sampler(region, seed).or_throw()?.take(count).map(|at| at.point().to_array()));
        Ok(Float64Array::from(points.as_flattened()).into())
    }
}

fn floor(floor: &Input) -> Outcome<Floor> {
    floor.apply(Floor::new(floor.field("outline")?.points()?), |floor, key, value| {
        Ok(Some(match key {
            "outline" => floor,
            "holes" => value.items(Input::points)?.into_iter().fold(floor, Floor::with_hole),
            "area" => floor.with_area(value.whole()?),
            _ => return Ok(None),
        }))
    })
}

pub(crate) fn ends(from: &JsValue, to: &JsValue) -> Outcome<[Point; 2]> {
    Ok([Input::new("from", from).point()?, Input::new("to", to).point()?])
}

fn point_within(point: &JsValue, distance: &JsValue) -> Outcome<(Point, f64)> {
    Ok((Input::new("point", point).point()?, Input::new("the distance", distance).number()?))
}

fn read_filter(filter: &JsValue) -> Outcome<Filter> {
    settings::filter(&Input::new("filter", filter))
}
