//! Pictures, judged by their pixels.

use tiny_skia::Pixmap;
use waymesh::{Edit, ErrorKind, Importer, Level, Link, NavMesh, Part, Picture, Point};

const SIZE: u32 = 400;

/// From `x[0]` at height `y[0]` to `x[1]` at height `y[1]`.
fn slab(x: [f64; 2], y: [f64; 2], z: [f64; 2]) -> Part {
    let corners = [[x[0], y[0], z[0]], [x[0], y[0], z[1]], [x[1], y[1], z[1]], [x[1], y[1], z[0]]];
    Part::from_triangles(&corners, &[[0, 1, 2], [0, 2, 3]])
}

fn floor() -> Part {
    slab([0.0, 10.0], [0.0; 2], [0.0, 10.0])
}

fn level(parts: impl IntoIterator<Item = Part>) -> Level {
    let mut level = Level::new();
    parts.into_iter().for_each(|part| level.add(part).unwrap());
    level
}

fn mesh(parts: impl IntoIterator<Item = Part>) -> NavMesh {
    Importer::new().with_merging(true).level(&level(parts)).unwrap()
}

fn paint(picture: Picture) -> Pixmap {
    Pixmap::decode_png(&picture.with_size(SIZE).to_png().unwrap()).unwrap()
}

/// The colour at (x, z) of a scene that spans 0 to 10, which is 380 pixels within a margin of 10.
fn color(pixels: &Pixmap, x: f64, z: f64) -> [u8; 3] {
    let [column, row] = [x, z].map(|coordinate| (10.0 + 38.0 * coordinate) as u32);
    let pixel = pixels.pixel(column, row).unwrap();
    [pixel.red(), pixel.green(), pixel.blue()]
}

#[test]
fn an_upper_storey_is_paler_and_hides_the_walls_below() {
    let lower = [slab([0.0, 4.0], [0.0; 2], [0.0, 10.0]), slab([6.0, 10.0], [0.0; 2], [0.0, 10.0])];
    let bridge = slab([0.0, 10.0], [3.0; 2], [4.0, 6.0]);
    let pixels = paint(Picture::of_mesh(&mesh([bridge].into_iter().chain(lower))));
    let [wall, ground, deck, paper] =
        [(3.99, 2.0), (2.0, 2.0), (2.0, 5.0), (5.0, 2.0)].map(|(x, z)| color(&pixels, x, z));
    assert!(wall[0] < ground[0] && ground[0] < deck[0] && deck[0] < paper[0]);
    assert_eq!(color(&pixels, 3.99, 5.0), deck);
}

#[test]
fn a_long_ramp_passes_under_a_deck_that_is_lower_than_its_middle() {
    let ramp = slab([0.0, 10.0], [0.0, 10.0], [0.0, 5.0]);
    let pixels = paint(Picture::of_mesh(&mesh([ramp, slab([0.0, 2.0], [4.0; 2], [0.0, 10.0])])));
    assert_eq!(color(&pixels, 1.0, 2.0), color(&pixels, 1.0, 8.0));
}

#[test]
fn areas_have_colours_of_their_own() {
    let strips =
        (0..10).map(|area| slab([f64::from(area), f64::from(area + 1)], [0.0; 2], [0.0, 10.0]).with_area(area));
    let pixels = paint(Picture::of_mesh(&mesh(strips)));
    let colors: std::collections::HashSet<_> = (0..10).map(|area| color(&pixels, f64::from(area) + 0.5, 5.0)).collect();
    assert_eq!(colors.len(), 10);
}

#[test]
fn a_path_runs_from_a_ring_to_a_target() {
    let mesh = mesh([floor()]);
    let path = mesh.path([1.0, 0.0, 2.0], [9.0, 0.0, 2.0]).unwrap();
    let pixels = paint(Picture::of_mesh(&mesh).with_path(&path).with_mark([5.0, 0.0, 7.0]));
    let is_warm = |x, z| matches!(color(&pixels, x, z), [red, _, blue] if red > blue);
    assert_eq!(color(&pixels, 1.0, 2.0), [255; 3]);
    assert!(is_warm(5.0, 2.0) && is_warm(9.0, 2.0) && is_warm(5.0, 7.0) && !is_warm(5.0, 8.0));
}

#[test]
fn a_roof_hides_a_level_s_floor_but_not_the_mesh() {
    let (mesh, roofed) = (mesh([floor()]), level([floor(), slab([0.0, 5.0], [3.0; 2], [0.0, 10.0])]));
    let alone = paint(Picture::of_level(&roofed, Point::Y));
    assert!(color(&alone, 2.0, 5.0)[0] < color(&alone, 8.0, 5.0)[0]);
    let under = paint(Picture::of_mesh(&mesh).with_level(&roofed));
    assert_eq!(color(&under, 2.0, 5.0), color(&paint(Picture::of_mesh(&mesh)), 2.0, 5.0));
}

#[test]
fn a_level_looks_the_same_far_away_in_another_unit_or_with_z_up() {
    let svg = |place: fn(f64, f64) -> [f64; 3], up| {
        let corners = [place(0.0, 0.0), place(8.0, 0.0), place(0.0, 4.0)];
        Picture::of_level(&Level::from_triangles(&corners, &[[0, 1, 2]]).unwrap(), up).to_svg().unwrap()
    };
    let plain = svg(|east, north| [east, 0.0, -north], Point::Y);
    assert!(
        plain.contains(r#"width="1200" height="630""#) && plain.contains("M30.00,600.00 1170.00,600.00 30.00,30.00")
    );
    assert_eq!(svg(|east, north| [east + 1e12, 5e11, -north - 1e12], Point::Y), plain);
    assert_eq!(svg(|east, north| [east * 1e-9, 0.0, -north * 1e-9], Point::Y), plain);
    assert_eq!(svg(|east, north| [east, north, 0.0], Point::Z), plain);
}

#[test]
fn an_empty_mesh_is_blank_paper() {
    let pixels = paint(Picture::of_mesh(&mesh([])).with_mark([f64::NAN; 3]));
    assert_eq!(pixels.width(), SIZE);
    assert!(pixels.pixels().iter().all(|&pixel| pixel == pixels.pixels()[0]));
}

#[test]
fn a_hundred_thousand_polygons_leave_no_hole() {
    let grid = level([Part::heightmap(&[0.0; 226 * 226], 226, [10.0 / 225.0; 2])]);
    let mesh = Importer::new().level(&grid).unwrap();
    assert!(mesh.polygon_count() > 100_000);
    let pixels = paint(Picture::of_mesh(&mesh));
    assert!((1..100).all(|step| color(&pixels, 5.0, f64::from(step) / 10.0)[0] < 200));
}

#[test]
fn what_cannot_be_drawn_is_an_error() {
    let kind = |picture: Picture| picture.to_svg().unwrap_err().kind();
    assert_eq!(kind(Picture::of_level(&level([floor()]), [0.0; 3])), ErrorKind::Setting("up"));
    assert_eq!(kind(Picture::of_mesh(&mesh([])).with_size(100_000)), ErrorKind::Setting("size"));
    let vast = level([slab([-f64::MAX, f64::MAX], [0.0; 2], [0.0, 1.0])]);
    assert_eq!(kind(Picture::of_level(&vast, Point::Y)), ErrorKind::TooLarge);
    assert_eq!(Picture::of_mesh(&mesh([])).save("picture.jpg").unwrap_err().kind(), ErrorKind::Format);
}

#[test]
fn a_link_shows_while_it_is_on_and_a_path_is_dashed_along_it() {
    let mut mesh = mesh([slab([0.0, 3.0], [0.0; 2], [0.0, 10.0]), slab([7.0, 10.0], [0.0; 2], [0.0, 10.0])]);
    let across = |picture: Picture| -> Vec<_> {
        let pixels = paint(picture);
        (35..65).map(|tenths| color(&pixels, f64::from(tenths) / 10.0, 5.0)).collect()
    };
    let bare = across(Picture::of_mesh(&mesh));
    mesh.edit(Edit::link("jump", Link::new([2.0, 0.0, 5.0], [8.0, 0.0, 5.0]))).unwrap();
    assert!(across(Picture::of_mesh(&mesh)).iter().all(|&[red, green, blue]| green < red && red < blue));

    let path = mesh.path([1.0, 0.0, 1.0], [9.0, 0.0, 1.0]).unwrap();
    let taken = across(Picture::of_mesh(&mesh).with_path(&path));
    assert!(taken.iter().any(|pixel| pixel[1] < 100) && taken.iter().any(|pixel| pixel[1] > 230));

    mesh.edit(Edit::enable("jump", false)).unwrap();
    assert_eq!(across(Picture::of_mesh(&mesh)), bare);
}
