//! Primitives that Draco has compressed. `draco-core` decodes them, within what the primitive says that it has.

use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};

use super::accessor::unit_of;
use super::buffers::Buffers;
use super::damaged;
use super::document::{Accessor, Draco};
use crate::error::Result;
use crate::geom::Point;
use crate::level::Soup;

/// Exporters may count a primitive's triangles before their encoder has changed a few.
const SPARE_FACES: u64 = 64;

/// Room for all the attributes of a vertex, which are decoded whether they are wanted or not.
const BYTES_PER_POINT: u64 = 512;

pub(super) fn read(draco: &Draco, positions: &Accessor, triangle_count: usize, buffers: &mut Buffers) -> Result<Soup> {
    let broken = |cause: String| damaged(format!("the Draco data in buffer view {} {cause}", draco.buffer_view));
    let (bytes, range) = buffers.view(draco.buffer_view)?;
    let faces = triangle_count as u64 + SPARE_FACES;
    let limits = DecodeLimits::default().with_max_faces(faces).with_max_points(3 * faces);
    let mut packed =
        DecoderBuffer::new(&bytes[range]).with_limits(limits.with_max_decoded_bytes(3 * faces * BYTES_PER_POINT));
    let mut mesh = Mesh::new();
    MeshDecoder::new()
        .decode(&mut packed, &mut mesh)
        .map_err(|cause| broken(format!("cannot be decoded ({cause})")))?;

    let id = draco.attributes.position.and_then(|id| id.try_into().ok());
    let attribute = id.and_then(|id| mesh.attribute_by_unique_id(id)).filter(|found| found.num_components() == 3);
    let values = attribute.ok_or_else(|| broken("has no positions".into()))?.read_f32s(mesh.num_points(), 3);
    let unit = unit_of(positions.component_type).filter(|_| positions.normalized);
    let scaled = |value: f32| unit.map_or(value.into(), |unit| (f64::from(value) / unit).max(-1.0));
    let vertices = values.as_chunks::<3>().0.iter().map(|vertex| Point::from(vertex.map(scaled)));
    let soup = Soup::new(vertices.collect(), mesh.faces().iter().map(|face| face.map(|corner| corner.0)).collect());
    soup.check().map(|()| soup)
}
