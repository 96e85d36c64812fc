//! `path`, `nearest`, `info` and `check`.

use serde_json::json;

use crate::support::Folder;

#[test]
fn a_path_turns_at_the_inner_corner() {
    let folder = Folder::with_mesh();
    let corners = json!([[1.0, 0.0, 8.0], [4.0, 0.0, 4.0], [8.0, 0.0, 1.0]]);
    assert_eq!(
        folder.json("path ell.wm --from 1,0,8 --to 8,0,1"),
        json!({
            "status": "complete", "moved": [0.0, 0.0], "corners": corners, "points": corners,
            "plan_length": 10.0, "length": 10.0, "cost": 10.0, "links": [],
        })
    );
    assert_eq!(
        folder.text("path ell.wm --from 1,0,8 --to 8,0,1"),
        "A path of 10 from above and 10 over the ground, with 1 turn\n  1,0,8\n  4,0,4\n  8,0,1\n"
    );
}

#[test]
fn no_route_is_an_answer() {
    let folder = Folder::with_mesh();
    assert_eq!(folder.json("path ell.wm --from -8.5,0,0.5 --to 1,0,1")["status"], "unreachable");
    assert_eq!(folder.json("path ell.wm --from 1,-3,1 --to 2,0,2 --max-distance 2")["status"], "off_mesh");
}

#[test]
fn each_pair_gets_one_line() {
    let folder = Folder::with_mesh();
    let text = "\u{feff}x1;y1;z1;x2;y2;z2\r\n1;0;8;8;0;1\r\n-8,5;0;0,5;1;0;1\r\n\r\n1;0;1;3,5;0;1\r\n";
    folder.write("pairs.csv", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(folder.text("path ell.wm --pairs pairs.csv --lengths"), "10\nnone\n2.5\n");
    let lines = folder.text("path ell.wm --pairs pairs.csv --json");
    let status = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["status"].clone();
    assert_eq!(lines.lines().map(status).collect::<Vec<_>>(), ["complete", "unreachable", "complete"]);
}

#[test]
fn nearest_measures_in_three_dimensions() {
    let folder = Folder::with_mesh();
    assert_eq!(
        folder.json("nearest ell.wm --at -3,4,8"),
        json!({"point": [0.0, 0.0, 8.0], "distance": 5.0, "wall_distance": 0.0})
    );
    assert_eq!(
        folder.json("nearest ell.wm --at -3,4,8 --max-distance 4"),
        json!({"point": null, "distance": null, "wall_distance": null})
    );
}

#[test]
fn info_tells_a_level_from_a_mesh_by_content() {
    let folder = Folder::with_mesh();
    assert_eq!(
        folder.json("info floors.obj --skip hall"),
        json!({"triangles": 2, "bounds": [[20.0, 0.0, 0.0], [24.0, 0.0, 4.0]], "names": ["porch"]})
    );
    folder.write("misnamed.obj", folder.read("ell.wm"));
    let info = folder.json("info misnamed.obj");
    assert_eq!((&info["area"], &info["islands"], &info["tiles"]), (&json!(66.0), &json!(2), &json!(1)));
    assert_eq!(info["bounds"], json!([[-9.0, 0.0, 0.0], [10.0, 0.0, 10.0]]));
    assert_eq!(folder.json("check ell.wm"), json!({"valid": true, "polygons": info["polygons"]}));
}

#[test]
fn a_closed_pipe_changes_no_exit_code() {
    let folder = Folder::with_mesh();
    folder.write("many.pairs", "1 0 8 8 0 1\n".repeat(2000));
    let cases = [
        ("path ell.wm --pairs many.pairs --json", 0),
        ("info ell.wm", 0),
        ("bake floors.obj -o out.wm --cell 0.5", 0),
        ("--help", 0),
        ("info missing.wm", 1),
        ("info", 2),
    ];
    for (arguments, code) in cases {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status = folder.command(arguments).stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert_eq!(status.code(), Some(code), "{arguments}");
    }
}

#[test]
fn every_search_and_the_index_find_the_path() {
    let folder = Folder::with_mesh();
    assert!(folder.json("index ell.wm -o indexed.wm")["index_bytes"].as_u64() > Some(0));
    assert!(folder.read("indexed.wm").len() > folder.read("ell.wm").len());
    for way in
        ["indexed.wm", "ell.wm --index", "ell.wm --search astar", "ell.wm --search dijkstra", "ell.wm --search greedy"]
    {
        assert_eq!(folder.text(&format!("path {way} --from 1,0,8 --to 8,0,1 --lengths")), "10\n");
    }
}

#[test]
fn an_index_serves_each_filter_that_it_is_given() {
    let folder = Folder::with_mesh();
    let bytes = |flags: &str| folder.json(&format!("index ell.wm -o ell.wm {flags}"))["index_bytes"].as_u64().unwrap();
    let sizes = ["", "--cost 1=0.5", "--avoid 2", "--cost 1=0.5"].map(bytes);
    assert!(sizes[0] < sizes[1] && sizes[1] < sizes[2] && sizes[2] == sizes[3], "{sizes:?}");
    assert_eq!(folder.text("path ell.wm --cost 1=0.5 --from 1,0,8 --to 8,0,1 --lengths"), "10\n");
}

#[test]
fn a_path_can_be_partial_stop_short_or_keep_its_ends_heights() {
    let folder = Folder::with_mesh();
    let ask = |flags: &str| {
        let answer = folder.json(&format!("path ell.wm --from 3,1,0.5 {flags}"));
        json!([answer["status"], answer["corners"]])
    };
    assert_eq!(ask("--to -8.5,0,0.5 --partial"), json!(["partial", [[3.0, 0.0, 0.5], [0.0, 0.0, 0.5]]]));
    assert_eq!(ask("--to 7,0,0.5 --range 1"), json!(["complete", [[3.0, 0.0, 0.5], [6.0, 0.0, 0.5]]]));
    assert_eq!(ask("--to 7,2,0.5 --own-heights"), json!(["complete", [[3.0, 1.0, 0.5], [7.0, 2.0, 0.5]]]));
    folder.refuses("path ell.wm --from 0,0,0 --to 1,0,1 --range -1", 1, "range");
}
