//! A stage in cross-section: what an upright plane through two points cuts.

use super::view::{Block, StageView};
use crate::draw::{Picture, Tint};
use crate::error::{Error, Result};
use crate::geom::{Clipper, Point};

/// A block with no thickness is drawn this share of its width thick.
const LEAST_THICKNESS: f64 = 0.6;

impl StageView {
    /// A labelled picture from the side, of the upright cut between two points. The first is on the left.
    ///
    /// # Errors
    /// If a point is not finite, or one is straight over the other.
    pub fn section(&self, from: impl Into<Point>, to: impl Into<Point>) -> Result<Picture> {
        let (from, to) = (from.into(), to.into());
        let [start, end] = [from, to].map(|end| self.frame.to_plan(end).flat());
        let along = (end - start).normalized();
        let along = along.ok_or_else(|| {
            Error::setting("section", [from.to_array(), to.to_array()], "two finite points, apart from above")
        })?;
        let mut knife = Knife { start, along, length: start.distance(end), clipper: Clipper::default() };

        let mut scene = self.labelled_scene();
        scene.portals.extend(self.level.iter().filter_map(|triangle| knife.cut(triangle)));
        for &Block { low, high, tint } in &self.blocks {
            let top = [[low.x, low.y], [high.x, low.y], [high.x, high.y], [low.x, high.y]]
                .map(|[x, y]| Point::new(x, y, high.z));
            if let Some([left, right]) = knife.cut(&top) {
                let thickness = (high.z - low.z).max(LEAST_THICKNESS * (high.y - low.y));
                scene.add_rectangle(left - Point::Y * thickness, [right - left, Point::Y * thickness], tint);
            }
        }
        scene.notes.extend(self.faces.iter().filter_map(|(triangle, tint)| Some((*tint, knife.cut(triangle)?))));
        scene.notes.extend(self.thick_lines.iter().filter_map(|ends| Some((Tint::Ink, [knife.cut(ends)?[0]; 2]))));
        Ok(Picture::new(scene))
    }
}

struct Knife {
    start: Point,
    along: Point,
    length: f64,
    clipper: Clipper,
}

impl Knife {
    /// The ends of the cut through a convex figure, from left to right: how far along, and how high.
    fn cut(&mut self, figure: &[Point]) -> Option<[Point; 2]> {
        let aside = |point: Point| self.along.cross(point - self.start).z;
        let sides = figure.iter().zip(figure.iter().cycle().skip(1));
        let crossings = sides.filter(|&(&a, &b)| (aside(a) > 0.0) != (aside(b) > 0.0)).map(|(&a, &b)| {
            let point = a + (b - a) * (aside(a) / (aside(a) - aside(b)));
            Point::new(self.along.dot(point - self.start), point.z, 0.0)
        });
        self.clipper.start(crossings);
        self.clipper.keep(|point| point.x);
        self.clipper.keep(|point| self.length - point.x);
        let order = |a: &Point, b: &Point| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y));
        let ends = self.clipper.outline().iter().copied();
        Some([ends.clone().min_by(order)?, ends.max_by(order)?])
    }
}
