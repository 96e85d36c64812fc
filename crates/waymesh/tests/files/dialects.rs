//! Tile sets as other programs write them, made here field by field from their published layouts.

use waymesh::{Edit, Importer, NavMesh, Volume};

use crate::support::*;

const SIZE: f32 = 9.6;
const ORIGIN: [f32; 3] = [-3.7, 0.0, 101.3];

#[derive(Clone, Copy)]
struct Dialect {
    is_big_endian: bool,
    set_version: u32,
    tile_version: u32,
    corner_slots: usize,
}

const DEMO: Dialect = Dialect { is_big_endian: false, set_version: 1, tile_version: 7, corner_slots: 6 };

/// One square that fills its tile and rises along x, and perhaps a connection with a radius of 0.5 and the flag 8.
#[derive(Clone, Copy)]
struct Square {
    place: [u32; 2],
    heights: [f32; 2],
    flags: u16,
    connection: Option<[[f32; 3]; 2]>,
}

fn square(column: u32, heights: [f32; 2]) -> Square {
    Square { place: [column, 2], heights, flags: 1, connection: None }
}

/// In tiles along x, in the middle of the squares' row.
fn at(columns: f32, y: f32) -> [f32; 3] {
    [ORIGIN[0] + columns * SIZE, y, ORIGIN[2] + 2.5 * SIZE]
}

impl Dialect {
    fn words(self, numbers: &[u32]) -> Vec<u8> {
        numbers
            .iter()
            .flat_map(|number| if self.is_big_endian { number.to_be_bytes() } else { number.to_le_bytes() })
            .collect()
    }

    fn floats(self, numbers: &[f32]) -> Vec<u8> {
        self.words(&Vec::from_iter(numbers.iter().map(|number| number.to_bits())))
    }

    fn shorts(self, numbers: &[u16], count: usize) -> Vec<u8> {
        let padded = numbers.iter().copied().chain(std::iter::repeat(0)).take(count);
        padded.flat_map(|number| if self.is_big_endian { number.to_be_bytes() } else { number.to_le_bytes() }).collect()
    }

    fn polygon(self, corners: &[u16], beyond: &[u16], flags: u16, kind: u8) -> Vec<u8> {
        let first_link = vec![0; if self.tile_version < 0x8808 { 4 } else { 0 }];
        let lists = [corners, beyond].map(|list| self.shorts(list, self.corner_slots)).concat();
        [first_link, lists, self.shorts(&[flags], 1), vec![corners.len() as u8, kind]].concat()
    }

    fn tile(self, Square { place: [column, row], heights, flags, connection }: Square) -> Vec<u8> {
        let (is_native, extra) = (self.tile_version == 7, u32::from(connection.is_some()));
        let corner = |[x, z]: [u32; 2]| {
            [ORIGIN[0] + (column + x) as f32 * SIZE, heights[x as usize], ORIGIN[2] + (row + z) as f32 * SIZE]
        };
        let counts = [1 + extra, 4 + 2 * extra, 3, 1, 0, 2, 1, extra, 1];
        let mut data = self.words(&[&[0x444e_4156, self.tile_version, column, row, 0, 0][..], &counts].concat());
        data.extend(self.floats(&[2.0, 0.6, 0.4, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0]));
        data.extend(self.floats([[0, 0], [0, 1], [1, 1], [1, 0]].map(corner).as_flattened()));
        data.extend(connection.iter().flat_map(|ends| self.floats(ends.as_flattened())));
        data.extend(self.polygon(&[0, 1, 2, 3], &[0x8004, 0x8002, 0x8000, 0x8006], flags, 5));
        data.extend(connection.iter().flat_map(|_| self.polygon(&[4, 5], &[], 8, 64)));
        data.extend(vec![0; if is_native { 3 * 12 } else { 0 }]);
        data.extend([self.words(&[0, 0]), vec![0, 2], vec![0; if is_native { 2 } else { 0 }]].concat());
        data.extend([0, 1, 2, 0, 0, 2, 3, 0]);
        data.extend(vec![0; if self.tile_version == 0x8809 { 28 } else { 16 }]);
        let record = |ends: &[[f32; 3]; 2]| {
            [self.floats(ends.as_flattened()), self.floats(&[0.5]), self.shorts(&[1], 1), vec![1, 0], self.words(&[77])]
        };
        data.extend(connection.iter().flat_map(record).flatten());
        data
    }

    fn set(self, squares: &[Square]) -> Vec<u8> {
        let mut data = self.words(&[0x4d53_4554, self.set_version, squares.len() as u32]);
        data.extend([self.floats(&ORIGIN), self.floats(&[SIZE; 2]), self.words(&[64, 64])].concat());
        match self.set_version {
            2 => data.extend([self.floats(&[0.05; 13]), vec![1, 1, 1, 0]].concat()),
            0x8802 => data.extend(self.words(&[self.corner_slots as u32])),
            _ => {}
        }
        for tile in squares.iter().map(|&square| self.tile(square)) {
            data.extend(self.words(&[1, 1, tile.len() as u32][usize::from(self.set_version < 0x8801)..]));
            data.extend(tile);
        }
        data
    }
}

fn import(squares: &[Square]) -> NavMesh {
    let mesh = Importer::new().bytes(&DEMO.set(squares)).unwrap();
    mesh.validate().unwrap();
    mesh
}

fn is_joined(mesh: &NavMesh, from: [f32; 3], to: [f32; 3]) -> bool {
    joins(mesh, from.map(f64::from), to.map(f64::from))
}

#[test]
fn every_dialect_gives_the_same_mesh() {
    let jump = Square { connection: Some([at(1.9, 0.0), at(2.1, 3.0)]), ..square(1, [0.0; 2]) };
    let squares = [square(0, [1.0, 0.0]), jump, square(2, [3.0; 2])];
    let (expected, alone) = (import(&squares), import(&squares[..1]));
    assert_eq!((expected.tile_count(), expected.island_count(), expected.names().count()), (3, 2, 1));
    for (is_big_endian, set_version, tile_version, corner_slots) in [
        (true, 1, 7, 6),
        (false, 2, 7, 6),
        (true, 0x8801, 0x8807, 6),
        (true, 0x8802, 0x8808, 9),
        (false, 0x8802, 0x8809, 4),
    ] {
        let dialect = Dialect { is_big_endian, set_version, tile_version, corner_slots };
        let bytes = dialect.set(&squares);
        assert!(
            Importer::new().bytes(&bytes).unwrap().to_bytes() == expected.to_bytes(),
            "{set_version:x} {tile_version:x}"
        );
        assert!((0..bytes.len()).all(|length| Importer::new().bytes(&bytes[..length]).is_err()));
        assert_near(Importer::new().bytes(&dialect.tile(squares[0])).unwrap().area(), alone.area(), 1e-3);
    }
}

#[test]
fn tiles_keep_their_own_grid_through_saving_streaming_and_edits() {
    let mesh = import(&[square(0, [0.0; 2]), square(1, [0.0; 2]), square(2, [0.0; 2])]);
    let mut mesh = NavMesh::from_bytes(&mesh.to_bytes()).unwrap();
    let keys = [0.01, 0.99, 1.01, 2.99].map(|columns| mesh.tile_at(at(columns, 0.0)).unwrap());
    assert_eq!(keys.map(|key| (key.east, key.north)), [(0, -3), (0, -3), (1, -3), (2, -3)]);
    let (whole, middle) = (mesh.to_bytes(), mesh.tile_bytes(keys[2]).unwrap());
    mesh.unload_tiles([keys[2]]).unwrap();
    assert!(!is_joined(&mesh, at(0.5, 0.0), at(2.5, 0.0)));
    mesh.load_tile(&middle).unwrap();
    assert!(mesh.to_bytes() == whole);
    mesh.edit(Edit::obstacle(0, Volume::cylinder(at(1.0, 0.0), 1.0, 2.0))).unwrap();
    assert_near(length(&mesh, at(0.5, 0.0), at(1.5, 0.0)), 10.14, 0.05);
    assert_eq!(mesh.for_radius(1.0).unwrap().island_count(), 1);
}

#[test]
fn layers_share_a_tile_and_each_joins_its_own_storey() {
    let mesh = import(&[square(0, [0.0; 2]), square(0, [3.0; 2]), square(1, [3.7; 2]), square(1, [0.9; 2])]);
    assert_eq!((mesh.tile_count(), mesh.island_count()), (2, 3));
    assert!(is_joined(&mesh, at(0.5, 3.0), at(1.5, 3.7)));
}

#[test]
fn a_polygon_without_flags_is_shut() {
    let shut = Square { flags: 0, ..square(1, [0.0; 2]) };
    assert_eq!(import(&[square(0, [0.0; 2]), shut, square(2, [0.0; 2])]).island_count(), 2);
    assert!(Importer::new().bytes(&DEMO.set(&[shut])).unwrap_err().to_string().contains("has a flag"));
}

#[test]
fn the_end_of_a_connection_snaps_by_its_radius_sideways_and_by_the_climb_from_a_polygon_s_box() {
    let aside = |by: f32| [at(0.0, 0.0)[0] - by, 0.0, at(0.0, 0.0)[2]];
    let cases = [
        (aside(0.45), true),
        (aside(0.55), false),
        (at(0.1, 2.3), true),
        (at(0.1, 2.5), false),
        (at(0.9, -0.45), false),
    ];
    for (start, is_kept) in cases {
        let ramp = Square { connection: Some([start, at(1.5, 9.0)]), ..square(0, [0.0, 2.0]) };
        assert_eq!(is_joined(&import(&[ramp, square(1, [9.0; 2])]), at(0.5, 1.0), at(1.5, 9.0)), is_kept, "{start:?}");
    }
    let far = Square { connection: Some([at(0.5, 0.0), at(2.5, 0.0)]), ..square(0, [0.0; 2]) };
    assert_eq!(import(&[far, square(2, [0.0; 2])]).names().count(), 0);
}
