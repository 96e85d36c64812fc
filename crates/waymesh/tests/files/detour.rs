//! Detour's tile sets. That Detour itself routes on ours is shown among the benchmarks.

use fastrand::Rng;
use waymesh::{Area, Edit, ErrorKind, Filter, Importer, Link, NavMesh, Part, PathOptions, SampleRegion, Volume};

use crate::support::*;

fn round_trip(mesh: &NavMesh) -> NavMesh {
    let back = Importer::new().bytes(&mesh.to_detour().unwrap()).unwrap();
    back.validate().unwrap();
    back
}

#[test]
fn a_mesh_comes_back_with_its_ground_and_its_paths() {
    // In the others, rounding leaves a crack between two height triangles, and an end snaps along a steep one.
    for seed in seeds(30).chain([554, 1816]) {
        let mut random = Rng::with_seed(seed);
        let baker = if seed % 2 == 0 { baker().with_cell(0.2) } else { exact_baker() };
        let mesh =
            baker.with_tile_size(random.choice([0.0, 3.0, 8.0]).unwrap()).bake(&pile(&mut random, 16.0, 15)).unwrap();
        let (back, points) = (round_trip(&mesh), mesh.sampler(SampleRegion::default(), seed).unwrap().take(60));
        assert_near(back.area(), mesh.area(), 1e-3);
        assert_eq!((back.tile_count(), back.tile_size().is_some()), (mesh.tile_count(), mesh.tile_count() > 1));
        assert_eq!(back.island_count(), mesh.island_count(), "seed {seed}");
        for pair in points.map(|location| location.point()).collect::<Vec<_>>().chunks(2) {
            assert!(distance_to_mesh(&back, pair[0]) < 0.01, "seed {seed}: {}", pair[0]);
            let [one, other] = [&mesh, &back].map(|mesh| mesh.path(pair[0], pair[1]).unwrap());
            assert_near(one.plan_length(), other.plan_length(), 2e-3 + other.moved().unwrap().iter().sum::<f64>());
        }
    }
}

#[test]
fn hills_with_more_detail_than_detour_holds_are_thinned() {
    let heights: Vec<_> =
        (0..1600).map(|at| libm::sin(f64::from(at % 40) / 4.0) * libm::sin(f64::from(at / 40) / 4.0)).collect();
    let mesh = exact_baker().with_tile_size(0.0).bake(&level([Part::heightmap(&heights, 40, [1.0; 2])])).unwrap();
    let back = round_trip(&mesh);
    assert!(back.triangles().indices.len() < mesh.triangles().indices.len());
    let mut points = mesh.sampler(SampleRegion::default(), 0).unwrap().take(200);
    assert!(points.all(|location| distance_to_mesh(&back, location.point()) < 1.0));
}

fn two_decks() -> NavMesh {
    baker().with_tile_size(4.0).bake(&level([floor(0.0..7.0, 0.0..4.0, 0.0), floor(9.0..20.0, 0.0..4.0, 1.0)])).unwrap()
}

#[test]
fn areas_flags_links_and_the_agent_come_back() {
    let (mut mesh, [from, to]) = (two_decks(), [[6.0, 0.0, 2.0], [10.0, 1.0, 2.0]]);
    let mud = Area::new(Volume::cuboid([1.0, -1.0, 0.0], [3.0, 1.0, 4.0])).with_id(63).with_flags(12);
    let [jump, shut] = [Link::new(from, to).with_one_way(true).with_kind(3).with_id(77), Link::new(to, from)];
    mesh.edit_all([Edit::area(0, mud), Edit::link(1, jump), Edit::link(2, shut), Edit::enable(2, false)]).unwrap();
    let back = round_trip(&mesh);
    let polygon = back.polygon(back.nearest([2.0, 0.0, 2.0]).unwrap().unwrap().polygon()).unwrap();
    assert_eq!((polygon.area_id(), polygon.flags(), back.agent().unwrap().radius()), (63, 12, 0.5));
    let path = back.path(from, to).unwrap();
    assert_eq!((path.links()[0].kind, path.links()[0].id, back.names().count()), (3, 77, 2));
    assert!(!joins(&back, to, from));
}

#[test]
fn what_detour_cannot_hold_is_refused() {
    let everywhere = Volume::cuboid([0.0, -1.0, 0.0], [9.0, 1.0, 4.0]);
    let far = Link::new([1.0, 0.0, 2.0], [19.0, 1.0, 2.0]);
    for (edit, words) in
        [(Edit::area(0, Area::new(everywhere).with_id(64)), "area id 64"), (Edit::link(0, far), "tiles that touch")]
    {
        let mut mesh = two_decks();
        mesh.edit(edit).unwrap();
        let error = mesh.to_detour().unwrap_err();
        assert!(error.kind() == ErrorKind::TooLarge && error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_set_with_64_bit_references_is_the_same_mesh() {
    let narrow = baker().with_tile_size(0.0).bake(&yard()).unwrap().to_detour().unwrap();
    let count = |offset: usize| u32::from_le_bytes(narrow[48 + offset..][..4].try_into().unwrap()) as usize;
    let (links_at, more) = (48 + 100 + 12 * count(28) + 32 * count(24), vec![0; 4 * count(32)]);
    let size = ((narrow.len() - 48 + more.len()) as u64).to_le_bytes();
    let wide = [&narrow[..44], &[0; 4], &size, &narrow[48..links_at], &more, &narrow[links_at..]].concat();
    let [one, other] = [&narrow, &wide].map(|bytes| Importer::new().bytes(bytes).unwrap().to_bytes());
    assert!(one == other);
    assert!((0..narrow.len()).all(|length| Importer::new().bytes(&narrow[..length]).is_err()));
}

#[test]
fn an_impossible_agent_is_left_out_so_that_the_mesh_can_be_saved() {
    let mut bytes = two_decks().to_detour().unwrap();
    bytes[48 + 64..][..4].copy_from_slice(&3e38_f32.to_le_bytes());
    assert_eq!(NavMesh::from_bytes(&Importer::new().bytes(&bytes).unwrap().to_bytes()).unwrap().agent(), None);
}

#[test]
fn every_filter_means_the_same_after_the_trip() {
    let (mut mesh, [from, to]) = (two_decks(), [[1.0, 0.0, 2.0], [19.0, 1.0, 2.0]]);
    let door = Area::new(Volume::cuboid([13.0, 0.0, -1.0], [14.0, 2.0, 3.0])).with_flags(0x8001);
    let jump = |z: f64| Link::new([6.0, 0.0, z], [10.0, 1.0, z]);
    mesh.edit_all([Edit::area(0, door), Edit::link(1, jump(2.0).with_flags(8)), Edit::link(2, jump(1.0))]).unwrap();
    let costs = |mesh: &NavMesh| {
        let filters =
            (0..16).flat_map(|bit| [Filter::new().avoiding_flags(1 << bit), Filter::new().requiring_flags(1 << bit)]);
        Vec::from_iter(
            filters.map(|filter| mesh.path_with(from, to, &PathOptions::default().with_filter(filter)).unwrap().cost()),
        )
    };
    let (before, back) = (costs(&mesh), round_trip(&mesh));
    assert!(before[0] > before[2] + 0.1 && before[6] > before[2] + 0.1, "{before:?}");
    for mesh in [&back, &round_trip(&back), &NavMesh::from_bytes(&back.to_bytes()).unwrap()] {
        costs(mesh).into_iter().zip(&before).for_each(|(after, &before)| assert_near(after, before, 1e-3));
    }
}

#[test]
fn an_export_says_what_it_loses() {
    let mut mesh = two_decks();
    assert_eq!(mesh.to_detour_with_warnings().unwrap().1, [""; 0]);
    mesh.edit(Edit::link(0, Link::new([6.0, 0.0, 2.0], [10.0, 1.0, 2.0]).with_cost(50.0))).unwrap();
    mesh.unload_tiles([mesh.tile_at([19.0, 1.0, 2.0]).unwrap()]).unwrap();
    let (_, warnings) = mesh.to_detour_with_warnings().unwrap();
    assert!(
        matches!(&warnings[..], [one, other] if one.contains("costs") && other.contains("not loaded")),
        "{warnings:?}"
    );
}
