//! A mesh that follows a changing level is the fresh bake of that level.

use fastrand::Rng;
use waymesh::{ErrorKind, Level, NavMesh, TiledLevel, Transform};

use super::scenes::*;
use crate::support::*;

/// Makes one random change to both.
fn change(random: &mut Rng, plain: &mut Level, tiled: &mut TiledLevel) {
    let name = format!("part {}", random.u8(..8));
    if !plain.names().any(|known| known == name) || random.u8(..4) == 0 {
        let part = any_part(random).with_name(name);
        plain.add(part.clone()).unwrap();
        tiled.add(part).unwrap();
    } else if random.bool() {
        plain.skip(&name).unwrap();
        tiled.remove(&name).unwrap();
    } else {
        let transform = any_transform(random, 4.0);
        plain.transform(&name, transform).unwrap();
        tiled.transform(&name, transform).unwrap();
    }
}

fn start(level: &Level) -> (TiledLevel, NavMesh) {
    (TiledLevel::new(level, &tiled()).unwrap(), tiled().bake(level).unwrap())
}

#[test]
fn a_rebake_gives_the_bytes_of_a_fresh_bake() {
    for seed in seeds(60) {
        let mut random = Rng::with_seed(seed);
        let (mut plain, baker) = (any_level(&mut random), any_baker(&mut random));
        let Some(mut mesh) = if_walkable(baker.bake(&plain), seed) else { continue };
        let mut level = TiledLevel::new(&plain, &baker).unwrap();
        for step in 0..8 {
            (0..random.u8(1..3)).for_each(|_| change(&mut random, &mut plain, &mut level));
            level.update(&mut mesh).unwrap();
            mesh.validate().unwrap();
            match baker.bake(&plain) {
                Ok(fresh) => assert!(mesh.to_bytes() == fresh.to_bytes(), "seed {seed}, step {step}"),
                Err(_) => assert_eq!(mesh.polygon_count(), 0, "seed {seed}, step {step}"),
            }
            assert!(level.names().eq(plain.names()));
        }
    }
}

#[test]
fn results_may_come_from_other_threads_in_any_order_or_never() {
    for seed in seeds(10) {
        let mut random = Rng::with_seed(seed);
        let mut plain = any_level(&mut random);
        let (mut level, mut mesh) = start(&plain);
        let (mut waiting, mut newest) = (Vec::new(), (0, mesh.to_bytes()));
        for step in 1..12 {
            change(&mut random, &mut plain, &mut level);
            let rebake = level.rebake();
            waiting.push((step, std::thread::spawn(|| rebake.run()), tiled().bake(&plain).unwrap().to_bytes()));
            while !waiting.is_empty() && random.u8(..5) < 2 {
                let (step, thread, fresh) = waiting.swap_remove(random.usize(..waiting.len()));
                let rebaked = thread.join().unwrap().unwrap();
                if random.u8(..4) > 0 {
                    assert_eq!(level.apply(&rebaked, &mut mesh).unwrap(), step > newest.0);
                    newest = newest.max((step, fresh));
                }
                assert!(mesh.to_bytes() == newest.1, "seed {seed}, step {step}");
            }
        }
    }
}

#[test]
fn a_solid_decides_a_room_in_tiles_that_it_does_not_touch() {
    let mut plain = level([floor(1.0..47.0, -7.0..-1.0, 0.0), room([2.0, 3.0, -5.0], [46.0, 6.0, -3.0])]);
    let (mut level, mut mesh) = start(&plain);
    let (first, tower) = (mesh.to_bytes(), block(22.0..26.0, 3.0..30.0, -6.0..-2.0).with_name("tower"));
    plain.add(tower.clone()).unwrap();
    level.add(tower).unwrap();
    assert_eq!(level.outdated_tiles().len(), 6);
    level.update(&mut mesh).unwrap();
    assert!(mesh.to_bytes() == tiled().bake(&plain).unwrap().to_bytes());
    level.remove("tower").unwrap();
    level.update(&mut mesh).unwrap();
    assert!(mesh.to_bytes() == first);
}

#[test]
fn a_small_change_bakes_one_tile_from_the_triangles_near_it() {
    let mut level =
        TiledLevel::new(&level([waymesh::Part::heightmap(&[0.0; 10_000], 100, [2.0; 2])]), &tiled()).unwrap();
    level.add(block(99.5..100.5, -50.0..1.0, 99.5..100.5).with_name("post")).unwrap();
    let rebake = level.rebake();
    // The tile and its margin touch 6 by 6 squares of the ground.
    assert_eq!(rebake.jobs().iter().map(|job| job.triangle_count()).collect::<Vec<_>>(), [72 + 12]);
}

#[cfg(feature = "formats")]
#[test]
fn a_group_of_an_object_moves_alone() {
    let text = "o deck\ng west\nv 1 0 -7\nv 1 0 -1\nv 36 0 -1\nv 36 0 -7\nf 1 2 3 4
g east\nv 38 0 -1\nv 38 0 -7\nf 4 3 5 6\n";
    let mut plain = Level::from_bytes(text.as_bytes()).unwrap();
    let (mut level, mut mesh) = start(&plain);
    let lift = Transform::from_translation([0.0, 3.0, 0.0]);
    level.transform("east", lift).unwrap();
    plain.transform("east", lift).unwrap();
    let heights: Vec<_> = plain.triangles().map(|corners| corners.map(|corner| corner.y)).collect();
    assert_eq!(heights, [[0.0; 3], [0.0; 3], [3.0; 3], [3.0; 3]]);
    assert_eq!(level.outdated_tiles().len(), 1);
    level.update(&mut mesh).unwrap();
    assert!(mesh.to_bytes() == tiled().bake(&plain).unwrap().to_bytes());
}

#[test]
fn a_mirrored_solid_keeps_its_outside() {
    let mut mirrored = level([block(1.0..9.0, 0.0..1.0, 1.0..9.0).with_name("slab")]);
    mirrored.transform("slab", Transform::from_scale([-1.0, 1.0, 1.0])).unwrap();
    let direct = level([block(-9.0..-1.0, 0.0..1.0, 1.0..9.0)]);
    assert!(tiled().bake(&mirrored).unwrap().to_bytes() == tiled().bake(&direct).unwrap().to_bytes());
}

#[test]
fn an_unloaded_tile_stays_so_and_its_new_bytes_can_be_loaded_later() {
    let (mut plain, post) = (corridor(), block(11.0..12.0, 0.0..3.0, -4.0..-3.0));
    let (mut level, mut mesh) = start(&plain);
    let key = mesh.tile_at([11.0, 0.0, -4.0]).unwrap();
    mesh.unload_tiles([key]).unwrap();
    plain.add(post.clone()).unwrap();
    level.add(post).unwrap();
    let rebaked = level.rebake().run().unwrap();
    level.apply(&rebaked, &mut mesh).unwrap();
    assert!(mesh.unloaded_tiles().eq([key]));
    mesh.load_tiles(rebaked.tiles().map(|(_, bytes)| bytes)).unwrap();
    assert!(mesh.to_bytes() == tiled().bake(&plain).unwrap().to_bytes());
}

#[test]
fn what_is_refused_changes_nothing() {
    let (mut level, mut mesh) = start(&corridor());
    level.add(block(3.0..4.0, 0.0..1.0, -4.0..-3.0).with_name("gone")).unwrap();
    level.add(floor(3.0..6.0, -6.0..-3.0, 4.0).with_name("shelf")).unwrap();
    level.remove("gone").unwrap();
    level.update(&mut mesh).unwrap();
    assert_refused(level.remove("gone"), ErrorKind::UnknownName, "\"gone\"");
    assert_refused(level.transform("gone", Transform::IDENTITY), ErrorKind::UnknownName, "\"shelf\"");
    assert_refused(level.transform("shelf", Transform::from_scale([f64::NAN; 3])), ErrorKind::Geometry, "\"shelf\"");
    assert_refused(level.transform("shelf", Transform::from_scale([1e5, 1.0, 1e5])), ErrorKind::TooLarge, "too large");
    assert_eq!(level.outdated_tiles().len(), 0);

    let before = mesh.to_bytes();
    level.add(floor(1e9..1e9 + 5.0, 0.0..5.0, 0.0).with_name("stray")).unwrap();
    assert_eq!(level.update(&mut mesh).unwrap_err().kind(), ErrorKind::TooLarge);
    level.remove("stray").unwrap();
    level.update(&mut mesh).unwrap();

    let foreign = start(&corridor()).0.rebake().run().unwrap();
    assert_refused(level.apply(&foreign, &mut mesh), ErrorKind::Mismatch, "another level");
    let mut hollow = tiled().with_hollow(true).bake(&corridor()).unwrap();
    assert_refused(level.update(&mut hollow), ErrorKind::Mismatch, "other settings");
    assert!(mesh.to_bytes() == before);
}
