//! The triangles of one glTF mesh, in its own space. Points and lines are passed over.
//!
//! A mesh has at most three vertices for each triangle, so a limit on triangles also bounds the memory.

use std::ops::Range;

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::document::{Document, Primitive};
use super::{damaged, draco, item};
use crate::error::{Error, Result};
use crate::geom::Point;
use crate::level::Soup;

pub(super) struct Mesh<'a> {
    pub soup: Soup,
    /// The names of materials, each with a run of triangles that has it.
    pub materials: Vec<(&'a str, Range<usize>)>,
}

/// How many triangles a mesh has, found without reading a buffer.
pub(super) fn triangle_count(document: &Document, index: usize) -> Result<usize> {
    item(&document.meshes, index, "mesh")?.primitives.iter().try_fold(0_usize, |total, primitive| {
        Ok(total.saturating_add(Surface::of(document, primitive)?.map_or(0, |surface| surface.triangle_count)))
    })
}

pub(super) fn read<'a>(document: &'a Document, buffers: &mut Buffers, index: usize) -> Result<Mesh<'a>> {
    let mut mesh = Mesh { soup: Soup::default(), materials: Vec::new() };
    for primitive in &item(&document.meshes, index, "mesh")?.primitives {
        let Some(surface) = Surface::of(document, primitive)? else { continue };
        let start = mesh.soup.indices.len();
        mesh.soup.append(match &primitive.extensions.draco {
            Some(packed) => {
                let positions = item(&document.accessors, surface.positions, "accessor")?;
                draco::read(packed, positions, surface.triangle_count, buffers)?
            }
            None => surface.read(document, buffers)?,
        })?;
        if let Some(material) = primitive.material.and_then(|material| document.materials.get(material)) {
            mesh.materials.extend(material.name.as_deref().map(|name| (name, start..mesh.soup.indices.len())));
        }
    }
    Ok(mesh)
}

#[derive(Clone, Copy)]
enum Mode {
    List,
    Strip,
    Fan,
}

/// A primitive that has triangles.
struct Surface {
    mode: Mode,
    positions: usize,
    indices: Option<usize>,
    triangle_count: usize,
}

impl Surface {
    fn of(document: &Document, primitive: &Primitive) -> Result<Option<Self>> {
        let mode = match primitive.mode {
            Some(0..=3) => return Ok(None),
            Some(4) | None => Mode::List,
            Some(5) => Mode::Strip,
            Some(6) => Mode::Fan,
            Some(mode) => return Err(damaged(format!("a primitive has the unknown mode {mode}"))),
        };
        let Some(positions) = primitive.attributes.position else { return Ok(None) };
        let corners = primitive.indices.unwrap_or(positions);
        let count = item(&document.accessors, corners, "accessor")?.count;
        let triangle_count = match mode {
            Mode::List if count.is_multiple_of(3) => count / 3,
            Mode::List => return Err(damaged(format!("accessor {corners} has {count} corners, not three a triangle"))),
            Mode::Strip | Mode::Fan => count.saturating_sub(2),
        };
        Ok((triangle_count > 0).then_some(Self { mode, positions, indices: primitive.indices, triangle_count }))
    }

    fn read(&self, document: &Document, buffers: &mut Buffers) -> Result<Soup> {
        let positions = Accessor::<3>::open(document, buffers, self.positions)?;
        let mut corners = match self.indices {
            Some(index) => read_indices(&Accessor::open(document, buffers, index)?, index, positions.count())?,
            None => (0..positions.count() as u32).collect(),
        };
        let position = |vertex: u32| self.position(&positions, vertex);
        let vertices = if positions.count() <= corners.len() {
            (0..positions.count() as u32).map(position).collect::<Result<_>>()?
        } else {
            // The array is shared with other primitives, so take only what this one uses.
            let used = corners.iter().copied().map(position).collect::<Result<_>>()?;
            corners = (0..corners.len() as u32).collect();
            used
        };
        let triangle = |number: usize| match self.mode {
            Mode::List => [3 * number, 3 * number + 1, 3 * number + 2],
            Mode::Strip => [number, number + 1 + number % 2, number + 2 - number % 2],
            Mode::Fan => [0, number + 1, number + 2],
        };
        let triangles = (0..self.triangle_count).map(|number| triangle(number).map(|corner| corners[corner]));
        Ok(Soup::new(vertices, triangles.collect()))
    }

    fn position(&self, positions: &Accessor<3>, vertex: u32) -> Result<Point> {
        let position = Point::from(positions.get(vertex as usize));
        if position.is_finite() {
            return Ok(position);
        }
        Err(Error::geometry(format!(
            "vertex {vertex} of accessor {} is at {position}, but coordinates must be finite",
            self.positions
        )))
    }
}

fn read_indices(indices: &Accessor<1>, accessor: usize, vertex_count: usize) -> Result<Vec<u32>> {
    let index = |corner: usize| match indices.get(corner) {
        [vertex] if f64::from(vertex as u32) == vertex && (vertex as usize) < vertex_count => Ok(vertex as u32),
        [vertex] => Err(Error::geometry(format!(
            "accessor {accessor} uses vertex {vertex}, but its primitive has {vertex_count}, counted from 0"
        ))),
    };
    (0..indices.count()).map(index).collect()
}
