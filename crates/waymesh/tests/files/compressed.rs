//! glTF that is compressed, that reaches into other folders, or that Waymesh wrote.

use base64::prelude::{BASE64_STANDARD, Engine};
use draco_core::{DataType, EncoderBuffer, EncoderOptions, GeometryAttributeType, Mesh, MeshEncoder, PointAttribute};
use optimesh::{indexcodec, vertexcodec};
use serde_json::{Value, json};
use waymesh::{Level, Point, ReadOptions, Transform};

use super::{assert_refused, corners};
use crate::support::{block, level};

const TRIANGLE: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [0.0, 0.0, 2.5], [1.0, 0.0, 0.0]];

fn positions() -> Vec<u8> {
    TRIANGLE.as_flattened().iter().flat_map(|coordinate| coordinate.to_le_bytes()).collect()
}

fn document(data: &[u8]) -> Value {
    json!({
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
            {"bufferView": 1, "componentType": 5123, "count": 3, "type": "SCALAR"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": data.len()}],
        "buffers": [{"uri": format!("data:;base64,{}", BASE64_STANDARD.encode(data))}, {}],
    })
}

#[test]
fn meshopt_views_are_unpacked_unless_they_claim_too_much() {
    let mut data = vec![0; 1000];
    let split = vertexcodec::encode_vertex_buffer(&mut data, &positions(), 3, 12);
    let length = indexcodec::encode_index_buffer(&mut data[split..], &[0, 1, 2]);
    let view = |offset: usize, length: usize, stride: usize, mode: &str| {
        let packed = json!({"buffer": 0, "byteOffset": offset, "byteLength": length, "byteStride": stride, "count": 3, "mode": mode});
        json!({"buffer": 1, "byteLength": 3 * stride, "extensions": {"EXT_meshopt_compression": packed}})
    };
    let mut document = document(&data);
    document["bufferViews"] = json!([view(0, split, 12, "ATTRIBUTES"), view(split, length, 2, "TRIANGLES")]);
    document["meshes"][0]["primitives"][0]["indices"] = json!(1);
    assert_eq!(corners(document.to_string()), [TRIANGLE.map(Point::from)]);
    document["bufferViews"][0]["extensions"]["EXT_meshopt_compression"]["count"] = json!(4_000_000_000_u64);
    assert_refused(document.to_string(), "cannot hold 4000000000 elements");
}

#[test]
fn a_draco_primitive_is_decoded() {
    let (mut mesh, mut attribute, mut packed) = (Mesh::new(), PointAttribute::new(), EncoderBuffer::new());
    attribute.init(GeometryAttributeType::Position, 3, DataType::Float32, false, 3);
    attribute.buffer_mut().write(0, &positions());
    mesh.set_num_points(3);
    mesh.add_attribute(attribute);
    mesh.add_face([0, 1, 2].map(draco_core::PointIndex));
    let mut encoder = MeshEncoder::new();
    encoder.set_mesh(mesh);
    encoder.encode(&EncoderOptions::new(), &mut packed).unwrap();
    let text = |data: &[u8]| {
        let (mut document, draco) = (document(data), json!({"bufferView": 0, "attributes": {"POSITION": 0}}));
        document["meshes"][0]["primitives"][0]["extensions"] = json!({"KHR_draco_mesh_compression": draco});
        document.to_string()
    };
    let [mut found] = corners(text(packed.data()))[..] else { panic!("there must be one triangle") };
    let first = found.iter().position(|&corner| corner == Point::default()).unwrap();
    found.rotate_left(first);
    assert_eq!(found, TRIANGLE.map(Point::from));
    assert_refused(text(&packed.data()[..20]), "Draco data in buffer view 0 cannot be decoded");
}

#[test]
fn a_buffer_in_another_folder_is_read_only_if_that_is_allowed() {
    let root = tempfile::tempdir().unwrap();
    let [levels, data] = ["levels", "data"].map(|name| root.path().join(name));
    [&levels, &data].into_iter().for_each(|folder| std::fs::create_dir(folder).unwrap());
    let (mut document, file) = (document(&positions()), levels.join("level.gltf"));
    document["buffers"][0]["uri"] = json!("../data/level.bin");
    std::fs::write(&file, document.to_string()).unwrap();
    std::fs::write(data.join("level.bin"), positions()).unwrap();
    let open = |folder| Level::open_with(&file, &ReadOptions::new().with_allowed_folder(folder));
    assert!(Level::open(&file).is_err() && open(&levels).is_err());
    assert_eq!(open(&data).unwrap().triangle_count(), 1);
}

#[test]
fn a_written_glb_keeps_its_millimetres_far_from_the_origin() {
    for offset in [0.0, 5.4e6] {
        let level =
            level([block(0.001..3.0, 0.0..1.0, 0.0..2.0).with_transform(Transform::from_translation([offset; 3]))]);
        let found = corners(level.to_glb().unwrap());
        assert_eq!(found.len(), 12);
        assert!(found.as_flattened().iter().zip(level.triangles().flatten()).all(|(a, b)| a.distance(b) < 1e-6));
    }
}
