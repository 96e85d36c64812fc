//! No output destroys what it was not meant for, and none is left half made.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use crate::support::Folder;

#[test]
fn no_output_replaces_a_file_that_the_input_refers_to() {
    let folder = Folder::with_mesh();
    folder.write("scene.gltf", r#"{"asset": {}, "buffers": [{"uri": "scene.data"}], "images": [{"uri": "wall.png"}]}"#);
    ["scene.data", "wall.png"].iter().for_each(|name| folder.write(name, "precious"));
    for command in [
        "bake scene.gltf -o scene.data",
        "import scene.gltf -o ./scene.data",
        "export scene.gltf -o wall.png",
        "path ell.wm --from 1,0,1 --to 2,0,2 --level scene.gltf --picture wall.png",
    ] {
        folder.refuses(command, 1, "that the input refers to");
    }
    assert!(["scene.data", "wall.png"].iter().all(|name| folder.read(name) == b"precious"));
}

#[test]
fn a_bin_file_is_replaced_only_by_one_of_its_own_kind() {
    let folder = Folder::with_mesh();
    folder.write("buffer.BIN", "precious");
    folder.write("agents.json", "[]");
    let [as_mesh, as_tiles] = ["import ell.obj -o", "export ell.wm -o"];
    for (command, file) in [(as_mesh, "mesh.bin"), (as_tiles, "tiles.bin")].repeat(2) {
        folder.text(&format!("{command} {file}"));
    }
    let trace = "crowd ell.wm agents.json --seconds 1 --trace";
    for (command, file) in
        [(as_mesh, "tiles.bin"), (as_tiles, "mesh.bin"), (as_tiles, "buffer.BIN"), (trace, "buffer.BIN")]
    {
        let before = folder.read(file);
        folder.refuses(&format!("{command} {file}"), 1, "holds other data");
        assert_eq!(folder.read(file), before);
    }
}

#[test]
fn a_trace_that_is_killed_leaves_nothing_behind() {
    let folder = Folder::with_mesh();
    folder.write("agents.json", json!([{"at": [1, 0, 1], "patrol": [[1, 0, 1], [9, 0, 1]]}]).to_string());
    let count = || fs::read_dir(folder.path("")).unwrap().count();
    let (before, mut walk) = (count(), folder.command("crowd ell.wm agents.json --seconds 300000 --trace trace.csv"));
    let mut running = walk.spawn().unwrap();
    for _ in 0..30 {
        std::thread::sleep(std::time::Duration::from_millis(10));
        assert_eq!(count(), before);
    }
    running.kill().and_then(|()| running.wait()).unwrap();
    assert_eq!(count(), before);
}

#[test]
fn advice_comes_before_the_long_work() {
    let folder = Folder::new();
    folder.write("huge.obj", "v 0 0 0\nv 0 0 1e4\nv 1e4 0 0\nv 0 3e3 0\nf 1 2 3\nf 1 4 2\n");
    let mut running = folder.command("bake huge.obj --threads 1 -o huge.wm").stderr(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(running.stderr.take().unwrap()).lines().next();
    running.kill().and_then(|()| running.wait()).unwrap();
    assert!(first.unwrap().unwrap().contains("same unit") && !folder.path("huge.wm").exists());
}

#[test]
fn info_lists_the_edits_and_a_path_tells_how_far_its_ends_moved() {
    let folder = Folder::with_mesh();
    let steps = json!([
        {"obstacle": {"name": "crate\n", "box": [[1, 0, 6], [2, 1, 7]]}},
        {"area": {"name": 7, "box": [[5, -1, 0], [6, 1, 4]]}},
        {"link": {"from": [1, 0, 1], "to": [9, 0, 1], "cost": 99}},
    ]);
    folder.write("steps.json", steps.to_string());
    folder.text("edit ell.wm steps.json -o ell.wm");
    let listed = json!([{"name": "crate\n", "kind": "obstacle"}, {"name": 7, "kind": "area"}, {"name": "unnamed-1", "kind": "link"}]);
    assert_eq!(folder.json("info ell.wm")["edits"], listed);
    assert!(folder.text("info ell.wm").contains("edits   obstacle \"crate\\n\"\n          area 7\n"));
    assert_eq!(folder.json("path ell.wm --from 1,0,1 --to 3,2,1")["moved"], json!([0.0, 2.0]));
    assert!(folder.text("path ell.wm --from 1,0,1 --to 3,2,1").contains("turns; the goal moved by 2"));
    let exported = folder.command("export ell.wm -o ell.bin").output().unwrap();
    assert!(String::from_utf8(exported.stderr).unwrap().starts_with("warning: links lose their costs"));
}
