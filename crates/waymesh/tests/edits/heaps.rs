//! Many shapes in one place, where polygons are carved in cells and most shapes are hidden under others.

use fastrand::Rng;
use waymesh::{Area, Edit, Importer, NavMesh, Point, SampleRegion, Volume};

use super::scenes::{Prism, SIDE, any_mesh, keeps, mark_at, rectangle, spots, square};
use crate::support::{between, samples, seeds};

/// Prisms round the middle of a scene: all in one spot, in a heap, or strewn.
fn heap(random: &mut Rng, count: usize) -> Vec<Prism> {
    let spread = [0.0, 0.3, 2.0, 8.0][random.usize(..4)];
    let mut prism = |_| {
        let [x, z] = [(); 2].map(|()| SIDE / 2.0 + between(random, -spread..spread));
        Prism::random(random).moved_to(x, z)
    };
    (0..count).map(&mut prism).collect()
}

/// Every fifth is an area.
fn edit_of(name: u64, prism: &Prism) -> Edit {
    match name % 5 {
        0 => Edit::area(name, Area::new(prism.volume()).with_id(1 + (name / 5) as u8)),
        _ => Edit::obstacle(name, prism.volume()),
    }
}

#[test]
fn a_heap_takes_and_paints_just_what_its_shapes_do() {
    let (mut taken, mut painted) = (0, 0);
    for seed in seeds(12) {
        let random = &mut Rng::with_seed(seed);
        let (first, prisms) = (if seed % 4 == 0 { square() } else { any_mesh(random) }, heap(random, 80));
        let mut mesh = first.clone();
        mesh.edit_all((0..).zip(&prisms).map(|(name, prism)| edit_of(name, prism))).unwrap();
        mesh.validate().unwrap_or_else(|error| panic!("{seed}: {error}"));
        let (radius, height) = (mesh.radius(), mesh.agent().map_or(0.0, |agent| agent.height()));
        for point in samples(&first, seed, 2000) {
            let holds = |prism: &Prism, [reach, below, margin]: [f64; 3]| {
                let [bottom, top] = prism.heights;
                prism.distance(point) < reach && (bottom - below - margin..top + margin).contains(&point.y)
            };
            let is_blocked = |room| prisms.iter().enumerate().any(|(name, own)| name % 5 != 0 && holds(own, room));
            if !keeps(&mesh, point) {
                assert!(is_blocked([1.022 * radius + 0.001, height, 0.03]), "{seed}: {point}");
                taken += 1;
                continue;
            }
            assert!(!is_blocked([radius - 0.004, height, -0.03]), "{seed}: {point}");
            let [surely, perhaps] = [[-0.004, 0.0, -0.1], [0.004, 0.0, 0.1]]
                .map(|room| prisms.iter().step_by(5).rposition(|prism| holds(prism, room)));
            if let Some(latest) = surely.filter(|_| surely == perhaps) {
                assert_eq!(usize::from(mark_at(&mesh, point).0), latest + 1, "{seed}: {point}");
                painted += 1;
            }
        }
    }
    assert!(taken > 1000 && painted > 20, "{taken} points taken, {painted} painted");
}

#[test]
fn a_heap_that_grows_and_shrinks_is_always_as_if_made_at_once() {
    for seed in seeds(6) {
        let random = &mut Rng::with_seed(seed);
        let (first, prisms) = (if seed % 3 == 0 { square() } else { any_mesh(random) }, heap(random, 60));
        let (mut mesh, mut names) = (first.clone(), Vec::from_iter((0..60).chain(0..60).chain(0..20).chain(0..20)));
        random.shuffle(&mut names[40..]);
        for (turn, name) in names.into_iter().enumerate() {
            mesh.edit(if mesh.has(name) { Edit::remove(name) } else { edit_of(name, &prisms[name as usize]) }).unwrap();
            if turn % 16 == 8 {
                mesh.validate().unwrap_or_else(|error| panic!("{seed}, {turn}: {error}"));
                let opened = NavMesh::from_bytes(&mesh.to_bytes()).unwrap();
                assert!(opened.triangles() == mesh.triangles(), "{seed}, {turn}");
                assert_eq!(opened.island_count(), mesh.island_count(), "{seed}, {turn}");
            }
        }
        assert!(mesh.to_bytes() == first.to_bytes() && mesh.triangles() == first.triangles(), "{seed}");
    }
}

#[test]
fn an_edit_leaves_alone_what_is_far_from_it_in_the_same_polygon() {
    let random = &mut Rng::with_seed(0);
    let mut mesh = Importer::new().polygons(&rectangle([0.0, 200.0], [0.0, 200.0], 0.0), &[[0, 1, 2, 3]]).unwrap();
    assert_eq!((mesh.tile_count(), mesh.polygon_count()), (1, 1));
    let mut post = || Volume::cylinder([between(random, 0.0..200.0), 0.0, between(random, 0.0..200.0)], 0.5, 1.0);
    mesh.edit_all((0..400).map(|name| Edit::obstacle(name, post()))).unwrap();
    let (place, everywhere) = (Point::new(70.0, 0.0, 120.0), spots(&mesh, 0, 500));
    let under = mesh.sampler(SampleRegion::default().within(place, 2.0), 0).unwrap().next().unwrap();
    mesh.edit(Edit::obstacle("new", Volume::cylinder(under.point(), 0.5, 1.0))).unwrap();
    assert!(mesh.polygon(under.polygon()).is_err());
    for spot in everywhere {
        assert!(mesh.polygon(spot.polygon()).is_ok() || spot.point().distance(place) < 70.0, "{spot:?}");
    }
}
