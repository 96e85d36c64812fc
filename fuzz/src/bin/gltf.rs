//! The glTF reader.
#![no_main]

use draco_core::{DataType, EncoderBuffer, EncoderOptions, GeometryAttributeType, Mesh, MeshEncoder, PointAttribute};
use waymesh_fuzz::{level, read_level, sow};

const SEED: &str = r#"{"asset": {}, "nodes": [{"children": [1], "scale": [1, -1, 1]},
 {"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}, {"attributes": {"POSITION": 1}, "mode": 6}]}],
"accessors": [{"bufferView": 0, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC3",
  "sparse": {"count": 1, "indices": {"bufferView": 0, "componentType": 5121}, "values": {"bufferView": 0}}},
 {"bufferView": 1, "componentType": 5120, "count": 3, "type": "VEC3"}],
"bufferViews": [{"buffer": 0, "byteLength": 16, "byteStride": 4},
 {"buffer": 0, "byteLength": 12, "extensions": {"EXT_meshopt_compression":
  {"buffer": 1, "byteLength": 37, "byteStride": 4, "count": 3, "mode": "ATTRIBUTES", "filter": "EXPONENTIAL"}}}],
"buffers": [{"uri": "data:,%00bcdefghijklmnop"}, {"uri": "data:,%A0%00%00%00%00abcdefghijklmnopqrstuvwxyz012345"}]}"#;

/// A .glb whose one primitive is compressed, so that a changed byte of the file is a changed byte of Draco's data.
fn draco_seed() -> Vec<u8> {
    let (mut mesh, mut attribute, mut packed) = (Mesh::new(), PointAttribute::new(), EncoderBuffer::new());
    let corners = [[0.0_f32, 0.0, 0.0], [0.0, 0.0, 2.0], [1.0, 0.0, 0.0], [1.0, 0.5, 2.0]];
    attribute.init(GeometryAttributeType::Position, 3, DataType::Float32, false, corners.len());
    attribute.buffer_mut().write(0, &corners.as_flattened().iter().flat_map(|x| x.to_le_bytes()).collect::<Vec<_>>());
    mesh.set_num_points(corners.len());
    mesh.add_attribute(attribute);
    for face in [[0, 1, 2], [2, 1, 3]] {
        mesh.add_face(face.map(draco_core::PointIndex));
    }
    let mut encoder = MeshEncoder::new();
    encoder.set_mesh(mesh);
    encoder.encode(&EncoderOptions::new(), &mut packed).unwrap();
    let length = packed.data().len();
    let document = format!(
        r#"{{"asset": {{}}, "nodes": [{{"mesh": 0}}], "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "indices": 1,
"extensions": {{"KHR_draco_mesh_compression": {{"bufferView": 0, "attributes": {{"POSITION": 0}}}}}}}}]}}],
"accessors": [{{"componentType": 5126, "count": 4, "type": "VEC3"}}, {{"componentType": 5123, "count": 6, "type": "SCALAR"}}],
"bufferViews": [{{"buffer": 0, "byteLength": {length}}}], "buffers": [{{"byteLength": {length}}}]}}"#
    );
    let chunk = |kind: &[u8], data: &[u8]| [&(data.len() as u32).to_le_bytes(), kind, data].concat();
    let chunks = [chunk(b"JSON", document.as_bytes()), chunk(b"BIN\0", packed.data())].concat();
    let file = [b"glTF\x02\0\0\0".as_slice(), &(12 + chunks.len() as u32).to_le_bytes(), &chunks].concat();
    assert_eq!(waymesh::Level::from_bytes(&file).unwrap().triangle_count(), 2);
    file
}

libfuzzer_sys::fuzz_target!(init: { sow([SEED.into(), level().to_glb().unwrap(), draco_seed()]) }, |bytes: &[u8]| {
    read_level(bytes);
});
