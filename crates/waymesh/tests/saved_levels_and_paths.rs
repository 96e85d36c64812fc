//! Levels and paths as bytes: they come back whole, the stored ones still open, and damage is refused.

use waymesh::crowd::{AgentSettings, Crowd, Destination};
use waymesh::{Edit, ErrorKind, Follower, Importer, Level, Link, NavMesh, Part, Path, PathOptions, TiledLevel};

use crate::support::*;

const STORED_LEVEL: &[u8] = include_bytes!("stored/1-furnished.level");
const STORED_PATH: &[u8] = include_bytes!("stored/1-climbing.path");

/// A solid on a floor, a blocker, a sheet that faces down, and a name whose part has gone.
fn furnished() -> Level {
    let sheet = Part::from_triangles(&[[8.0, 0.0, 0.0], [12.0, 0.0, 0.0], [8.0, 0.0, 8.0]], &[[0, 1, 2]]);
    let mut level = level([
        floor(0.0..8.0, 0.0..8.0, 0.0).with_name("floor").with_area(3),
        block(0.0..1.0, 0.0..1.0, 0.0..1.0).with_name("gone"),
        block(2.0..6.0, -1.0..3.0, 2.0..6.0).with_name("house"),
        floor(0.0..2.0, 6.0..8.0, 0.1).blocking(),
        sheet.double_sided(),
    ]);
    level.skip("gone").unwrap();
    level
}

fn climbing() -> (NavMesh, Path) {
    let mut mesh = exact_baker().bake(&yard()).unwrap();
    let ladder = Link::new([5.0, 0.0, 10.0], [7.0, 3.0, 10.0]).with_id(9).with_kind(2).with_arc(0.5);
    mesh.edit(Edit::link("ladder", ladder)).unwrap();
    let path = mesh.path([10.0, 3.0, 10.0], [19.0, 0.0, 11.0]).unwrap();
    (mesh, path)
}

/// Each byte of the content changed in a few ways, under a right checksum.
fn damaged(bytes: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    (20..bytes.len() - 4).flat_map(move |place| {
        [1, 4, 0x7f, 0xff].map(|bits| {
            let mut changed = bytes[..bytes.len() - 4].to_vec();
            changed[place] ^= bits;
            resealed(changed)
        })
    })
}

#[test]
fn a_level_that_is_read_again_bakes_the_same_bytes_and_keeps_its_names() {
    for bytes in [&furnished().to_bytes(), STORED_LEVEL] {
        let (mut original, mut copy) = (furnished(), Level::from_bytes(bytes).unwrap());
        for baker in bakers() {
            assert_eq!(baker.bake(&copy).unwrap().to_bytes(), baker.bake(&original).unwrap().to_bytes());
        }
        for level in [&mut original, &mut copy] {
            ["gone", "house"].into_iter().for_each(|name| level.skip(name).unwrap());
        }
        assert_eq!(copy.to_bytes(), original.to_bytes());
    }
    assert_eq!(Level::from_bytes(&Level::new().to_bytes()).unwrap().triangle_count(), 0);
}

#[test]
fn a_path_that_is_read_again_is_the_same() {
    let (mesh, path) = climbing();
    let with = |options: PathOptions| mesh.path_with([1.0, 1.0, 10.0], [19.0, 0.0, 10.0], &options).unwrap();
    let others = [PathOptions::default().with_turn_radius(2.0), PathOptions::default().with_max_distance(0.1)];
    for path in others.map(with).into_iter().chain([path, Path::new()]) {
        assert_eq!(Path::from_bytes(&path.to_bytes()).unwrap(), path);
    }
}

#[test]
fn a_stored_path_keeps_its_link() {
    let path = Path::from_bytes(STORED_PATH).unwrap();
    let link = path.links()[0];
    assert_eq!((link.id, link.kind, link.arc, link.is_reversed, link.corner), (9, 2, Some(0.5), true, 1));
    assert!(path.is_complete());
    assert_near(path.cost(), climbing().1.cost(), 0.01);
}

#[test]
fn bytes_that_are_cut_short_or_of_another_kind_are_refused() {
    for length in 0..STORED_PATH.len() {
        assert_eq!(Path::from_bytes(&STORED_PATH[..length]).unwrap_err().kind(), ErrorKind::Format);
        assert_eq!(Level::from_bytes(&STORED_LEVEL[..length]).unwrap_err().kind(), ErrorKind::Format);
    }
    assert!(Path::from_bytes(STORED_LEVEL).is_err() && Level::from_bytes(STORED_PATH).is_err());
}

#[test]
fn a_damaged_level_is_refused_or_can_be_used() {
    let levels: Vec<_> = damaged(STORED_LEVEL).map(|bytes| Level::from_bytes(&bytes)).collect();
    assert!(levels.iter().any(Result::is_err) && levels.iter().any(Result::is_ok));
    for mut level in
        levels.into_iter().flatten().filter(|level| level.bounds().unwrap().size().distance(Default::default()) < 99.0)
    {
        TiledLevel::new(&level, &baker()).ok();
        Importer::new().level(&level).into_iter().for_each(|mesh| mesh.validate().unwrap());
        let names: Vec<_> = level.names().map(str::to_owned).collect();
        names.iter().for_each(|name| level.skip(name).unwrap());
    }
}

#[test]
fn a_damaged_path_is_refused_or_can_be_followed() {
    let (mesh, _) = climbing();
    let paths: Vec<_> = damaged(STORED_PATH).map(|bytes| Path::from_bytes(&bytes)).collect();
    assert!(paths.iter().any(Result::is_err) && paths.iter().any(Result::is_ok));
    for mut path in paths.into_iter().flatten() {
        let mut crowd = Crowd::new(&mesh);
        let agent = crowd.add([10.0, 3.0, 10.0], AgentSettings::default()).unwrap();
        crowd.set_destination(agent, Destination::path(&path)).ok();
        crowd.step(&mesh, 3.0).unwrap();
        path.remove_collinear(0.1).unwrap();
        Follower::new(path).advance_to_link(99.0).unwrap();
    }
}
