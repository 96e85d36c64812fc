//! `geodesic`, on meshes and on levels.

use serde_json::json;

use crate::support::{Folder, assert_near};

/// A floor and a wall that share no vertex by number.
const FOLD: &str = "v 0 0 0\nv 0 0 8\nv 4 0 8\nv 4 0 0\nf 1 2 3 4\nv 4 0 0\nv 4 0 8\nv 4 4 8\nv 4 4 0\nf 5 6 7 8\n";

#[test]
fn a_soup_is_welded_and_unfolded() {
    let folder = Folder::new();
    folder.write("fold.obj", FOLD);
    let command = "geodesic fold.obj --from 0,-1,1 --to 4,4,7";
    assert_eq!(folder.text(command), "A path of 10, with 1 bend\n  0,0,1\n  4,0,4\n  4,4,7\n");
    let none = |status| json!({"status": status, "points": [], "length": 0.0});
    assert_eq!(folder.json(&format!("{command} --no-weld")), none("unreachable"));
    assert_eq!(folder.json(&format!("{command} --max-distance 0.5")), none("off_mesh"));
    folder.refuses(&format!("{command} --max-distance -1"), 1, "--max-distance");
}

#[test]
fn a_mesh_answers_each_pair_on_a_line() {
    let folder = Folder::with_mesh();
    assert_near(&folder.json("geodesic ell.wm --from 1,0,8 --to 8,0,1")["length"], 10.0, 1e-9);
    folder.write("pairs.txt", "1 0 8 8 0 1\n1 0 8 -8 0 0\n");
    let expected = "A path of 10, with 1 bend\nNo path: no edge joins the start's piece of the surface to the goal's\n";
    assert_eq!(folder.text("geodesic ell.wm --pairs pairs.txt"), expected);
    folder.write("far.txt", "1 0 8 1e99 0 1\n");
    folder.refuses("geodesic ell.wm --pairs far.txt", 1, "far.txt: pair 1");
    folder.refuses("geodesic ell.wm --from 1,0,8", 2, "--to");
}

#[test]
fn a_fin_is_refused_by_its_edge() {
    let folder = Folder::new();
    folder.write("fin.obj", format!("{FOLD}v 8 0 0\nf 4 3 9\n"));
    let named =
        "fin.obj: the surface is not a manifold: 3 faces meet at the edge from vertex 2 (4,0,8) to vertex 3 (4,0,0)";
    folder.refuses("geodesic fin.obj --from 0,0,0 --to 1,0,1", 1, named);
}
