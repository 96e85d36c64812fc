//! OBJ files as exporters and people write them, and files that are no level.

use waymesh::{Level, Point};

const CLEAN: &str = "v 0 0 0\nv 0 0 20.5\nv 20.5 -1 20.5\nv 20.5 0 0\nf 1 2 3\nf 1 3 4\n";

fn read(text: &str) -> Level {
    Level::from_bytes(text.as_bytes()).unwrap()
}

#[test]
fn a_file_saved_another_way_is_the_same_level() {
    let marked = format!("\u{feff}{CLEAN}");
    let (vertices, faces) = CLEAN.split_at(CLEAN.find('f').unwrap());
    let texts = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(' ', " \t").replace('\n', " \n\n  "),
        CLEAN.replace('\n', " # in C:\\levels\\\n"),
        CLEAN.replace("f 1 ", "f 1\\ \r\n"),
        CLEAN.replace("20.5", "+2.05E+01"),
        CLEAN.replace('.', ","),
        CLEAN.replace("f 1 2 3\nf 1 3 4\n", "l 1 2\nf -4/1/1 -3//2 -2/7 -1"),
        format!("{}{faces}", vertices.replace('\n', " 0.5 0.5 0.5\n")),
        format!("{faces}{vertices}"),
        format!("{vertices}f 1 2\nf 3\nf\n{faces}"),
        marked.clone(),
    ];
    let encodings = [
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        [b"# Gr\xf6\xdfe\n", CLEAN.as_bytes()].concat(),
    ];
    assert_eq!(read(CLEAN).triangles().next().unwrap()[2], Point::new(20.5, -1.0, 20.5));
    for bytes in texts.map(String::into_bytes).into_iter().chain(encodings) {
        assert!(Level::from_bytes(&bytes).unwrap().triangles().eq(read(CLEAN).triangles()), "{}", bytes.escape_ascii());
    }
}

#[test]
fn objects_groups_and_materials_are_names() {
    let text = "v 0 0 0\nv 0 0 1\nv 1 0 0\no Tür # a door\ng left wing\nusemtl Material #25\nf 1 2 3\n\
                 o roof\nf 1 2 3\nusemtl tile\nf 1 2 3\n";
    let level = read(text);
    let count = |name| {
        let mut rest = level.clone();
        rest.skip(name).unwrap();
        (name, 3 - rest.triangle_count())
    };
    let expected =
        [("Material #25", 2), ("Tür", 1), ("left", 1), ("left wing", 1), ("roof", 2), ("tile", 1), ("wing", 1)];
    assert_eq!(Vec::from_iter(level.names().map(count)), expected);
}

#[test]
fn a_written_level_reads_back_to_the_last_bit() {
    let corners = [[0.1 + 0.2, 1e-300, 6_378_137.000_000_1], [1e300, -0.0, 1.0 / 3.0], [9.0; 3], [1.0; 3]];
    let level = Level::from_triangles(&corners, &[[3, 1, 0]]).unwrap();
    assert!(read(&level.to_obj()).triangles().eq(level.triangles()));
}

#[test]
fn an_error_names_the_line_and_the_cause() {
    for (line, message) in [
        ("f 1 2 999", "face uses vertex 999, but the file has 4"),
        ("f 1 2 -5", "face uses vertex -5, but only 4 come before it"),
        ("f 0 1 2", "face uses vertex 0, but vertices are counted from 1"),
        ("f 1 2 x", "expected a face's vertex numbers, but found \"x\""),
        ("v nan 0 0", "expected three finite numbers for a vertex, but found \"nan\""),
        ("v 1 2é 0", "expected three finite numbers for a vertex, but found \"2é\""),
    ] {
        let error = Level::from_bytes(format!("{CLEAN}{line}\n").replace('\n', "\r\n").as_bytes()).unwrap_err();
        assert_eq!(error.to_string(), format!("line 7: {message}"));
    }
}

#[test]
fn content_decides_the_kind_before_the_ending() {
    let folder = tempfile::tempdir().unwrap();
    let open = |name: &str, content: &str| {
        std::fs::write(folder.path().join(name), content).unwrap();
        Level::open(folder.path().join(name))
    };
    assert_eq!(open("level.glb", CLEAN).unwrap().triangle_count(), 2);
    assert_eq!(open("level.OBJ", &format!("exported today\n{CLEAN}")).unwrap().triangle_count(), 2);
    for (name, content, cause) in [
        ("empty.glb", "", "is empty, so it has no triangles"),
        ("points.obj", "v 0 0 0", "no triangles"),
        ("baked.obj", "WAYMESH\0", "Waymesh mesh, not a level"),
        ("arena.mesh", "mesh\n2\n0 0\n", "Polyanya"),
        ("level.fbx", "Kaydara", "OBJ, glTF, STL or PLY"),
    ] {
        let message = open(name, content).unwrap_err().to_string();
        assert!(message.contains(name) && message.contains(cause), "{message}");
    }
}
