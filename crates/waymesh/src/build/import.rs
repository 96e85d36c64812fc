//! Turns finished polygons into a mesh with the surface that they have: snap, weld, fill, cut and merge.

use super::cut::cut_into_tiles;
use super::outline::{Edge, fill, ring};
use super::placing::{Placing, Settings};
use super::surface::{Source, Surface};
use super::weld::Welder;
use crate::error::{Error, Result};
use crate::geom::{LatticePoint, Point};
use crate::mesh::{Mesh, TileKey};

/// One polygon of the source. Its outline and its holes may each have either winding.
#[derive(Clone, Copy, Default)]
pub(crate) struct Face<'a> {
    /// What an error calls it.
    pub number: usize,
    pub corners: &'a [u32],
    pub holes: &'a [Vec<u32>],
    /// For the edge that starts at each corner, whether it may be a portal. If this is `None`, all may.
    pub open: Option<&'a [bool]>,
    pub area: u8,
    /// It is a piece of the same source polygon as the face before it.
    pub continues: bool,
}

/// The faces may use only vertices that are there and finite.
pub(crate) fn import(vertices: &[Point], faces: &[Face<'_>], settings: &Settings) -> Result<Mesh> {
    let (placing, surface) = lay_out(vertices, faces, settings)?;
    let surfaces = match placing.tile_side {
        0 => vec![(TileKey::default(), surface)],
        side => cut_into_tiles(&surface, side, settings.tile_size)?,
    };
    let tiles = surfaces.into_iter().map(|(key, surface)| {
        let (key, origin) = placing.tile(key);
        surface.into_tile(key, origin, placing.tile_side, settings.merging)
    });
    Mesh::new(placing.layout(), tiles.collect())
}

/// Refuses the faces that [`import`] would, without making a mesh.
pub(crate) fn check_faces(vertices: &[Point], faces: &[Face<'_>], settings: &Settings) -> Result<()> {
    lay_out(vertices, faces, settings).map(drop)
}

fn lay_out(vertices: &[Point], faces: &[Face<'_>], settings: &Settings) -> Result<(Placing, Surface)> {
    let used = faces.iter().flat_map(|face| face.corners.iter().chain(face.holes.iter().flatten()));
    let placing = Placing::new(used.map(|&vertex| vertices[vertex as usize]), settings)?;
    let tracer = Tracer { vertices: vertices.iter().map(|&vertex| placing.snap(vertex)).collect(), placing: &placing };

    let (mut edges, mut ends) = (Vec::new(), vec![0]);
    for face in faces {
        tracer.trace(face, &mut edges);
        ends.push(edges.len());
    }
    let welder = Welder::new(&edges, placing.weld_steps);

    let (mut surface, mut polygon) = (Surface::default(), 0);
    for (face, range) in faces.iter().zip(ends.windows(2).map(|pair| pair[0]..pair[1])) {
        polygon += usize::from(!face.continues);
        let source = Source { polygon, area: face.area };
        // A face that welding would turn inside out keeps the outline that it came with.
        let is_filled = welder.weld(&edges, range.clone()).is_some_and(|welded| surface.add(&welded, source))
            || surface.add(&edges[range], source);
        if !is_filled {
            return Err(Error::geometry(format!("polygon {} {}", face.number, tracer.diagnose(face))));
        }
    }
    Ok((placing, surface))
}

/// Finds the edges of faces on the lattice, each with the ground on its left.
struct Tracer<'a> {
    vertices: Vec<LatticePoint>,
    placing: &'a Placing,
}

impl Tracer<'_> {
    /// A face with no area from above has no edges.
    fn trace(&self, face: &Face<'_>, edges: &mut Vec<Edge>) {
        let first = edges.len();
        edges.extend(self.ring(face.corners, face.open));
        if edges.len() > first {
            edges.extend(face.holes.iter().flat_map(|hole| self.ring(hole, None)).map(Edge::reversed));
        }
    }

    fn ring(&self, corners: &[u32], open: Option<&[bool]>) -> Vec<Edge> {
        let corner = |index: usize| (self.vertices[corners[index] as usize], open.is_none_or(|open| open[index]));
        ring((0..corners.len()).map(corner), self.placing.sliver_steps())
    }

    /// Why a face cannot be filled, as the end of a sentence.
    fn diagnose(&self, face: &Face<'_>) -> String {
        let is_sound = |corners: &[u32], holes: &[Vec<u32>]| {
            let mut edges = Vec::new();
            self.trace(&Face { corners, holes, ..Face::default() }, &mut edges);
            let welded = Welder::new(&edges, self.placing.weld_steps).weld(&edges, 0..edges.len());
            welded.iter().chain([&edges]).any(|edges| fill(edges, &mut Vec::new()))
        };
        if face.holes.is_empty() || !is_sound(face.corners, &[]) {
            return "crosses itself when seen from above; split it into simple ones".into();
        }
        let counts: Vec<_> = (1..face.holes.len()).collect();
        let hole = counts.partition_point(|&count| is_sound(face.corners, &face.holes[..count]));
        let problem = if !is_sound(&face.holes[hole], &[]) {
            "crosses itself when seen from above; split it into simple ones"
        } else if !is_sound(face.corners, &face.holes[hole..=hole]) {
            "is not inside its outline when seen from above; move the hole, or draw it as a notch in the outline"
        } else {
            "overlaps an earlier hole when seen from above; draw the two as one"
        };
        format!("has a hole, number {hole}, that {problem}")
    }
}
