//! Drawn ground that is there twice: repeated faces, floors that overlap, and holes that do.

use std::ops::Range;

use fastrand::Rng;
use waymesh::{Floor, Importer, NavMesh, Point, Transform};

use crate::drawing::{build, rectangle, wall_length};
use crate::support::*;

const SIDE: u8 = 12;

type Patch = [Range<u8>; 2];

fn any_patch(random: &mut Rng) -> Patch {
    [(); 2].map(|()| {
        let start = random.u8(..SIDE - 1);
        start..random.u8(start + 1..=SIDE.min(start + 7))
    })
}

fn corners([x, z]: &Patch) -> [[f64; 3]; 4] {
    rectangle(x.start.into()..x.end.into(), z.start.into()..z.end.into(), 0.0)
}

/// The oracle is the same ground as unit squares, none of which overlaps another.
#[test]
fn floors_and_holes_that_overlap_are_the_squares_that_they_leave() {
    // In the last three, welding turns a sliver inside out.
    for seed in seeds(200).chain([1236, 2642, 3290]) {
        let mut random = Rng::with_seed(seed);
        let tilt = Transform::from_axis_degrees(Point::X, random.choice([0.0, 20.0]).unwrap());
        let place = tilt.then(Transform::from_axis_degrees(
            Point::Y,
            if random.bool() { between(&mut random, 0.0..90.0) } else { 0.0 },
        ));
        // A file has them in single precision.
        let placed = |patch: &Patch| corners(patch).map(|corner| <[f32; 3]>::from(place.apply(corner)));
        let holds = |[x, z]: &Patch, at: [u8; 2]| x.contains(&at[0]) && z.contains(&at[1]);
        let drawn: Vec<(Patch, Vec<Patch>, u8)> = (0..random.u8(1..30))
            .map(|_| {
                (
                    any_patch(&mut random),
                    (0..random.u8(..8).saturating_sub(4)).map(|_| any_patch(&mut random)).collect(),
                    random.u8(..3),
                )
            })
            .collect();
        let floors = drawn.iter().map(|(outline, holes, area)| {
            holes.iter().map(placed).fold(Floor::new(placed(outline)), Floor::with_hole).with_area(*area)
        });
        let squares = (0..SIDE).flat_map(|x| (0..SIDE).map(move |z| [x, z])).filter_map(|at| {
            let top = drawn
                .iter()
                .rfind(|(outline, holes, _)| holds(outline, at) && !holes.iter().any(|hole| holds(hole, at)))?;
            Some(Floor::new(placed(&at.map(|low| low..low + 1))).with_area(top.2))
        });
        let settings = Importer::new().with_tile_size(random.choice([0.0, 5.0]).unwrap()).with_merging(random.bool());
        let [united, expected] = [build(settings, floors), build(Importer::new(), squares)].map(|mesh| measures(&mesh));
        assert!(
            united.iter().zip(expected).all(|(one, other)| (one - other).abs() < 2e-3),
            "seed {seed}: {united:?} for {expected:?}"
        );
    }
}

/// The area of each id, the length of the walls, and the number of islands.
fn measures(mesh: &NavMesh) -> [f64; 5] {
    let [plain, first, second] =
        [0, 1, 2].map(|id| mesh.polygons().filter(|one| one.area_id() == id).map(|one| one.area()).sum());
    [plain, first, second, wall_length(mesh), mesh.island_count() as f64]
}

#[test]
fn floors_at_any_angle_leave_no_crack_and_cover_each_point_once() {
    for seed in seeds(100) {
        let mut random = Rng::with_seed(seed);
        // All hold the origin, so each point of the union sees it.
        let places: Vec<_> = (0..random.u8(2..40))
            .map(|_| (between(&mut random, 0.0..360.0), [(); 4].map(|()| between(&mut random, 0.1..9.0))))
            .collect();
        let turned = |degrees: f64| Transform::from_axis_degrees(Point::Y, degrees);
        let floor = |&(turn, [a, b, c, d]): &(f64, [f64; 4])| {
            Floor::new(rectangle(-a..b, -c..d, 0.0).map(|at| turned(turn).apply(at)))
        };
        let mesh = build(Importer::new(), places.iter().map(floor));
        assert_eq!(mesh.island_count(), 1, "seed {seed}");
        for _ in 0..100 {
            let point = Point::new(between(&mut random, -9.0..9.0), 0.0, between(&mut random, -9.0..9.0));
            let depth = |&(turn, [a, b, c, d]): &(f64, [f64; 4])| {
                let Point { x, z, .. } = turned(-turn).apply(point);
                (x + a).min(b - x).min(z + c).min(d - z)
            };
            match places.iter().map(depth).fold(f64::MIN, f64::max) {
                0.001.. => assert!(mesh.ray(point, [0.0; 3]).unwrap().unwrap().is_clear, "seed {seed}: {point}"),
                ..-0.001 => assert!(distance_to_mesh(&mesh, point) > 0.0005, "seed {seed}: {point}"),
                _ => {}
            }
        }
    }
}

#[test]
fn faces_that_are_there_twice_either_way_round_are_there_once() {
    let vertices =
        Vec::from_iter((0..49).map(|at| [f64::from(at % 7), libm::sin(f64::from(at)) * 0.3, f64::from(at / 7)]));
    let quads = Vec::from_iter((0..41).filter(|at| at % 7 != 6).map(|at| [at, at + 7, at + 8, at + 1]));
    let backs = quads.iter().map(|&[a, b, c, d]| [b, a, d, c]);
    let twice = Vec::from_iter(quads.iter().copied().chain(backs).chain(quads.iter().copied().step_by(3)));
    for settings in [Importer::new(), Importer::new().with_weld(0.0)] {
        let mesh = settings.polygons(&vertices, &twice).unwrap();
        assert_eq!((mesh.area(), mesh.island_count(), wall_length(&mesh)), (36.0, 1, 24.0));
    }
}

#[test]
fn floors_that_are_farther_apart_than_the_weld_stay_two_storeys() {
    let floors = || [0.0, 0.01].map(|y| Floor::new(rectangle(0.0..4.0, 100.0 * y..100.0 * y + 4.0, y)));
    assert_eq!(build(Importer::new(), floors()).island_count(), 2);
    let united = build(Importer::new().with_weld(0.02), floors());
    assert_eq!((united.island_count(), united.area()), (1, 20.0));
}
