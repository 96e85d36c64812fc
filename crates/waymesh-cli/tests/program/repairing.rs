//! `check` of a level, and `repair`.

use serde_json::{Value, json};

use crate::support::Folder;

/// A square, two halves of another beside it of which one faces down, and a triangle without area.
const SOUP: &str = "v 0 0 0\nv 0 0 8\nv 8 0 8\nv 8 0 0\nf 1 2 3 4
v 8 0 0\nv 8 0 3\nv 16 0 3\nv 16 0 0\nf 8 7 6 5
v 8.0000001 0 3\nv 8 0 8\nv 16 0 8\nv 16 0 3\nf 9 10 11 12
v 4 0 0\nf 1 13 4\n";

#[track_caller]
fn assert_has(answer: &Value, expected: &Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&answer[key], value, "{key} in {answer}");
    }
}

#[test]
fn repair_cures_what_check_finds() {
    let folder = Folder::new();
    folder.write("soup.obj", SOUP);
    let faults = json!({"manifold": false, "pieces": 3, "boundary_edges": 13, "t_junctions": 1,
        "duplicate_vertices": 4, "degenerate_triangles": 1});
    assert_has(&folder.json("check soup.obj"), &faults);
    assert_has(&folder.json("check soup.obj --weld 0"), &json!({"duplicate_vertices": 3}));
    assert!(folder.text("check soup.obj").contains("at the edge from vertex 3 (8,0,0) to vertex 0 (0,0,0)"));

    let cures = json!({"changed": true, "triangles": 7, "welded_vertices": 4, "degenerate_triangles": 1,
        "t_junctions": 1, "turned_triangles": 2, "split_vertices": 0});
    assert_has(&folder.json("repair soup.obj -o clean.obj"), &cures);
    let clean = json!({"manifold": true, "fault": null, "pieces": 1, "boundary_edges": 7, "t_junctions": 0,
        "duplicate_vertices": 0, "degenerate_triangles": 0});
    assert_has(&folder.json("check clean.obj"), &clean);
    assert!(folder.text("repair clean.obj -o again.obj").contains("nothing to repair"));
    assert_eq!(folder.read("again.obj"), folder.read("clean.obj"));
}

#[test]
fn what_cannot_be_repaired_is_refused() {
    let folder = Folder::with_mesh();
    folder.refuses("repair ell.wm -o out.obj", 1, "only levels");
    folder.refuses("repair ell.obj -o out.wm", 2, ".obj");
    folder.refuses("repair ell.obj -o ell.obj", 1, "replace the input");
    folder.refuses("repair ell.obj -o out.obj --weld 1e300", 1, "no triangle with any area");
    folder.refuses("repair ell.obj -o out.obj --hole-width nan", 1, "--hole-width");
    folder.refuses("check ell.obj --weld -1", 1, "--weld");
    folder.refuses("check ell.wm --weld 1", 1, "leave out --weld");
    assert!(!folder.path("out.obj").exists());
}
