//! Asks a level's own triangles what is over a point and what is round it. All is in plan, in level units.

use crate::bake::{self, Snapped};
use crate::error::Result;
use crate::geom::{Bounds, BoxTree, Clipper, LatticeBox, Plane, Point, TIE_BREAK_STEPS, Triangle};
use crate::geom::{nearest_on_segment, round};
use crate::level::{Level, Tag};
use crate::mesh::Layout;

/// Where an upright line passes through a face.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crossing {
    pub height: f64,
    pub plane: Plane,
    pub faces_up: bool,
    pub tag: Tag,
}

impl Crossing {
    pub(super) fn degrees(&self) -> f64 {
        libm::atan(self.plane.slope.length()).to_degrees()
    }
}

/// From the bottom up.
pub(super) struct Column(pub Vec<Crossing>);

impl Column {
    /// The highest face that looks up, within some heights.
    pub(super) fn top_within(&self, low: f64, high: f64) -> Option<Crossing> {
        self.0.iter().rev().find(|crossing| crossing.faces_up && (low..=high).contains(&crossing.height)).copied()
    }

    pub(super) fn first_over(&self, height: f64) -> Option<Crossing> {
        self.0.iter().find(|crossing| crossing.height > height).copied()
    }
}

pub(super) struct Probe {
    /// A face counts as closed only if the bake fills its solid.
    faces: Vec<(Triangle, Tag)>,
    tree: BoxTree,
    /// The tree is in lattice steps from this point.
    origin: Point,
    step: f64,
}

impl Probe {
    pub(super) fn new(level: &Level, layout: &Layout) -> Result<Self> {
        let (frame, fills) =
            (layout.frame, bake::filling_triangles(level, &Snapped::new(level, layout, 1, |_| Ok(()))?));
        let tags = level.tags().iter().zip(fills).map(|(&tag, closed)| Tag { closed, ..tag });
        let triangles = level.triangles().map(|corners| Triangle(corners.map(|corner| frame.to_plan(corner))));
        let faces: Vec<_> = triangles.zip(tags).collect();
        let origin = faces.first().map_or(Point::default(), |face| face.0.0[0]);
        let snapped = |corner: Point| ((corner - origin) * (1.0 / frame.step())).to_array().map(round).into();
        let tree = BoxTree::new(faces.iter().map(|face| LatticeBox::of_triangle(face.0.0.map(snapped)).grown(1)));
        Ok(Self { faces, tree, origin, step: frame.step() })
    }

    /// What rounding may do to a height.
    pub(super) fn slack(&self) -> f64 {
        4.0 * self.step
    }

    fn visit(&self, low: Point, high: Point, mut visit: impl FnMut(&Triangle, Tag)) {
        let [low, high] = [low, high].map(|corner| (corner - self.origin) * (1.0 / self.step));
        self.tree.visit_meeting(Bounds { low, high }, |face| {
            let (triangle, tag) = &self.faces[face as usize];
            visit(triangle, *tag);
        });
    }

    pub(super) fn column(&self, point: Point) -> Column {
        // Round numbers are where edges are.
        let (point, mut crossings) = (point + TIE_BREAK_STEPS * self.step, Vec::new());
        self.visit(Point { z: f64::MIN, ..point }, Point { z: f64::MAX, ..point }, |&Triangle([a, b, c]), tag| {
            let upward = Triangle([a, b, c]).normal().z;
            let triangle = Triangle(if upward > 0.0 { [a, b, c] } else { [a, c, b] });
            if upward != 0.0 && triangle.covers(point) {
                let (plane, faces_up) = (Plane::of(triangle), upward > 0.0 || tag.double_sided && !tag.closed);
                crossings.push(Crossing { height: plane.height_at(point), plane, faces_up, tag });
            }
        });
        // A solid of no thickness is entered before it is left.
        let rank = |crossing: &Crossing| crossing.height + if crossing.faces_up { self.step } else { 0.0 };
        crossings.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
        Column(crossings)
    }

    /// Whether, going up through closed faces, exits ever outnumber entries.
    pub(super) fn is_in_solid(&self, point: Point) -> bool {
        let over = self.column(point).0.into_iter().filter(|crossing| crossing.tag.closed && crossing.height > point.z);
        bake::is_in_solid(over.map(|crossing| (crossing.height / self.step, crossing.faces_up)).collect())
    }

    /// The point of any face in an upright cylinder that is nearest to its axis.
    pub(super) fn nearest_in_cylinder(&self, axis: Point, radius: f64, [bottom, top]: [f64; 2]) -> Option<Point> {
        let (mut clipper, mut nearest, mut limit) = (Clipper::default(), None, radius);
        let [low, high] = [(-radius, bottom), (radius, top)].map(|(by, z)| Point::new(axis.x + by, axis.y + by, z));
        self.visit(low, high, |triangle, _| {
            clipper.start(triangle.0);
            clipper.keep(|point| point.z - bottom);
            clipper.keep(|point| top - point.z);
            let sides = clipper.outline().iter().zip(clipper.outline().iter().cycle().skip(1));
            let turns = sides.clone().map(|(&start, &end)| (end - start).cross(axis - start).z);
            let is_round = turns.clone().all(|turn| turn > 0.0) || turns.clone().all(|turn| turn < 0.0);
            for (start, end) in sides.map(|(start, end)| (start.flat(), end.flat())) {
                let point = match () {
                    () if is_round => axis.flat(),
                    () if start == end => start,
                    () => nearest_on_segment(start, end, axis.flat()),
                };
                if point.distance(axis.flat()) <= limit {
                    (limit, nearest) = (point.distance(axis.flat()), Some(Point { z: axis.z, ..point }));
                }
            }
        });
        nearest
    }
}
