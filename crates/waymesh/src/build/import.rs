//! Turns finished polygons into a mesh of one tile, with the surface that they have.

use hashbrown::HashMap;

use super::merge_convex;
use crate::error::{Error, Result};
use crate::geom::{Across, Bounds, Frame, LatticePoint, MAX_REACH, MAX_SPAN, Point, doubled_area, triangulate};
use crate::mesh::{Assembler, Border, Layout, Mark, Mesh, TileKey};

/// One polygon of the source, in either winding.
pub(crate) struct Face<'a> {
    pub corners: &'a [u32],
    /// For the edge that starts at each corner, whether it may be a portal. If this is `None`, all may.
    pub open: Option<&'a [bool]>,
    pub area: u8,
    /// It is a piece of the same source polygon as the face before it.
    pub continues: bool,
}

/// A side of a triangle.
#[derive(Clone, Copy)]
struct Side {
    start: u32,
    is_open: bool,
}

/// Faces join where they have an edge between the same two positions.
pub(crate) struct Import {
    frame: Frame,
    origin: [i64; 3],
    vertices: Vec<LatticePoint>,
    /// For each vertex, the first one at its position.
    welded: Vec<u32>,
    sides: Vec<Side>,
    /// For each triangle, the number of its source polygon and its area id.
    sources: Vec<(usize, u8)>,
    face_count: usize,
    polygon_count: usize,
}

impl Import {
    /// `used` must list every vertex that a face will use.
    pub(crate) fn new(vertices: &[Point], used: impl Iterator<Item = u32>, up: Point) -> Result<Self> {
        let turned = Frame::new(up, 1.0)?;
        let bounds = Bounds::of(used.map(|vertex| turned.to_steps(vertices[vertex as usize])));
        let Bounds { low, high } = bounds.unwrap_or(Bounds { low: Point::default(), high: Point::new(1.0, 1.0, 1.0) });
        let largest = |point: Point| point.x.abs().max(point.y.abs()).max(point.z.abs());
        // The frame may halve this step. That still leaves room for a mesh twice as wide.
        let step = (largest(high - low) / f64::from(MAX_SPAN / 4))
            .max(largest(low).max(largest(high)) / (MAX_REACH / 4) as f64);
        if step > libm::ldexp(1.0, Frame::MAX_EXPONENT) {
            return Err(Error::too_large(format!(
                "the polygons reach from {low} to {high}, which is too large; scale them down"
            )));
        }
        let frame = Frame::new(up, step)?;
        let origin = (low * (1.0 / frame.step())).to_array().map(f64::round);
        let snap = |&vertex: &Point| {
            let steps = frame.to_steps(vertex).to_array();
            LatticePoint::from([0, 1, 2].map(|axis| (steps[axis].round() - origin[axis]) as i32))
        };
        let vertices: Vec<_> = vertices.iter().map(snap).collect();
        let mut firsts = HashMap::new();
        let welded = vertices.iter().zip(0..).map(|(&vertex, index)| *firsts.entry(vertex).or_insert(index)).collect();
        let origin = origin.map(|steps| steps as i64);
        Ok(Self {
            frame,
            origin,
            vertices,
            welded,
            sides: Vec::new(),
            sources: Vec::new(),
            face_count: 0,
            polygon_count: 0,
        })
    }

    /// A face with no area from above adds nothing.
    pub(crate) fn add(&mut self, face: &Face<'_>) -> Result<()> {
        self.face_count += 1;
        self.polygon_count += usize::from(!face.continues);
        let ring = self.counter_clockwise_ring(face);
        let points: Vec<_> = ring.iter().map(|side| self.vertices[side.start as usize].plan()).collect();
        if points.len() < 3 || points.iter().all(|&point| doubled_area(&[points[0], points[1], point]) == 0) {
            return Ok(());
        }
        if ring.len() == 3 {
            self.sides.extend(ring);
        } else {
            let outline: Vec<_> =
                (0..points.len()).map(|index| [points[index], points[(index + 1) % points.len()]]).collect();
            let filled = triangulate(&outline).ok_or_else(|| {
                let number = self.face_count - 1;
                Error::geometry(format!(
                    "polygon {number} crosses itself when seen from above; split it into simple ones"
                ))
            })?;
            let sides = filled.triangles.iter().flatten().zip(&filled.across);
            self.sides.extend(sides.map(|(&corner, across)| match *across {
                Across::Outline(edge) => ring[edge as usize],
                Across::Side(_) => Side { start: ring[corner as usize].start, is_open: true },
            }));
        }
        self.sources.resize(self.sides.len() / 3, (self.polygon_count, face.area));
        Ok(())
    }

    /// The face's sides, without those that have no length from above.
    fn counter_clockwise_ring(&self, face: &Face<'_>) -> Vec<Side> {
        let plan = |corner: usize| self.vertices[face.corners[corner] as usize].plan();
        let count = face.corners.len();
        let is_clockwise = doubled_area(&(0..count).map(plan).collect::<Vec<_>>()) < 0;
        let edges = (0..count).map(|from| (from, (from + 1) % count)).filter(|&(from, to)| plan(from) != plan(to));
        let side = |(from, to): (usize, usize)| Side {
            start: self.welded[face.corners[if is_clockwise { to } else { from }] as usize],
            is_open: face.open.is_none_or(|open| open[from]),
        };
        if is_clockwise { edges.rev().map(side).collect() } else { edges.map(side).collect() }
    }

    /// With `merge`, neighbours of one area id become one polygon wherever that is convex.
    pub(crate) fn finish(self, merge: bool) -> Result<Mesh> {
        let position = |side: u32| self.vertices[self.sides[side as usize].start as usize];
        let twins = self.twins();
        let belong_together = |&[a, b]: &[u32; 2]| {
            let (a, b) = (self.sources[a as usize / 3], self.sources[b as usize / 3]);
            a == b || (merge && a.1 == b.1)
        };
        let pairs =
            (0..).zip(&twins).filter_map(|(side, twin)| twin.filter(|&twin| side < twin).map(|twin| [side, twin]));
        let starts: Vec<_> = (0..self.sides.len() as u32).map(|side| position(side).plan()).collect();

        let mut assembler = Assembler::new(TileKey::default(), self.origin);
        for piece in merge_convex(&starts, pairs.filter(belong_together).collect(), usize::MAX) {
            let border = |side: u32| twins[side as usize].map_or(Border::Wall, |twin| Border::between(side, twin));
            let outline: Vec<_> = piece.sides.iter().map(|&side| (position(side), border(side))).collect();
            let triangles = piece.triangles.iter().map(|triangle| [0, 1, 2].map(|side| position(3 * triangle + side)));
            assembler.add_polygon(&outline, triangles, Mark::of_area(self.sources[piece.triangles[0] as usize].1));
        }
        Mesh::new(Layout { frame: self.frame, tile_side: 0, seam_reach: 0, agent: None }, vec![assembler.finish()])
    }

    fn twins(&self) -> Vec<Option<u32>> {
        let mut twins = vec![None; self.sides.len()];
        let mut unpaired = HashMap::new();
        for (index, side) in self.sides.iter().enumerate().filter(|(_, side)| side.is_open) {
            let end = self.sides[index - index % 3 + (index + 1) % 3].start;
            match unpaired.remove(&(end, side.start)) {
                Some(twin) => (twins[index], twins[twin as usize]) = (Some(twin), Some(index as u32)),
                None => _ = unpaired.entry((side.start, end)).or_insert(index as u32),
            }
        }
        twins
    }
}
