//! Ground inside props, huts and skies. Every method must agree.

use std::ops::ControlFlow;

use waymesh::{Level, Part, TileJob, TiledLevel, WarningKind};

use crate::support::*;

const MIDDLE: [f64; 3] = [10.0, 0.0, 10.0];

fn on_the_ground(parts: impl IntoIterator<Item = Part>) -> Level {
    level(parts.into_iter().chain([floor(0.0..20.0, 0.0..20.0, 0.0)]))
}

fn sky() -> Part {
    block(-50.0..70.0, -50.0..50.0, -50.0..70.0).with_name("sky")
}

#[test]
fn a_prop_with_no_bottom_has_no_ground_inside() {
    let level = on_the_ground([bottomless(6.0..14.0, 3.0, 6.0..14.0)]);
    for baker in bakers().into_iter().flat_map(|baker| [baker.clone().with_tile_size(3.0), baker]) {
        let mesh = baker.bake(&level).unwrap();
        assert_near(distance_to_mesh(&mesh, MIDDLE), 3.0, 1e-3);
        assert!(is_on(&baker.clone().with_hollow(true).bake(&level).unwrap(), MIDDLE, 1e-3));

        let tiled = TiledLevel::new(&level, &baker).unwrap();
        let baked = |key| TileJob::from_bytes(&tiled.job(key).to_bytes(), &baker).unwrap().bake().unwrap();
        let mut pieced = tiled.unloaded_mesh();
        pieced.load_tiles(tiled.tiles().map(baked)).unwrap();
        assert!(pieced.to_bytes() == mesh.to_bytes());
    }
}

#[test]
fn a_hut_with_an_open_side_keeps_its_floor() {
    let shed = level([bottomless(6.0..14.0, 3.0, 6.0..14.0)]);
    let hut = of_triangles(shed.triangles().filter(|corners| corners.iter().any(|corner| corner.x > 6.0)));
    for baker in bakers() {
        assert!(joins(&baker.bake(&on_the_ground([hut.clone()])).unwrap(), [2.0, 0.0, 10.0], MIDDLE));
    }
}

#[test]
fn a_cellar_under_a_prop_stays() {
    let level = on_the_ground([bottomless(6.0..14.0, 3.0, 6.0..14.0), floor(8.0..12.0, 8.0..12.0, -3.0)]);
    for baker in bakers() {
        assert!(is_on(&baker.bake(&level).unwrap(), [10.0, -3.0, 10.0], 1e-3));
    }
}

#[test]
fn a_sky_is_left_out_with_a_warning() {
    let clouds = block(-20.0..40.0, -20.0..20.0, -20.0..40.0);
    for baker in bakers() {
        let plain = baker.bake(&on_the_ground([])).unwrap();
        for skies in [vec![sky()], vec![clouds.clone(), sky()]] {
            let (mesh, report) = baker.bake_with(&on_the_ground(skies), |_| ControlFlow::Continue(())).unwrap();
            assert!(mesh.to_bytes() == plain.to_bytes());
            assert!(report.warnings().iter().any(|warning| warning.kind() == WarningKind::Sky));
        }
    }
}

#[test]
fn a_house_over_the_middles_of_all_triangles_of_the_ground_is_no_sky() {
    let mesh = default_baker().bake(&on_the_ground([block(1.5..18.5, 0.0..5.0, 1.5..18.5)])).unwrap();
    assert_near(distance_to_mesh(&mesh, MIDDLE), 5.0, 1e-3);
}

#[test]
fn a_sky_comes_and_goes_with_the_ground_outside_it() {
    let baker = default_baker();
    let mut plain = on_the_ground([]);
    let (mut tiled, mut mesh) = (TiledLevel::new(&plain, &baker).unwrap(), baker.bake(&plain).unwrap());
    for (part, is_walkable) in [(sky(), true), (floor(80.0..90.0, 0.0..10.0, 0.0).with_name("outside"), false)] {
        plain.add(part.clone()).unwrap();
        tiled.add(part).unwrap();
        tiled.update(&mut mesh).unwrap();
        assert_eq!(is_on(&mesh, MIDDLE, 1e-3), is_walkable);
        assert!(mesh.to_bytes() == baker.bake(&plain).unwrap().to_bytes());
    }
    tiled.remove("outside").unwrap();
    tiled.update(&mut mesh).unwrap();
    assert!(is_on(&mesh, MIDDLE, 1e-3) && mesh.island_count() == 1);
}
