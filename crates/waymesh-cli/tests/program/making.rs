//! `demo`, `bake` and `import`.

use serde_json::json;
use waymesh::{Agent, Baker, Level, NavMesh, Partition};

use crate::support::{Folder, assert_near};

#[test]
fn the_demo_writes_its_files_and_its_suggestions_work() {
    let folder = Folder::new();
    let text = folder.text("demo");
    assert!(folder.read("waymesh-demo/courtyard.png").starts_with(b"\x89PNG"));
    let wide = folder.json("path waymesh-demo/courtyard.wm --from 2,1.5,2 --to 22,1.8,2");
    assert_near(&wide["plan_length"], 33.3, 0.5);

    let suggestions = text.lines().filter_map(|line| line.strip_prefix("  waymesh "));
    let answers: Vec<_> = suggestions.map(|suggestion| folder.json(suggestion)).collect();
    assert_near(&answers[1]["plan_length"], 29.3, 0.7);
    assert!(folder.read("waymesh-demo/slim.png").starts_with(b"\x89PNG"));
    assert!(text.contains("12 of the 12 agents arrived") && answers[2]["arrived"] == 12, "{text}{}", answers[2]);
    assert_eq!(String::from_utf8_lossy(&folder.read("waymesh-demo/crowd.svg")).matches("<circle").count(), 12);
}

#[test]
fn a_bake_keeps_the_radius_from_the_edge_and_says_what_it_made() {
    let folder = Folder::new();
    let answer = folder.json("bake floors.obj -o out.wm --radius 1 --cell 0.05 --method voxel --verbose");
    assert_eq!((&answer["triangles"], &answer["islands"]), (&json!(4), &json!(2)));
    assert_near(&answer["area"], 8.0 * 8.0 + 2.0 * 2.0, 2.5);
    assert_eq!(answer["stages"][1]["stage"], "heightfield");
    let info = folder.json("info out.wm");
    assert_eq!(info["area"], answer["area"]);
    assert_eq!(info["agent"], json!({"radius": 1.0, "height": 1.8, "climb": 0.4, "slope": 45.0}));
}

#[test]
fn the_program_bakes_the_same_bytes_as_the_library() {
    let folder = Folder::new();
    let level = Level::open(folder.path("floors.obj")).unwrap();
    let agent = Agent::default().with_radius(0.3).with_height(2.5).with_climb(0.2).with_slope(30.0);
    let cases = [
        ("", Baker::default()),
        ("--radius 0.3 --height 2.5 --climb 0.2 --slope 30", Baker::new(agent)),
        ("--cell 0.25 --tile-size 4", Baker::default().with_cell(0.25).with_tile_size(4.0)),
        ("--ledge-filter off --threads 1", Baker::default().with_ledge_filter(false)),
        ("--partition watershed", Baker::default().with_partition(Partition::Watershed)),
        ("--max-vertices 3 --max-edge-length 2", Baker::default().with_max_vertices(3).with_max_edge_length(2.0)),
        ("--min-island-area 12", Baker::default().with_min_island_area(12.0)),
        ("--keep-near -1,0,5", Baker::default().with_keep_near([-1.0, 0.0, 5.0])),
    ];
    for (flags, baker) in cases {
        folder.text(&format!("bake floors.obj -o out.wm {flags}"));
        assert!(folder.read("out.wm") == baker.bake(&level).unwrap().to_bytes(), "{flags}");
    }
}

#[test]
fn parts_are_skipped_blocked_and_given_areas_by_name() {
    let folder = Folder::new();
    for command in ["bake --skip hall", "bake --block hall", "import --skip hall"] {
        folder.text(&format!("{command} floors.obj -o out.wm --area porch=7"));
        let mesh = NavMesh::open(folder.path("out.wm")).unwrap();
        assert!(mesh.bounds().unwrap().low.x >= 20.0, "{command}");
        assert!(mesh.polygons().all(|polygon| polygon.area_id() == 7), "{command}");
    }
}

#[test]
fn a_warning_goes_to_standard_error_and_leaves_the_json_whole() {
    let output = Folder::new().command("bake floors.obj -o out.wm --cell 0.5 --json").output().unwrap();
    let answer: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let warning = answer["warnings"][0].as_str().unwrap();
    assert_eq!(String::from_utf8(output.stderr).unwrap(), format!("warning: {warning}\n"));
}

#[test]
fn an_import_keeps_the_surface_with_or_without_merging() {
    let folder = Folder::new();
    folder.write("square.obj", "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 0 3 0\nf 1 2 3\nf 1 3 4\n");
    for (flags, polygons) in [("--up z", 2), ("--up -z --merge", 1), ("--up 0,0,5", 2)] {
        let answer = folder.json(&format!("import square.obj -o out.wm {flags}"));
        assert_eq!((&answer["polygons"], &answer["area"]), (&json!(polygons), &json!(9.0)), "{flags}");
    }
}

#[test]
fn a_box_paints_the_ground_in_it() {
    let folder = Folder::new();
    folder.text("bake floors.obj --area-box -1,-1,4:11,1,6=3 -o painted.wm");
    assert_eq!(folder.json("path painted.wm --from 5,0,1 --to 5,0,9 --cost 3=2")["cost"], 10.0);
    folder.refuses("bake floors.obj --area-box 0,0,0=3 -o painted.wm", 2, "--area-box");
}
