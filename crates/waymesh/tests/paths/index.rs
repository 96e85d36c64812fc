//! The index in a file. That it changes no length is tested with the other searches.

use fastrand::Rng;
use waymesh::NavMesh;

use crate::support::*;

fn mesh(seed: u64) -> NavMesh {
    baker().with_cell(0.25).with_tile_size(8.0).bake(&pile(&mut Rng::with_seed(seed), 24.0, 16)).unwrap()
}

fn lengths(mesh: &NavMesh) -> Vec<f64> {
    let along = |step: u32| f64::from(step % 24);
    (0..100)
        .map(|step| mesh.path([along(step), 0.0, 1.0], [along(7 * step), 0.0, 23.0]).unwrap().plan_length())
        .collect()
}

/// A mesh's file without its checksum, and the section that an index adds to it.
fn sections(mesh: &NavMesh) -> (Vec<u8>, Vec<u8>) {
    let (plain, indexed) = (mesh.to_bytes(), mesh.clone().with_index().to_bytes());
    (plain[..plain.len() - 4].to_vec(), indexed[plain.len() - 4..indexed.len() - 4].to_vec())
}

#[test]
fn an_index_is_saved_with_its_mesh() {
    let indexed = mesh(1).with_index();
    let opened = NavMesh::from_bytes(&indexed.to_bytes()).unwrap();
    assert!(mesh(1).index_size().is_none() && indexed.index_size() > Some(1000));
    assert!(opened.index_size() == indexed.index_size() && opened.to_bytes() == indexed.to_bytes());
    assert_eq!(lengths(&opened), lengths(&indexed));
}

#[test]
fn another_meshs_index_is_never_used() {
    let opened = NavMesh::from_bytes(&resealed([sections(&mesh(1)).0, sections(&mesh(2)).1].concat())).unwrap();
    assert!(opened.to_bytes() == mesh(1).with_index().to_bytes());
}

#[test]
fn a_damaged_index_behind_a_right_checksum_causes_no_panic() {
    let (plain, index) = sections(&mesh(3));
    let mut opened = 0;
    for seed in seeds(60) {
        let mut random = Rng::with_seed(seed);
        let mut damaged = index.clone();
        (0..3).for_each(|_| damaged[random.usize(16..index.len()) & !3] = random.u8(..));
        if let Ok(mesh) = NavMesh::from_bytes(&resealed([&plain[..], &damaged].concat())) {
            assert!(lengths(&mesh).iter().all(|length| length.is_finite()));
            opened += 1;
        }
    }
    assert!(opened > 30);
}
