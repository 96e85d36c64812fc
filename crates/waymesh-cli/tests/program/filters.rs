//! Costs, avoided ground, links and wider agents in `path`, `ray` and `nearest`.

use serde_json::json;
use waymesh::{Area, Edit, Importer, Link, Volume};

use crate::support::{Folder, assert_near};

/// Holds `pond.wm`: a floor 20 square with area 1 and flag 4 on the 8 square in its middle, and a link in one corner.
fn pond() -> Folder {
    let (folder, corners) = (Folder::new(), [[0.0, 0.0, 0.0], [0.0, 0.0, 20.0], [20.0, 0.0, 20.0], [20.0, 0.0, 0.0]]);
    let mut mesh = Importer::new().polygons(&corners, &[[0, 1, 2, 3]]).unwrap();
    let area = Area::new(Volume::cuboid([6.0, -1.0, 6.0], [14.0, 1.0, 14.0])).with_id(1).with_flags(4);
    let link = Link::new([1.0, 0.0, 1.0], [5.0, 0.0, 1.0]).with_cost(1.0).with_kind(2).with_id(9);
    mesh.edit_all([Edit::area("pond", area), Edit::link("slide", link)]).unwrap();
    mesh.save(folder.path("pond.wm")).unwrap();
    folder
}

#[test]
fn path_heeds_costs_and_what_is_avoided() {
    let (folder, round) = (pond(), 8.0 + 8.0 * 2.0_f64.sqrt());
    for (flags, cost) in [
        ("", 16.0),
        ("--cost 1=0.5", 12.0),
        ("--cost 1=1.25", 18.0),
        ("--cost 1=9 --search astar", round),
        ("--avoid 1 --cost 1=0.5 --index", round),
        ("--avoid-flags 4", round),
        ("--require-flags 4", 8.0),
    ] {
        assert_near(&folder.json(&format!("path pond.wm --from 2,0,10 --to 18,0,10 {flags}"))["cost"], cost, 1e-5);
    }
    folder.refuses("path pond.wm --from 2,0,10 --to 18,0,10 --cost 1=-2", 1, "area 1");
    folder.refuses("path pond.wm --from 2,0,10 --to 18,0,10 --cost 1=nan", 1, "area 1");
    folder.refuses("path pond.wm --from 2,0,10 --to 18,0,10 --cost 300=1", 2, "0 to 255");
}

#[test]
fn path_lists_the_links_that_it_takes() {
    let (folder, path) = (pond(), "path pond.wm --from 6,0,1 --to 0,0,1");
    let (from, to) = ([5.0, 0.0, 1.0], [1.0, 0.0, 1.0]);
    let link = json!({"id": 9, "kind": 2, "reversed": true, "from": from, "to": to, "corner": 1, "point": 1});
    assert_eq!(folder.json(path)["links"], json!([link]));
    assert!(folder.text(path).contains("1 link, at a cost of 3"));
    assert_near(&folder.json(&format!("{path} --link-factor 2=3"))["cost"], 5.0, 1e-9);
    assert_near(&folder.json(&format!("{path} --avoid-links 2"))["cost"], 6.0, 1e-9);
}

#[test]
fn a_radius_keeps_a_path_from_the_walls() {
    let folder = pond();
    assert_near(&folder.json("path pond.wm --from 0,0,17 --to 20,0,17 --radius 2")["plan_length"], 16.0, 0.1);
    folder.refuses("path pond.wm --from 0,0,17 --to 20,0,17 --radius -1", 1, "radius");
}

#[test]
fn ray_and_nearest_heed_what_is_avoided() {
    let folder = pond();
    assert_near(&folder.json("ray pond.wm --from 2,0,10 --to 18,0,10 --avoid 1")["point"][0], 6.0, 1e-5);
    assert_near(&folder.json("nearest pond.wm --at 7,0,10 --avoid-flags 4")["distance"], 1.0, 1e-5);
}
