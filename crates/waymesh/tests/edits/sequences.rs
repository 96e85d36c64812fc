//! Long runs of edits, after which a mesh must be just what its edits give when they are made afresh.

use fastrand::Rng;
use waymesh::{Area, Edit, NavMesh};

use super::scenes::{Prism, any_mesh, spots};
use crate::support::{between, seeds};

pub(crate) fn random_edit(mesh: &NavMesh, random: &mut Rng) -> Edit {
    let name = random.u64(..12);
    match random.u8(..8) {
        0..3 if mesh.has(name) => Edit::remove(name),
        3..5 if mesh.has(name) => {
            Edit::shift(name, [-0.5..0.5, -0.1..0.1, -0.5..0.5].map(|span| between(random, span)))
        }
        _ if name < 3 => Edit::area(name, Area::new(Prism::random(random).volume()).with_id(random.u8(..3))),
        _ => Edit::obstacle(name, Prism::random(random).volume()),
    }
}

#[test]
fn no_history_of_edits_shows_in_a_mesh_or_its_snapshots() {
    for seed in seeds(20) {
        let random = &mut Rng::with_seed(seed);
        let first = any_mesh(random);
        let (mut mesh, mut snapshots) = (first.clone(), Vec::new());
        for round in 0..60 {
            mesh.edit(random_edit(&mesh, random)).unwrap();
            mesh.validate().unwrap_or_else(|error| panic!("{seed}, {round}: {error}"));
            snapshots.extend((round % 20 == 0).then(|| (mesh.clone(), mesh.to_bytes())));
        }
        for (snapshot, bytes) in snapshots {
            let opened = NavMesh::from_bytes(&bytes).unwrap();
            snapshot.validate().unwrap();
            assert_eq!((opened.triangles(), opened.to_bytes()), (snapshot.triangles(), bytes), "{seed}");
            for ends in spots(&snapshot, seed, 40).chunks(2) {
                assert_eq!(opened.path(ends[0], ends[1]).unwrap(), snapshot.path(ends[0], ends[1]).unwrap(), "{seed}");
            }
        }
        let names: Vec<_> = mesh.names().cloned().collect();
        mesh.edit_all(names.into_iter().map(Edit::remove)).unwrap();
        assert_eq!((mesh.to_bytes(), mesh.triangles()), (first.to_bytes(), first.triangles()), "{seed}");
    }
}

#[test]
fn readers_on_other_threads_see_whole_changes() {
    let random = &mut Rng::with_seed(7);
    let mut mesh = any_mesh(random);
    let (sender, receiver) = std::sync::mpsc::sync_channel::<(NavMesh, f64)>(2);
    let reader = std::thread::spawn(move || {
        receiver.iter().filter(|(snapshot, area)| snapshot.validate().is_ok() && snapshot.area() == *area).count()
    });
    for _ in 0..100 {
        mesh.edit(random_edit(&mesh, random)).unwrap();
        sender.send((mesh.clone(), mesh.area())).unwrap();
    }
    drop(sender);
    assert_eq!(reader.join().unwrap(), 100);
}
