//! Searching a grid, and importing one.

use serde_json::json;

use crate::support::{Folder, assert_near};

/// Holds `yard.map`, whose last cell is cut off, and `yard.scen` with a query from (0, 0) to this goal.
fn yard([x, y]: [i32; 2]) -> Folder {
    let folder = Folder::new();
    folder.write("yard.map", "type octile\r\nheight 3\r\nwidth 4\r\nmap\r\n....\r\n...@\r\n@@@.\r\n");
    folder.write("yard.scen", format!("version 1\n0 yard.map 4 3 0 0 {x} {y} 0\n"));
    folder
}

const GRID: &str = "grid yard.map --scen yard.scen";

#[test]
fn each_search_gives_the_length_and_the_corners() {
    let folder = yard([2, 1]);
    assert_eq!(folder.json(GRID)["cells"], json!([[0, 0], [1, 1], [2, 1]]));
    assert_eq!(folder.text(GRID), "A path of 2.414, with 1 turn\n");
    for (flags, length) in [("--search astar", 2.414), ("--moves 4", 3.0), ("--search bfs --moves 4", 3.0)] {
        assert_near(&folder.json(&format!("{GRID} {flags}"))["length"], length, 1e-3);
    }
}

#[test]
fn no_path_is_an_answer() {
    for goal in [[3, 2], [3, 1]] {
        assert_eq!(yard(goal).json(GRID), json!({"length": null, "cells": []}));
    }
}

#[test]
fn a_map_is_imported_whatever_its_name() {
    let folder = yard([0, 0]);
    folder.write("yard.txt", folder.read("yard.map"));
    let mesh = folder.json("import yard.txt -o yard.wm");
    assert_eq!([&mesh["area"], &mesh["islands"]], [&json!(8.0), &json!(2)]);
}

#[test]
fn with_a_radius_a_map_becomes_a_flat_mesh_that_keeps_from_its_walls() {
    let folder = yard([0, 0]);
    folder.json("import yard.map -o yard.wm --radius 4 --cell-size 16");
    assert_near(&folder.json("path yard.wm --from 0,0,0 --to 0,32,0")["length"], 24.0, 0.01);
    folder.refuses("import yard.map -o yard.wm --radius 4", 1, "--radius");
    folder.refuses("import yard.map -o yard.wm --radius 0.4 --skip roof", 2, "--skip");
    folder.refuses("import yard.map -o yard.wm --cell-size 16", 2, "--radius");
    folder.refuses("import yard.scen -o yard.wm --radius 0.4", 1, "yard.scen");
}

#[test]
fn wrong_input_is_named() {
    let folder = yard([4, 0]);
    folder.refuses(GRID, 1, "yard.scen:2: the goal (4, 0) is outside");
    folder.refuses(&format!("{GRID} --search jps --moves 4"), 2, "--search astar");
    folder.refuses("bake yard.map -o yard.wm", 1, "can be imported");
    folder.write("yard.map", "type octile\nheight 1\nwidth 2\nmap\n@\n");
    folder.refuses(GRID, 1, "yard.map:5: the row has 1");
    folder.write("yard.map", "type octile\nheight 1\nwidth 1\nmap\n@\n");
    folder.refuses("import yard.map -o yard.wm", 1, "no open cell");
}
