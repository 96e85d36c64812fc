//! A refusal says what the file is, and a level tells which other files belong to it.

use std::collections::BTreeSet;
use std::fs;

use waymesh::grid::Grid;
use waymesh::{Importer, Level, LevelOrMesh, NavMesh, read_pairs, referenced_files};

use super::assert_refused;
use crate::support::*;

const POINTER: &[u8] =
    b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a214614ab2935c943f9e0ff69d22e\nsize 12345\n";

#[test]
fn every_reader_names_a_file_of_another_kind() {
    let (folder, mut mesh) = (tempfile::tempdir().unwrap(), baker().bake(&yard()).unwrap());
    let kinds: [(&[u8], &str); 9] = [
        (b"", "is empty"),
        (b"\xef\xbb\xbf\r\n", "is empty"),
        (POINTER, "Git LFS pointer"),
        (b"Kaydara FBX Binary  \0\x1a\0", "FBX"),
        (b"; FBX 7.4.0 project file\n", "FBX"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a picture"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "a picture"),
        (b"PK\x03\x04\x14\0", "ZIP"),
        (b"v\0 \x000\0 \x000\0", "UTF-16 with no byte order mark"),
    ];
    for (content, kind) in kinds {
        for ending in ["obj", "glb", "gltf", "stl", "ply", "map", "wm", "bin"] {
            let file = folder.path().join("file").with_extension(ending);
            fs::write(&file, content).unwrap();
            let errors = [
                Level::open(&file).err(),
                Level::from_bytes(content).err(),
                NavMesh::open(&file).err(),
                NavMesh::from_bytes(content).err(),
                LevelOrMesh::open(&file).err(),
                Importer::new().open(&file).err(),
                Grid::open(&file).err(),
                read_pairs(&file).err(),
                mesh.edit_from_file(&file).err(),
            ];
            errors
                .map(|error| error.unwrap().to_string())
                .iter()
                .for_each(|said| assert!(said.contains(kind), "{said}"));
        }
    }
}

#[test]
fn a_file_that_is_cut_short_or_too_old_is_called_so() {
    let (level, mesh) = (yard(), baker().with_tile_size(0.0).bake(&yard()).unwrap());
    let [glb, set, saved] = [level.to_glb().unwrap(), mesh.to_detour().unwrap(), mesh.to_bytes()];
    assert_refused(&glb[..glb.len() - 9], "cut short");
    assert_refused(r#"{"asset": {"version": "2.0"}, "nodes": [{"me"#, "cut short");
    assert_refused("v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\nf 1 2", "cut short");
    assert!(NavMesh::from_bytes(&saved[..99]).unwrap_err().to_string().contains("cut short"));
    assert_refused(r#"{"asset": {"version": "1.0"}, "scene": "main", "scenes": {"main": {}}}"#, "glTF 1");
    assert_refused([&glb[..4], &[1], &glb[5..]].concat(), "glTF 1");
    assert_refused(&set[48..], "a bare Detour tile");
}

#[test]
fn a_buffer_that_was_never_pulled_is_not_read_as_numbers() {
    let folder = tempfile::tempdir().unwrap();
    let scene = r#"{"asset": {}, "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "level.bin"}]}"#;
    fs::write(folder.path().join("level.gltf"), scene).unwrap();
    fs::write(folder.path().join("level.bin"), POINTER).unwrap();
    let message = Level::open(folder.path().join("level.gltf")).unwrap_err().to_string();
    assert!(message.contains("level.bin: this is a Git LFS pointer"), "{message}");
}

#[test]
fn a_level_refers_to_its_buffers_libraries_and_textures() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("a.gltf", r#"{"buffers": [{"uri": "a%20b.bin"}, {"uri": "data:,"}], "images": [{"uri": "wall.png"}, {}]}"#),
        ("a.obj", "mtllib a.mtl missing.mtl\nv 0 0 0\n"),
        ("a.mtl", "newmtl wall\nmap_Kd -s 2 2 1 old wall.png\nbump wall.png\n"),
        ("a.ply", "ply\nformat ascii 1.0\ncomment TextureFile wall.png\nend_header\n"),
        ("a b.bin", ""),
        ("wall.png", ""),
        ("old wall.png", ""),
    ];
    files.iter().for_each(|(name, content)| fs::write(folder.path().join(name), content).unwrap());
    for (level, expected) in [
        ("a.gltf", &["a b.bin", "wall.png"][..]),
        ("a.obj", &["a.mtl", "old wall.png", "wall.png"]),
        ("a.ply", &["wall.png"]),
        ("missing.obj", &[]),
    ] {
        let found = BTreeSet::from_iter(referenced_files(folder.path().join(level)));
        assert_eq!(found, expected.iter().map(|name| folder.path().join(name)).collect());
    }
}

#[test]
fn a_whole_number_in_json_may_have_a_point() {
    let edited = |json: &str| {
        let mut mesh = baker().bake(&yard()).unwrap();
        mesh.edit_from_json(json).map(|_| mesh.to_bytes())
    };
    let steps = r#"[{"area": {"name": 7, "id": 1, "flags": 20, "box": [[1, -1, 1], [4.5, 1, 4]]}},
        {"link": {"name": "1.0 \" 2.0", "from": [2, 0, 2], "to": [18, 0, 2], "id": 9007199254740993, "kind": 3}}]"#;
    let pointed =
        steps.replace(": 7,", ": 7.0,").replace(": 1,", ": 1.00,").replace("20", "2e1").replace(": 3}", ": 3.0}");
    assert!(edited(&pointed).unwrap() == edited(steps).unwrap());
    assert!(edited(&steps.replace(": 1,", ": 1.5,")).unwrap_err().to_string().contains("whole number"));
    assert!(edited(&pointed.replace("\"flags\"", "\"id\"")).unwrap_err().to_string().contains("duplicate"));
}
