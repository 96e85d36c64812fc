//! The glTF reader.
#![no_main]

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

libfuzzer_sys::fuzz_target!(init: { sow([SEED.into(), level().to_glb().unwrap()]) }, |bytes: &[u8]| {
    read_level(bytes);
});
