//! `ray`, `sample`, and the distance to a wall in `nearest`.

use serde_json::json;

use crate::support::{Folder, assert_near};

#[test]
fn nearest_tells_how_far_the_wall_is() {
    let folder = Folder::with_mesh();
    assert_near(&folder.json("nearest ell.wm --at 3,1,3")["wall_distance"], 2.0_f64.sqrt(), 1e-12);
    assert_eq!(folder.text("nearest ell.wm --at 1,2,8"), "1,0,8, at a distance of 2, and 1 from a wall\n");
}

#[test]
fn a_ray_arrives_or_stops_or_slides() {
    let folder = Folder::with_mesh();
    assert_eq!(folder.text("ray ell.wm --from 1,0,7 --to 7,0,1"), "Clear to 7,0,1\n");
    let blocked = |point: [f64; 3]| json!({"clear": false, "point": point, "normal": [-1.0, 0.0, 0.0]});
    assert_eq!(folder.json("ray ell.wm --from 2,0,6 --to 6,0,8"), blocked([4.0, 0.0, 7.0]));
    assert_eq!(folder.json("ray ell.wm --from 2,0,6 --to 6,0,8 --slide"), blocked([4.0, 0.0, 8.0]));
    folder.refuses("ray ell.wm --from 2,0,6 --to nan,0,8", 1, "target");
}

#[test]
fn sample_prints_a_point_a_line_from_its_region() {
    let folder = Folder::with_mesh();
    let points = |flags: &str| -> Vec<[f64; 3]> {
        let lines = folder.text(&format!("sample ell.wm --count 50 --json {flags}"));
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    assert_eq!(points("--seed 1").len(), 50);
    assert_eq!(points("--seed 1"), points("--seed 1"));
    assert_ne!(points("--seed 1"), points("--seed 2"));
    assert!(points("--at 2,0,8 --within 1").iter().all(|point| point[2] >= 7.0));
    assert!(points("--reachable-from -8,0,0").iter().all(|point| point[0] <= -7.0));
}

#[test]
fn sample_says_when_there_is_nothing_to_draw_from() {
    let folder = Folder::with_mesh();
    let output = folder.command("sample ell.wm --at 2,5,2 --within 1").output().unwrap();
    assert!(output.status.success() && output.stdout.is_empty() && output.stderr.starts_with(b"warning:"));
    folder.refuses("sample ell.wm --at 2,0,2 --within -1", 1, "--within");
    folder.refuses("sample ell.wm --at 2,0,2", 2, "--within");
}
