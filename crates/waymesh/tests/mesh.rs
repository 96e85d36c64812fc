//! Importing polygons, reading a mesh, and its file.

use fastrand::Rng;
use waymesh::{EdgeKind, Edit, ErrorKind, Importer, NavMesh, Point, Volume};

use crate::support::*;

fn flat(points: &[[f64; 2]]) -> Vec<[f64; 3]> {
    points.iter().map(|&[x, z]| [x, 0.0, z]).collect()
}

#[test]
fn a_polygon_tells_its_shape_and_its_neighbours() {
    let vertices =
        [[0.0, 0.0, 0.0], [0.0, 0.0, 2.0], [4.0, 0.0, 2.0], [4.0, 0.0, 0.0], [8.0, 3.0, 2.0], [8.0, 3.0, 0.0]];
    let mesh = Importer::new().polygons(&vertices, &[[0, 1, 2, 3], [2, 3, 5, 4]]).unwrap();
    let [level, slope] = mesh.polygons().collect::<Vec<_>>()[..] else { panic!("{mesh:?}") };
    assert_eq!((level.area(), level.center(), level.normal()), (8.0, Point::new(2.0, 0.0, 1.0), Point::Y));
    assert_near(slope.center().distance(Point::new(6.0, 1.5, 1.0)), 0.0, 1e-12);
    assert_near(slope.normal().distance(Point::new(-0.6, 0.8, 0.0)), 0.0, 1e-12);
    assert_eq!((slope.vertices().count(), slope.edges().count(), slope.triangles().count()), (4, 4, 2));
    let portals: Vec<_> = level.portals().map(|edge| (edge.start, edge.end, edge.kind)).collect();
    assert_eq!(portals, [(vertices[2].into(), vertices[3].into(), EdgeKind::Portal(slope.id()))]);
    assert_eq!(slope.neighbors().map(|polygon| polygon.id()).collect::<Vec<_>>(), [level.id()]);
    assert_eq!(mesh.polygon(slope.id()).unwrap().center(), slope.center());
    let surface = mesh.triangles();
    assert_eq!((surface.vertices.len(), surface.indices.len(), mesh.area(), mesh.island_count()), (6, 4, 16.0, 1));
}

#[test]
fn a_concave_polygon_keeps_its_notch() {
    let outline =
        flat(&[[0.0, 0.0], [0.0, 9.0], [3.0, 9.0], [3.0, 3.0], [6.0, 3.0], [6.0, 9.0], [9.0, 9.0], [9.0, 0.0]]);
    let mesh = Importer::new().polygons(&outline, &[[0, 1, 2, 3, 4, 5, 6, 7]]).unwrap();
    assert_eq!((mesh.area(), length(&mesh, [3.0, 0.0, 7.0], [6.0, 0.0, 7.0])), (63.0, 11.0));
}

#[test]
fn faces_join_by_position_and_merge_only_when_asked() {
    let parts = || {
        [floor(0.0..4.0, 0.0..4.0, 0.0), floor(4.0..8.0, 0.0..4.0, 0.0), floor(8.0..9.0, 0.0..4.0, 0.0).with_area(1)]
    };
    let counts =
        |importer: Importer| importer.level(&level(parts())).map(|mesh| (mesh.polygon_count(), mesh.island_count()));
    assert_eq!(counts(Importer::new()).unwrap(), (6, 1));
    assert_eq!(counts(Importer::new().with_merging(true)).unwrap(), (2, 1));
}

#[test]
fn a_polygon_that_cannot_be_used_is_named() {
    let vertices = flat(&[[0.0, 0.0], [4.0, 4.0], [4.0, 0.0], [0.0, 4.0], [f64::NAN, 0.0]]);
    for (bad, cause) in [
        (vec![0, 1, 9], "vertex 9"),
        (vec![0, 1, 4], "finite"),
        (vec![0, 1], "2 corners"),
        (vec![0, 1, 2, 3], "crosses"),
    ] {
        let message = Importer::new().polygons(&vertices, &[vec![0, 1, 2], bad]).unwrap_err().to_string();
        assert!(message.starts_with("polygon 1 ") && message.contains(cause), "{message}");
    }
    let vast = flat(&[[-1e308, 0.0], [1e308, 0.0], [0.0, 1e308]]);
    assert_eq!(Importer::new().polygons(&vast, &[[0, 1, 2]]).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn a_saved_mesh_opens_as_the_same_mesh() {
    let mesh = baker().with_tile_size(5.0).bake(&pile(&mut Rng::with_seed(1), 16.0, 10)).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("pile.wm");
    mesh.save(&file).unwrap();
    let opened = NavMesh::open(&file).unwrap();
    assert!(opened.to_bytes() == mesh.to_bytes() && opened.agent() == Some(agent()));
    assert_eq!(opened.path([0.0; 3], [16.0; 3]).unwrap(), mesh.path([0.0; 3], [16.0; 3]).unwrap());
}

#[test]
fn any_changed_or_missing_byte_is_noticed() {
    let good = baker().bake(&yard()).unwrap().to_bytes();
    for at in 0..good.len() {
        let mut changed = good.clone();
        changed[at] ^= 0x10;
        for bad in [&changed[..], &good[..at]] {
            assert_eq!(NavMesh::from_bytes(bad).unwrap_err().kind(), ErrorKind::Format);
        }
    }
}

#[test]
fn a_later_version_may_add_sections_that_can_be_skipped() {
    let good = baker().bake(&yard()).unwrap().to_bytes();
    let content = &good[..good.len() - 4];
    let with_section =
        |flags: u8| resealed([content, b"NEXT", &[flags, 0, 0, 0], &3_u64.to_le_bytes(), b"abc"].concat());
    assert!(NavMesh::from_bytes(&with_section(0)).unwrap().to_bytes() == good);
    let next_version = resealed([&content[..8], &2_u32.to_le_bytes(), &content[12..]].concat());
    for too_new in [with_section(1), next_version] {
        assert!(NavMesh::from_bytes(&too_new).unwrap_err().to_string().contains("newer Waymesh"));
    }
}

#[test]
fn damage_behind_a_right_checksum_is_refused_or_harmless() {
    let good = baker().with_cell(0.5).with_tile_size(8.0).bake(&yard()).unwrap().to_bytes();
    let mut refused = 0;
    for seed in seeds(5000).chain([234_435]) {
        let mut random = Rng::with_seed(seed);
        let mut content = good[..good.len() - 4].to_vec();
        let at = random.usize(20..content.len() - 8);
        let any = random.u8(..);
        content[at..at + random.usize(1..8)].fill(random.choice([0, 1, 0x7f, 0x80, 0xff, any]).unwrap());
        match NavMesh::from_bytes(&resealed(content)) {
            Ok(mesh) => {
                mesh.validate().unwrap();
                // The damage may be to its scale, and then only its own points can be measured.
                for ends in samples(&mesh, seed, 2).chunks(2) {
                    assert!(mesh.path(ends[0], ends[1]).unwrap().length().is_finite(), "seed {seed}");
                }
            }
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 2500);
}

#[test]
fn height_triangles_that_overlap_beside_a_hole_are_carved_into_a_valid_mesh() {
    let corners = flat(&[[0.0, 0.0], [4.0, 0.0], [4.0, 4.0], [0.0, 4.0]]);
    let mut mesh = Importer::new().polygons(&corners, &[[0, 1, 2, 3]]).unwrap();
    mesh.edit(Edit::obstacle("post", Volume::cuboid([1.5, -9.0, 1.5], [2.0, 9.0, 2.0]))).unwrap();
    let good = mesh.to_bytes();
    // After the section's head, the key and the origin come lists of four vertices, four edges and two triangles.
    let vertices = good.windows(4).position(|tag| tag == b"TILE").unwrap() + 16 + 16 + 24 + 4;
    let second_triangle = vertices + 4 * 12 + 4 + 4 * 8 + 4 + 12;
    let mut opened = 0;
    for (raised, [a, b, c]) in (0..256).map(|number| (number / 64, [1, 4, 16].map(|unit| number / unit % 4))) {
        let mut content = good[..good.len() - 4].to_vec();
        content[vertices + 12 * raised + 8..][..4].copy_from_slice(&1_000_000_u32.to_le_bytes());
        let triangle = [a, b, c].map(|vertex| (vertex as u32).to_le_bytes());
        content[second_triangle..][..12].copy_from_slice(triangle.as_flattened());
        if let Ok(mesh) = NavMesh::from_bytes(&resealed(content)) {
            mesh.validate().unwrap();
            opened += 1;
        }
    }
    // Any half of the square has the right area, from whichever corner it is written.
    assert_eq!(opened, 4 * 4 * 3);
}
