use waymesh::{Area, Edit, ErrorKind, Volume};

use super::scenes::{rectangle, square};
use crate::support::{baker, yard};

#[test]
fn a_bad_edit_is_named_and_its_whole_batch_is_left_unmade() {
    let mut mesh = square();
    let crate_at = |x: f64| Volume::cuboid([x, 0.0, 2.0], [x + 1.0, 1.0, 3.0]);
    mesh.edit(Edit::obstacle("crate", crate_at(2.0))).unwrap();
    let (bytes, triangles) = (mesh.to_bytes(), mesh.triangles());
    let [a, b, c, d] = rectangle([5.0, 9.0], [5.0, 8.0], 0.0);
    let bad = |volume| Edit::obstacle("bad", volume);
    let cases = [
        (bad(Volume::column([a, c, b, d])), "the obstacle \"bad\" has an outline that crosses itself"),
        (
            Edit::area(7, Area::new(Volume::column([a, b, [7.0, 0.0, 9.0], [7.0, 0.0, 2.0], d]))),
            "area 7 has an outline",
        ),
        (bad(Volume::column([a, b])), "no area"),
        (bad(Volume::column([a; 0])), "no area"),
        (bad(Volume::cuboid(a, b)), "no area"),
        (bad(Volume::column([a, b, [f64::NAN; 3]])), "NaN"),
        (bad(Volume::prism([a, b, c], -1.0)), "the height -1.0"),
        (bad(Volume::cylinder(a, f64::INFINITY, 1.0)), "the radius inf"),
        (bad(Volume::cylinder(a, 0.0, 1.0)), "thinner than the mesh's resolution"),
        (bad(crate_at(1.0).turned(f64::NAN)), "turned by NaN"),
        (Edit::shift("crate", [1e300, 0.0, 0.0]), "too far away"),
        (Edit::flags("crate", 1), "\"crate\" is no area"),
        (Edit::remove("barrel"), "nothing on the mesh is named \"barrel\""),
        (Edit::shift("gone", a), "named \"gone\""),
    ];
    for (edit, expected) in cases {
        let batch = [
            Edit::obstacle("good", crate_at(12.0)),
            Edit::obstacle("gone", crate_at(15.0)),
            Edit::remove("gone"),
            edit,
        ];
        let message = mesh.edit_all(batch).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
        assert!(mesh.to_bytes() == bytes && mesh.triangles() == triangles && !mesh.has("good"), "{message}");
    }
}

#[test]
fn a_smaller_radius_and_a_foreign_parent_are_refused() {
    let mesh = baker().bake(&yard()).unwrap();
    for radius in [0.4, -1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(mesh.for_radius(radius).unwrap_err().kind(), ErrorKind::Setting("radius"));
    }
    assert_eq!(mesh.for_radius(1.0).unwrap().follow(&square()).unwrap_err().kind(), ErrorKind::Mismatch);
}
