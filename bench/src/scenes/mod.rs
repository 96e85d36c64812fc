//! The input that both sides of a row are given, in types that belong to neither. Y is up.

pub mod battle;
pub mod crowds;
pub mod doors;
pub mod flat;
pub mod growing;
pub mod hall;
pub mod surfaces;
pub mod terrain;
pub mod worlds;

/// Level geometry, as an engine would hold it.
#[derive(Default)]
pub struct Soup {
    pub vertices: Vec<[f32; 3]>,
    /// Counter-clockwise from outside.
    pub triangles: Vec<[u32; 3]>,
}

/// A closed box between two corners, turned about the upright line through its foot, from which they are measured.
pub struct Block {
    pub foot: [f64; 3],
    /// In radians.
    pub turn: f64,
    pub low: [f64; 3],
    pub high: [f64; 3],
}

impl Block {
    /// Bits 0, 1 and 2 of a vertex's number choose its high side in x, y and z.
    const FACES: [[u32; 4]; 6] = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

    pub fn place(&self, [across, up, along]: [f64; 3]) -> [f64; 3] {
        let ([x, y, z], (sine, cosine)) = (self.foot, libm::sincos(self.turn));
        [x + across * cosine - along * sine, y + up, z + across * sine + along * cosine]
    }
}

impl Soup {
    pub fn add(&mut self, block: &Block) {
        let first = self.vertices.len() as u32;
        let corner = |number: usize| [0, 1, 2].map(|axis| [block.low, block.high][number >> axis & 1][axis]);
        self.vertices.extend((0..8).map(|number| block.place(corner(number)).map(|coordinate| coordinate as f32)));
        Block::FACES.into_iter().for_each(|face| self.add_quad(face.map(|vertex| first + vertex)));
    }

    pub fn add_quad(&mut self, [first, second, third, fourth]: [u32; 4]) {
        self.triangles.extend([[first, second, third], [first, third, fourth]]);
    }
}

/// A level, and who walks on it.
pub struct Scene {
    pub soup: Soup,
    pub agent: Agent,
}

#[derive(Clone, Copy)]
pub struct Agent {
    pub radius: f64,
    pub height: f64,
    pub climb: f64,
    pub slope_degrees: f64,
}

impl Agent {
    /// RecastDemo's agent.
    pub const DEMO: Self = Self { radius: 0.6, height: 2.0, climb: 0.9, slope_degrees: 45.0 };
    /// Waymesh's default agent.
    pub const PERSON: Self = Self { radius: 0.4, height: 1.8, climb: 0.4, slope_degrees: 45.0 };
}

/// The size of a voxel, in level units.
#[derive(Clone, Copy)]
pub struct Cells {
    pub width: f64,
    pub height: f64,
}

impl Cells {
    /// RecastDemo's cells.
    pub const DEMO: Self = Self { width: 0.3, height: 0.2 };
    pub const FINE: Self = Self { width: 0.1, ..Self::DEMO };
}

/// The ends of a path.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub from: [f64; 3],
    pub to: [f64; 3],
}

/// An obstacle: a box along the axes.
#[derive(Clone, Copy)]
pub struct Crate {
    pub low: [f64; 3],
    pub high: [f64; 3],
}

impl Crate {
    pub fn shifted(self, offset: [f64; 3]) -> Self {
        let [low, high] = [self.low, self.high].map(|corner| [0, 1, 2].map(|axis| corner[axis] + offset[axis]));
        Self { low, high }
    }

    /// A cube that stands on a point, sunk by a quarter so that no slope leaves a gap under it.
    pub fn cube([x, y, z]: [f64; 3], side: f64) -> Self {
        let low = [x - side / 2.0, y - side / 4.0, z - side / 2.0];
        Self { low, high: low.map(|coordinate| coordinate + side) }
    }
}
