//! Generates rolling ground with turned boxes on it. The same terrain comes out on every machine.

use std::f64::consts::TAU;

use fastrand::Rng;
use libm::{cos, sin};

use super::{Agent, Block, Pair, Scene, Soup};

const BOX_SEED: u64 = 1;
const PAIR_SEED: u64 = 2;
/// The side of one square of ground, in metres.
const SQUARE_SIDE: f64 = 1000.0 / 708.0;
/// How far a box reaches below the ground at its centre, so that no slope leaves a gap under it.
const BOX_FOOTING: f64 = 3.0;

pub struct Terrain {
    squares_across: u32,
    /// In metres.
    square_side: f64,
    box_count: u32,
    /// Each is up to 600 m long.
    wall_count: u32,
}

impl Terrain {
    /// 1 km square, with a million triangles of ground.
    pub const WHOLE: Self = Self { squares_across: 708, square_side: SQUARE_SIDE, box_count: 2000, wall_count: 0 };
    /// A tenth of the area, as densely filled.
    pub const TENTH: Self = Self { squares_across: 224, box_count: 200, ..Self::WHOLE };
    /// 100 m square, as densely filled.
    pub const HUNDREDTH: Self = Self { squares_across: 71, box_count: 20, ..Self::WHOLE };
    /// 500 m square, and bare.
    pub const BATTLEFIELD: Self = Self { squares_across: 250, square_side: 2.0, box_count: 0, wall_count: 0 };
    /// 10 km square, as densely filled, with long walls too. Its ground has larger squares, so that it fits the memory.
    pub const COUNTRY: Self = Self { squares_across: 1250, square_side: 8.0, box_count: 200_000, wall_count: 100 };

    pub fn scene(&self) -> Scene {
        let mut soup = self.ground();
        let mut random = Rng::with_seed(BOX_SEED);
        for _ in 0..self.box_count {
            add_box(&mut soup, self.random_point(&mut random), &mut random);
        }
        for _ in 0..self.wall_count {
            let (foot, half_length) = (self.random_point(&mut random), 300.0 * random.f64());
            soup.add(&Block {
                foot,
                turn: TAU * random.f64(),
                low: [-half_length, -25.0, -0.5],
                high: [half_length, 25.0, 0.5],
            });
        }
        Scene { soup, agent: Agent::DEMO }
    }

    /// Endless pairs of points on the ground. Some lie inside boxes.
    pub fn pairs(&self) -> impl Iterator<Item = Pair> {
        let mut random = Rng::with_seed(PAIR_SEED);
        std::iter::repeat_with(move || Pair {
            from: self.random_point(&mut random),
            to: self.random_point(&mut random),
        })
    }

    /// Without the boxes.
    pub fn ground(&self) -> Soup {
        let stride = self.squares_across + 1;
        let mut soup = Soup::default();
        for (column, row) in grid(stride) {
            let point = ground_point(f64::from(column) * self.square_side, f64::from(row) * self.square_side);
            soup.vertices.push(point.map(|coordinate| coordinate as f32));
        }
        for (column, row) in grid(self.squares_across) {
            soup.add_quad([0, stride, stride + 1, 1].map(|offset| row * stride + column + offset));
        }
        soup
    }

    fn random_point(&self, random: &mut Rng) -> [f64; 3] {
        let side = f64::from(self.squares_across) * self.square_side;
        ground_point(side * random.f64(), side * random.f64())
    }
}

pub(super) fn grid(side: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..side).flat_map(move |row| (0..side).map(move |column| (column, row)))
}

/// Hills some 300 m apart with ripples on them, nowhere steeper than 20 degrees.
pub(super) fn ground_point(x: f64, z: f64) -> [f64; 3] {
    let hills = 8.0 * sin(x / 50.0) * cos(z / 43.0);
    let ripples = 1.5 * sin(x / 13.0 + 1.0) * sin(z / 11.0);
    [x, hills + ripples, z]
}

/// Adds a closed box, 2 to 10 m on a side and 2 to 6 m high, turned by any angle.
fn add_box(soup: &mut Soup, foot: [f64; 3], random: &mut Rng) {
    let mut between = |low: f64, high: f64| low + (high - low) * random.f64();
    let (half_width, half_depth, height) = (between(1.0, 5.0), between(1.0, 5.0), between(2.0, 6.0));
    let (low, high) = ([-half_width, -BOX_FOOTING, -half_depth], [half_width, height, half_depth]);
    soup.add(&Block { foot, turn: between(0.0, TAU), low, high });
}
