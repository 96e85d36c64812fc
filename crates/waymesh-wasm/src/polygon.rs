//! A mesh's polygons as plain objects, its lines, and corridors.

use wasm_bindgen::prelude::*;
use waymesh::debug::{Role, Shapes};
use waymesh::{Edge, EdgeKind, Polygon, PolygonId};

use crate::mesh::NavMesh;
use crate::output::{OrThrow, Outcome, Record, array};
use crate::query::read_filter;
use crate::space::Space;

#[wasm_bindgen]
impl NavMesh {
    pub fn polygons(&self, within: JsValue) -> Outcome {
        let polygons = match self.space.input("within", within).given() {
            Some(within) => self.mesh.polygons_in(within.bounds()?).or_throw()?,
            None => self.mesh.polygons().collect(),
        };
        Ok(array(polygons.into_iter().map(|each| self.space.polygon(each))))
    }

    pub fn polygon_at(&self, point: JsValue, max_distance: JsValue, filter: JsValue) -> Outcome {
        let (point, distance) = self.point_within(point, max_distance)?;
        let found = self.mesh.nearest_with(point, distance, &read_filter(filter)?).or_throw()?;
        let polygon = found.map(|found| self.mesh.polygon(found.polygon())).transpose().or_throw()?;
        Ok(polygon.map(|polygon| self.space.polygon(polygon)).into())
    }

    pub fn corridor(&self, from: JsValue, to: JsValue, options: JsValue) -> Outcome {
        let [from, to] = self.space.ends(from, to)?;
        let corridor = self.mesh.corridor(from, to, &self.space.path_options(options)?).or_throw()?;
        Ok(Record::new()
            .with("status", corridor.status().name())
            .with("polygons", array(corridor.polygons().map(|each| self.space.polygon(each))))
            .with("portals", array(corridor.portals().map(|each| self.space.edge(each))))
            .into())
    }

    pub fn wireframe(&self) -> Outcome {
        let mut shapes = Shapes::with_sizes(0.0, 1.0).or_throw()?;
        shapes.add_mesh(&self.mesh);
        let of = |role| {
            let lines = shapes.lines().iter().filter(|line| line.role == role);
            self.space.points(lines.flat_map(|line| [line.from, line.to]))
        };
        let walls = Record::new().with("walls", of(Role::Wall));
        Ok(walls.with("portals", of(Role::Portal)).with("links", of(Role::Link)).into())
    }
}

impl Space {
    pub(crate) fn polygon(self, polygon: Polygon<'_>) -> Record {
        Record::new()
            .with("id", id(polygon.id()))
            .with("areaId", polygon.area_id())
            .with("flags", polygon.flags())
            .with("island", polygon.island())
            .with("area", polygon.area())
            .with("center", self.point(polygon.center()))
            .with("edges", array(polygon.edges().map(|each| self.edge(each))))
    }

    fn edge(self, edge: Edge) -> Record {
        let (kind, neighbor) = match edge.kind {
            EdgeKind::Portal(neighbor) => ("portal", Some(id(neighbor))),
            EdgeKind::Frontier => ("frontier", None),
            _ => ("wall", None),
        };
        let ends = Record::new().with("start", self.point(edge.start)).with("end", self.point(edge.end));
        ends.with("kind", kind).with("neighbor", neighbor)
    }
}

/// A text, so that it can be compared and be a key.
fn id(id: PolygonId) -> String {
    let [north, east, fingerprint, index] = id.to_bits();
    format!("{},{}:{fingerprint}:{index}", east.cast_signed(), north.cast_signed())
}
