//! Obstacles and areas as a mesh holds them, and what they make of one base tile.

use std::sync::Arc;

use super::carve::{Base, Carved, Effect, Sheet, Stencil, carve};
use super::footprint::Footprint;
use super::{Name, Volume};
use crate::error::{Error, Result};
use crate::geom::{Bounds, BoxTree, Clipper, LatticeBox, LatticePoint, Point, hull};
use crate::mesh::{Layout, Tile, TileKey};

/// A mask reaches this many steps beyond its triangle, so that rounding leaves no crack between two.
const MASK_OVERLAP_STEPS: f64 = 2.0;

/// With more shapes on a tile than this, its polygons are found through a tree.
const FEW_SHAPES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Obstacle,
    Area { id: Option<u8>, flags: u16 },
}

#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub name: Name,
    /// Shapes that were added later have higher ranks.
    pub rank: u64,
    pub role: Role,
    pub volume: Volume,
    pub(super) footprint: Arc<Footprint>,
}

impl Shape {
    pub(super) fn new(name: Name, rank: u64, role: Role, volume: Volume, layout: &Layout) -> Result<Self> {
        let (kind, footprint) = match role {
            Role::Obstacle => ("obstacle", Footprint::blocked_by(&volume, layout)),
            Role::Area { .. } => ("area", Footprint::within(&volume, layout)),
        };
        let footprint = footprint.map_err(|problem| Error::geometry(format!("the {kind} {name} {problem}")))?;
        Ok(Self { name, rank, role, volume, footprint: Arc::new(footprint) })
    }

    pub(crate) fn is_over(&self, key: TileKey, layout: &Layout) -> bool {
        self.footprint.is_over(key, layout)
    }

    pub(super) fn flags(&self) -> u16 {
        match self.role {
            Role::Obstacle => 0,
            Role::Area { flags, .. } => flags,
        }
    }
}

/// How the polygons of a carved tile come by their flags.
#[derive(Debug, Default)]
pub(super) struct Flagging {
    /// For each polygon, those of the base tile.
    own: Vec<u16>,
    /// A polygon and an area that is on it, by its place among the tile's shapes.
    painted: Vec<[u32; 2]>,
}

impl Flagging {
    /// Nothing, if no area is on the tile.
    pub(super) fn flags(&self, shapes: &[Arc<Shape>]) -> Vec<u16> {
        let mut flags = self.own.clone();
        self.painted.iter().for_each(|&[polygon, shape]| flags[polygon as usize] |= shapes[shape as usize].flags());
        flags
    }
}

/// The tile with the shapes carved into it, or `None` if none touches it. They must be in the order of their ranks.
pub(super) fn apply(tile: &Tile, layout: &Layout, shapes: &[Arc<Shape>]) -> Result<Option<(Tile, Flagging)>> {
    if shapes.is_empty() {
        return Ok(None);
    }
    let (base, origin) = (Base::new(tile), Point::from(tile.origin.map(|steps| steps as f64)));
    let placed: Vec<_> = shapes.iter().map(|shape| Placed::new(&shape.footprint, origin)).collect();
    let touches = touches(&base, &placed);
    if touches.is_empty() {
        return Ok(None);
    }
    let mut is_touched = vec![false; tile.polygons.len()];
    touches.iter().for_each(|&[polygon, _]| is_touched[polygon as usize] = true);
    let draw = |sheet: &Sheet, stencil: &mut Stencil| {
        let on = |&polygon: &u32| {
            let first = touches.partition_point(|touch| touch[0] < polygon);
            touches[first..].iter().take_while(move |touch| touch[0] == polygon).map(|touch| touch[1])
        };
        let mut numbers: Vec<_> = sheet.polygons.iter().flat_map(on).collect();
        numbers.sort_unstable();
        numbers.dedup();
        for number in numbers {
            let effect =
                if shapes[number as usize].role == Role::Obstacle { Effect::Cut } else { Effect::Paint(number) };
            placed[number as usize].draw(tile, sheet, effect, stencil);
        }
    };
    let Carved { mut tile, painted } = carve(&base, layout.tile_side, is_touched, draw)?;
    let own = if painted.is_empty() { Vec::new() } else { tile.polygons.iter().map(|own| own.mark.flags).collect() };
    for &[polygon, shape] in &painted {
        if let Role::Area { id, flags } = shapes[shape as usize].role {
            let mark = &mut tile.polygons[polygon as usize].mark;
            (mark.area, mark.flags) = (id.unwrap_or(mark.area), mark.flags | flags);
        }
    }
    Ok(Some((tile, Flagging { own, painted })))
}

/// Each polygon with each shape that may act on it, in order.
fn touches(base: &Base<'_>, placed: &[Placed]) -> Vec<[u32; 2]> {
    let mut touches = Vec::new();
    let tree = (placed.len() > FEW_SHAPES).then(|| BoxTree::new(base.boxes.iter().copied()));
    for (shape, number) in placed.iter().zip(0..) {
        let mut offer = |polygon: u32, limit: f64| {
            touches.extend(shape.may_touch(base, polygon).then_some([polygon, number]));
            limit
        };
        match &tree {
            Some(tree) => _ = tree.visit_near(shape.bounds, 4.0, &mut offer),
            None => (0..base.boxes.len() as u32).for_each(|polygon| _ = offer(polygon, 0.0)),
        }
    }
    touches.sort_unstable();
    touches
}

/// A footprint in steps from a tile's origin.
struct Placed {
    ring: Vec<Point>,
    bounds: Bounds,
}

impl Placed {
    fn new(Footprint { ring, bounds }: &Footprint, origin: Point) -> Self {
        let bounds = Bounds { low: bounds.low - origin, high: bounds.high - origin };
        Self { ring: ring.iter().map(|&point| point - origin.flat()).collect(), bounds }
    }

    fn meets(&self, other: &LatticeBox, axis: usize) -> bool {
        self.bounds.low.to_array()[axis] <= f64::from(other.high[axis])
            && f64::from(other.low[axis]) <= self.bounds.high.to_array()[axis]
    }

    fn may_touch(&self, base: &Base<'_>, polygon: u32) -> bool {
        let has_beyond =
            |[start, end]: [Point; 2]| self.ring.iter().all(|&at| (end - start).cross(at - start).z <= 0.0);
        (0..3).all(|axis| self.meets(&base.boxes[polygon as usize], axis))
            && !base.edges_of(polygon).any(|(_, ends)| has_beyond(ends.map(|end| end.to_point())))
    }

    /// Where only some of the ground under the ring has the right height, that ground is the ring's mask.
    fn draw(&self, tile: &Tile, sheet: &Sheet, effect: Effect, stencil: &mut Stencil) {
        let [lowest, highest] = [self.bounds.low.z, self.bounds.high.z];
        let spans = |other: &LatticeBox| lowest <= f64::from(other.low[2]) && f64::from(other.high[2]) <= highest;
        let numbers = sheet.polygons.iter().flat_map(|&polygon| tile.polygons[polygon as usize].triangles.clone());
        let boxed =
            numbers.map(|triangle| tile.triangle(triangle)).map(|corners| (LatticeBox::of_triangle(corners), corners));
        let under = boxed.filter(|(bounds, _)| self.meets(bounds, 0) && self.meets(bounds, 1));
        let mut clipper = Clipper::default();
        let mut is_in_range = |(bounds, corners): (LatticeBox, [LatticePoint; 3])| {
            spans(&bounds) || {
                self.clip(&mut clipper, corners.map(LatticePoint::to_point), 0.0);
                clipper.outline().iter().all(|point| (lowest..=highest).contains(&point.z))
            }
        };
        if spans(&sheet.bounds) || under.clone().all(&mut is_in_range) {
            return stencil.draw(&self.ring, effect);
        }
        let mask = under.filter_map(|(_, corners)| {
            self.clip(&mut clipper, corners.map(LatticePoint::to_point), 2.0 * MASK_OVERLAP_STEPS);
            clipper.keep(|point| point.z - lowest);
            clipper.keep(|point| highest - point.z);
            (!clipper.is_empty()).then(|| widened(clipper.outline()))
        });
        stencil.draw_within(&self.ring, effect, &mask.collect::<Vec<_>>());
    }

    /// Leaves the part of a triangle that is within a margin of the ring's box.
    fn clip(&self, clipper: &mut Clipper, corners: [Point; 3], margin_steps: f64) {
        clipper.start(corners);
        for axis in 0..2 {
            clipper.keep(|point| (point - self.bounds.low).to_array()[axis] + margin_steps);
            clipper.keep(|point| (self.bounds.high - point).to_array()[axis] + margin_steps);
        }
    }
}

/// A clockwise ring round a convex outline with some room to spare, on the lattice.
fn widened(outline: &[Point]) -> Vec<Point> {
    let offsets = [[1.0, 1.0], [1.0, -1.0], [-1.0, -1.0], [-1.0, 1.0]].map(|[x, y]| Point::new(x, y, 0.0));
    let whole = |point: Point| Point::new(point.x.round(), point.y.round(), 0.0);
    let around = |&point: &Point| offsets.map(|offset| whole(point) + offset * MASK_OVERLAP_STEPS);
    hull(&outline.iter().flat_map(around).collect::<Vec<_>>())
}
