//! Paths as plain objects.

use wasm_bindgen::prelude::*;
use waymesh::{Goal, Path, PathLink, PathOptions, Point};
use waymesh_binding::tables;

use crate::input::Input;
use crate::mesh::NavMesh;
use crate::output::{OrThrow, Outcome, Record, array};
use crate::shape;
use crate::space::Space;

#[wasm_bindgen]
impl NavMesh {
    pub fn path(&self, from: JsValue, to: JsValue, options: JsValue) -> Outcome {
        let (from, to) = self.space.trip(from, to)?;
        Ok(self.space.path(&self.mesh.path_with(from, to, &self.space.path_options(options)?).or_throw()?).into())
    }

    pub fn path_to_nearest(&self, from: JsValue, goals: JsValue, options: JsValue) -> Outcome {
        let (from, goals) = (self.space.read("from", from)?, self.space.goals(goals)?);
        let (options, mut path) = (self.space.path_options(options)?, Path::new());
        let goal = waymesh::Search::new().find_nearest(&self.mesh, from, &goals, &options, &mut path).or_throw()?;
        Ok(self.space.path(&path).with("goal", goal).into())
    }

    pub fn paths(&self, pairs: JsValue, options: JsValue) -> Outcome {
        let pairs = self.space.input("pairs", pairs).items(|pair| pair.tuple(Input::point, "a start and a goal"))?;
        let paths = self.mesh.paths(&pairs, &self.space.path_options(options)?).or_throw()?;
        Ok(array(paths.iter().map(|path| self.space.path(path))))
    }
}

impl Space {
    pub(crate) fn trip(self, from: JsValue, to: JsValue) -> Outcome<(Point, Goal)> {
        Ok((self.read("from", from)?, shape::goal(&self.input("to", to))?))
    }

    pub(crate) fn goals(self, goals: JsValue) -> Outcome<Vec<Goal>> {
        self.input("goals", goals).items(shape::goal)
    }

    pub(crate) fn path_options(self, options: JsValue) -> Outcome<PathOptions> {
        self.input("options", options).apply(&tables::PATH, PathOptions::default())
    }

    pub(crate) fn path(self, path: &Path) -> Record {
        let points = |points: &[Point]| self.points(points.iter().copied());
        let link = |&PathLink { id, kind, arc, from, to, is_reversed, corner, point, .. }| {
            self.link(id, kind, arc, [from, to])
                .with("isReversed", is_reversed)
                .with("corner", corner)
                .with("point", point)
        };
        Record::new()
            .with("status", path.status().name())
            .with("corners", points(path.corners()))
            .with("points", points(path.points()))
            .with("facings", points(path.facings()))
            .with("links", array(path.links().iter().map(link)))
            .with("length", path.length())
            .with("planLength", path.plan_length())
            .with("cost", path.cost())
            .with("wholeCost", path.whole_cost())
            .with("moved", path.moved().map(array))
    }
}
