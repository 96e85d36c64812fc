//! Areas that are baked in, and run-time edits over tiles that change.

use fastrand::Rng;
use waymesh::{Area, Edit, ErrorKind, NavMesh, TileKey, TiledLevel, Volume};

use super::scenes::*;
use crate::support::*;

fn marks(mesh: &NavMesh, points: &[[f64; 3]]) -> Vec<(u8, u16)> {
    let polygon = |&point| mesh.polygon(mesh.nearest(point).unwrap().unwrap().polygon()).unwrap();
    points.iter().map(polygon).map(|polygon| (polygon.area_id(), polygon.flags())).collect()
}

#[test]
fn a_baked_area_paints_its_own_storey_exactly_and_for_good() {
    let mut level = corridor();
    level.add(floor(1.0..47.0, -7.0..-1.0, 4.0)).unwrap();
    let ford = Area::new(Volume::cuboid([6.1, -1.0, -9.0], [20.1, 1.0, 0.0])).with_id(3);
    let toll = Area::new(Volume::cuboid([19.0, -1.0, -9.0], [22.0, 1.0, 0.0])).with_flags(4);
    let mut mesh = tiled().with_area(ford).with_area(toll).bake(&level).unwrap();
    mesh.edit(Edit::clear()).unwrap();
    let points = [[6.09, 0.0], [6.11, 0.0], [20.0, 0.0], [21.0, 0.0], [10.0, 4.0]].map(|[x, y]| [x, y, -4.0]);
    assert_eq!(marks(&mesh, &points), [(0, 0), (3, 0), (3, 4), (0, 4), (0, 0)]);
    assert_near(mesh.area(), tiled().bake(&level).unwrap().area(), 1e-9);
}

#[test]
fn areas_are_settings() {
    let pond = |radius: f64| Area::new(Volume::cylinder([40.0, 0.0, -4.0], radius, 1.0));
    let baked = |area: Area| tiled().with_area(area).bake(&corridor());
    assert_refused(baked(pond(f64::NAN)), ErrorKind::Geometry, "area 0");
    let mut mesh = baked(pond(1.0).with_id(1)).unwrap();
    for other in [pond(1.5).with_id(1), pond(1.0).with_id(0), pond(1.0).with_id(1).with_flags(1)] {
        let foreign = baked(other).unwrap().tile_bytes(TileKey::default()).unwrap();
        assert_refused(mesh.load_tile(&foreign), ErrorKind::Mismatch, "areas");
    }
}

#[test]
fn edits_stay_through_rebakes_and_reloads() {
    for seed in seeds(20) {
        let mut random = Rng::with_seed(seed);
        let (mut plain, baker) = (any_level(&mut random), any_baker(&mut random));
        let Some(mut mesh) = if_walkable(baker.bake(&plain), seed) else { continue };
        let mut edits: Vec<_> = (0..3).map(|name| Edit::obstacle(name, any_volume(&mut random))).collect();
        edits.push(Edit::area("mud", Area::new(any_volume(&mut random)).with_id(9)));
        mesh.edit_all(edits.clone()).unwrap();

        let (mut level, part) = (TiledLevel::new(&plain, &baker).unwrap(), any_part(&mut random));
        level.add(part.clone()).unwrap();
        plain.add(part).unwrap();
        level.update(&mut mesh).unwrap();
        let keys: Vec<_> = mesh.loaded_tiles().filter(|_| random.bool()).collect();
        let stored: Vec<_> = keys.iter().map(|&key| mesh.tile_bytes(key).unwrap()).collect();
        mesh.unload_tiles(keys).unwrap();
        stored.iter().rev().for_each(|bytes| _ = mesh.load_tile(bytes).unwrap());

        let Some(mut fresh) = if_walkable(baker.bake(&plain), seed) else { continue };
        fresh.edit_all(edits).unwrap();
        assert!(mesh.to_bytes() == fresh.to_bytes() && mesh.triangles() == fresh.triangles(), "seed {seed}");
    }
}
