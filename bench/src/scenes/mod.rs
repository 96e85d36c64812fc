//! The input that both sides of a row are given, in types that belong to neither. Y is up.

pub mod crowds;
pub mod flat;
pub mod surfaces;
pub mod terrain;

/// Level geometry, as an engine would hold it.
#[derive(Default)]
pub struct Soup {
    pub vertices: Vec<[f32; 3]>,
    /// Counter-clockwise from outside.
    pub triangles: Vec<[u32; 3]>,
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
    /// A cube that stands on a point, sunk by a quarter so that no slope leaves a gap under it.
    pub fn cube([x, y, z]: [f64; 3], side: f64) -> Self {
        let low = [x - side / 2.0, y - side / 4.0, z - side / 2.0];
        Self { low, high: low.map(|coordinate| coordinate + side) }
    }
}
