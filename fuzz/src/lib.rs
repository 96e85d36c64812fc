//! What the fuzz targets share: first inputs made from a small scene, and uses for whatever was read.

use std::path::Path;

use waymesh::crowd::Crowd;
use waymesh::{Agent, Area, Baker, Edit, ErrorKind, Level, Link, Method, NavMesh, Part, SampleRegion, Volume};

/// Writes first inputs into the folder that `fuzz/run` names.
pub fn sow(seeds: impl IntoIterator<Item = impl AsRef<[u8]>>) {
    let Some(folder) = std::env::var_os("WAYMESH_FUZZ_SEEDS") else { return };
    for (number, seed) in seeds.into_iter().enumerate() {
        std::fs::write(Path::new(&folder).join(format!("seed-{number}")), seed).unwrap();
    }
}

pub fn level() -> Level {
    let mut level = Level::new();
    level.add(Part::cuboid([0.0, -1.0, 0.0], [7.0, 0.0, 4.0])).unwrap();
    level.add(Part::cuboid([5.0, 0.0, 0.0], [7.0, 0.3, 4.0])).unwrap();
    level
}

/// Two tiles, with one of each kind of edit.
pub fn mesh() -> NavMesh {
    thread_local!(static MESH: NavMesh = {
        let mut mesh = Baker::default().with_cell(0.25).with_tile_size(4.0).bake(&level()).unwrap();
        let [post, mud] = [2.0, 5.5].map(|x| Volume::cuboid([x, -1.0, 0.0], [x + 0.5, 1.0, 1.0]));
        let link = Link::new([1.0, 0.0, 3.0], [6.0, 0.3, 3.0]);
        mesh.edit_all([Edit::obstacle("post", post), Edit::area("mud", Area::new(mud).with_id(1)), Edit::link("jump", link)]).unwrap();
        mesh
    });
    MESH.with(NavMesh::clone)
}

/// A file less its checksum, with its length and its checksum made right, so that changes get behind that check.
pub fn sealed(content: &[u8]) -> Vec<u8> {
    let mut bytes = content.to_vec();
    if let Some(length) = bytes.get_mut(12..20) {
        length.copy_from_slice(&(content.len() as u64 + 4).to_le_bytes());
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

pub fn unsealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() - 4);
    bytes
}

/// For a reader that takes only a path.
pub fn with_file(bytes: &[u8], read: impl FnOnce(&Path)) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), bytes).unwrap();
    read(file.path());
}

/// Whatever is read as a level must come back the same from our own OBJ.
pub fn read_level(bytes: &[u8]) {
    if let Some(level) = Level::from_bytes(bytes).ok().filter(|level| level.triangle_count() < 1000) {
        assert!(Level::from_bytes(level.to_obj().as_bytes()).unwrap().triangles().eq(level.triangles()));
    }
}

/// Whatever is accepted as a mesh must be valid, answer queries, and open again.
pub fn use_mesh(mesh: waymesh::Result<NavMesh>) {
    let Ok(mesh) = mesh else { return };
    mesh.validate().unwrap();
    let places: Vec<_> = mesh.sampler(SampleRegion::default(), 0).unwrap().take(4).collect();
    for pair in places.windows(2) {
        mesh.path(pair[0], pair[1]).unwrap();
        mesh.ray(pair[0], pair[1]).unwrap();
        mesh.slide(pair[0], pair[1]).unwrap();
    }
    NavMesh::from_bytes(&mesh.to_bytes()).unwrap();
}

pub fn walk(mut crowd: Crowd, mesh: &NavMesh) {
    for _ in 0..5 {
        crowd.step(mesh, 0.1).unwrap();
    }
    Crowd::from_bytes(&crowd.to_bytes(), mesh).unwrap();
}

/// Four bytes of settings, and then triangles of a byte for each coordinate. A vertex whose height is odd repeats an
/// earlier one, and the settings choose how far the coordinates are off round numbers.
pub fn bake(method: Method, bytes: &[u8]) {
    let Some((&[radius, climb, tiles, grain], rest)) = bytes.split_first_chunk() else { return };
    let mut corners: Vec<[f64; 3]> = Vec::new();
    for &[x, y, z] in rest.as_chunks().0.iter().take(120) {
        let place = |byte: u8| f64::from(byte >> 2) / 4.0 + f64::from(byte & 3) * (1.0 / f64::from(16 << (grain % 16)));
        let earlier = corners.get(usize::from(x) % corners.len().max(1)).filter(|_| y % 2 == 1);
        corners.push(earlier.copied().unwrap_or([place(x), place(y) / 4.0, place(z)]));
    }
    let mut level = Level::new();
    level.add(Part::from_indices(&corners, &(0..corners.len() as u32 / 3 * 3).collect::<Vec<_>>())).unwrap();
    let agent = Agent::default().with_radius(f64::from(radius % 8) / 10.0).with_climb(f64::from(climb % 8) / 8.0);
    let baker = Baker::new(agent.with_slope(f64::from(30 + climb / 5))).with_method(method);
    let baker = baker.with_gap(f64::from(radius / 64) / 8.0);
    let baker = if method == Method::Voxel { baker.with_cell(0.25) } else { baker };
    match baker.with_tile_size(f64::from(tiles % 4) * 3.0).with_hollow(tiles > 200).bake(&level) {
        Err(error) => assert!(matches!(error.kind(), ErrorKind::NothingWalkable(_)), "{error}"),
        mesh => use_mesh(mesh),
    }
}

pub const TRIANGLES: &[u8] = &[3, 3, 1, 0, 0, 0, 0, 0, 0, 200, 200, 0, 0, 40, 0, 40, 40, 24, 120, 120, 24, 40];

pub const AGENTS: &str = r#"[{"at": [1,0,1], "to": [6,0,3], "radius": 0.5, "speed": 2, "acceleration": 8},
{"at": [3,0,3], "patrol": [[3,0,1], [3,0,3]], "back_and_forth": true, "fit": true, "radius": 0.6},
{"at": [5,0,2], "follow": 0, "filter": {"cost": {"1": 4}, "avoid": [2]}}]"#;
