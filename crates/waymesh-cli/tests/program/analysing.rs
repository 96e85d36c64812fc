//! `explain`, `stages` and `analyze`, and files for other programs.

use serde_json::json;

use crate::support::{Folder, assert_near};

/// Two floors, of which the second is a step of 0.5 up.
const STEP: &str = "v 0 0 0\nv 0 0 4\nv 5 0 4\nv 5 0 0\nf 1 2 3 4\nv 5 .5 0\nv 5 .5 4\nv 9 .5 4\nv 9 .5 0\nf 5 6 7 8\n";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("step.obj", STEP);
    folder
}

#[test]
fn explain_answers_for_a_spot_and_for_a_way() {
    let folder = folder();
    assert_eq!(folder.json("explain step.obj --at 2,0,2"), json!({"walkable": true}));
    assert_eq!(folder.json("explain step.obj --at 2,0,2 --to 0.1,0,2 --method exact")["reason"], "too_near_edge");
    let text = folder.text("explain step.obj --at 2,0,2 --to 7,0.5,2");
    assert!(
        text.starts_with("Not joined: the step at 5, 0, ") && text.ends_with("0.50 high; the climb is 0.40\n"),
        "{text}"
    );
    assert_eq!(
        folder.json("explain step.obj --at 2,0,2 --to 7,0.5,2 --climb 0.5"),
        json!({"walkable": true, "joined": true})
    );
}

#[test]
fn stages_writes_two_pictures_of_each() {
    let folder = folder();
    let answer = folder.json("stages step.obj -o out --size 200 --heights -1:0.2");
    assert_eq!(answer["files"].as_array().unwrap().len(), 20);
    assert_eq!(answer["stages"][0]["counts"]["walkable"], 4);
    assert!(folder.read("out/06-distance-field-section.png").starts_with(b"\x89PNG"));
    folder.refuses("stages step.obj -o out --section 1,0,1:1,5,1", 1, "--section");
    folder.refuses("stages step.obj -o out --method exact", 2, "voxel");
}

#[test]
fn the_jumps_of_an_analysis_are_edits() {
    let folder = folder();
    assert!(folder.json("analyze step.obj -o out --svg")["jumps"].as_u64().unwrap() > 0);
    folder.text("bake step.obj -o step.wm");
    folder.text("edit step.wm out/jumps.json -o step.wm");
    assert_eq!(folder.json("path step.wm --from 2,0,2 --to 7,0.5,2")["status"], "complete");
    folder.refuses("analyze step.obj -o out --jump-drop -1", 1, "--jump-drop");
}

#[test]
fn a_mesh_goes_to_detour_and_to_glb_and_back() {
    let folder = Folder::with_mesh();
    for file in ["ell.BIN", "ell.glb"] {
        folder.text(&format!("export ell.wm -o {file}"));
        assert_near(
            &folder.json(&format!("import {file} -o back.wm"))["area"],
            folder.json("info ell.wm")["area"].as_f64().unwrap(),
            1e-6,
        );
    }
    folder.refuses("import ell.BIN -o back.wm --up z", 1, "--up");
    folder.refuses("export ell.glb -o level.bin", 1, "bake this level first");
}
