//! The battle: an army crosses 500 m of hills, and a wall with four gaps, while buildings come and go. Lengths are in metres.

use std::ops::Range;

use fastrand::Rng;

use super::crowds::{WALKER, Walker};
use super::terrain::{Terrain, ground_point};
use super::worlds::{self, Furniture};
use super::{Agent, Block, Crate, Scene};

const SIDE: f64 = 500.0;
const SEED: u64 = 7;
const TREE_COUNT: usize = 300;
const BUILDING_COUNT: usize = 200;

/// The middle and the width of each gap in the wall, which runs along x. The gate is in the second.
const GAPS: [[f64; 2]; 4] = [[70.0, 6.0], [190.0, 8.0], [310.0, 8.0], [430.0, 10.0]];
const GATE_SECONDS: u32 = 20;

const GROUP_COUNT: usize = 10;
const GROUP_SIZE: usize = 200;
const GIANT_COUNT: usize = 100;
pub const SOLDIER: Walker = Walker { radius: 0.4, height: 1.8, ..WALKER };
pub const GIANT: Walker = Walker { radius: 1.5, ..SOLDIER };

/// That of a giant that is a vehicle.
pub const TURN_RADIUS: f64 = 4.0;

/// Each of these groups chases the other of its pair.
const CHASES: [[usize; 2]; 2] = [[2, 1], [7, 8]];

#[derive(Clone, Copy)]
pub enum Order {
    Go([f64; 3]),
    /// The unit with this number.
    Chase(usize),
}

pub struct Unit {
    pub walker: Walker,
    pub start: [f64; 3],
    pub order: Order,
}

/// Puts an obstacle in a numbered place, or empties that.
pub type Change = (usize, Option<Crate>);

pub struct Battle {
    pub scene: Scene,
    /// The roads and the mud.
    pub paint: Furniture,
    pub buildings: Vec<Crate>,
    pub units: Vec<Unit>,
    /// Each group of soldiers marches as a formation, and the giants are vehicles.
    pub is_drilled: bool,
}

impl Battle {
    pub fn new() -> Self {
        let (mut soup, mut random) = (Terrain::BATTLEFIELD.ground(), Rng::with_seed(SEED));
        for _ in 0..TREE_COUNT {
            let foot = inland(&mut random);
            soup.add(&Block { foot, turn: random.f64(), low: [-0.5, -2.0, -0.5], high: [0.5, 6.0, 0.5] });
        }
        let rims = GAPS.into_iter().flat_map(|[middle, width]| [middle - width / 2.0, middle + width / 2.0]);
        let rims = Vec::from_iter([-1.0].into_iter().chain(rims).chain([SIDE + 1.0]));
        for piece in rims.chunks(2) {
            let Crate { low, high } = stretch_of_wall(piece[0], piece[1]);
            soup.add(&Block { foot: [0.0; 3], turn: 0.0, low, high });
        }
        Self {
            scene: Scene { soup, agent: Agent::PERSON },
            paint: Furniture { patches: worlds::patches([0.0; 3], SIDE), ..Furniture::default() },
            buildings: (0..BUILDING_COUNT).map(|_| building(&mut random)).collect(),
            units: soldiers().chain(giants()).collect(),
            is_drilled: false,
        }
    }

    /// The units of each formation.
    pub fn formations(&self) -> impl Iterator<Item = Range<usize>> {
        (0..if self.is_drilled { GROUP_COUNT } else { 0 }).map(|group| group * GROUP_SIZE..(group + 1) * GROUP_SIZE)
    }

    /// Those who may take a unit's place.
    pub fn comrades_of(&self, unit: usize) -> Range<usize> {
        self.formations().find(|units| units.contains(&unit)).unwrap_or(unit..unit + 1)
    }

    /// What happens at the end of a second, counted from 1.
    pub fn changes_at(second: u32) -> Vec<Change> {
        let mut random = Rng::with_seed(SEED + u64::from(second));
        let [middle, width] = GAPS[1];
        let gate = (second / GATE_SECONDS % 2 == 1).then(|| stretch_of_wall(middle - width, middle + width));
        let gate = second.is_multiple_of(GATE_SECONDS).then_some((BUILDING_COUNT, gate));
        [(second as usize % BUILDING_COUNT, Some(building(&mut random)))].into_iter().chain(gate).collect()
    }
}

/// Clear of both camps and of the wall.
fn inland(random: &mut Rng) -> [f64; 3] {
    let from_wall = 20.0 + 165.0 * random.f64();
    ground_point(10.0 + (SIDE - 20.0) * random.f64(), SIDE / 2.0 + if random.bool() { from_wall } else { -from_wall })
}

fn building(random: &mut Rng) -> Crate {
    let ([x, y, z], [across, along]) = (inland(random), [(); 2].map(|()| 2.0 + 4.0 * random.f64()));
    Crate { low: [x - across, y - 4.0, z - along], high: [x + across, y + 6.0, z + along] }
}

fn stretch_of_wall(west: f64, east: f64) -> Crate {
    Crate { low: [west, -15.0, SIDE / 2.0 - 1.0], high: [east, 15.0, SIDE / 2.0 + 1.0] }
}

/// Each group stands in 10 ranks, and goes to stand so on the other side, up to 150 m farther along.
fn soldiers() -> impl Iterator<Item = Unit> {
    (0..GROUP_COUNT * GROUP_SIZE).map(|number| {
        let (group, place) = (number / GROUP_SIZE, number % GROUP_SIZE);
        let at = |column: usize, z: f64| {
            ground_point(10.0 + 50.0 * column as f64 + 1.6 * (place % 20) as f64, z + 1.6 * (place / 20) as f64)
        };
        let prey = CHASES.iter().find(|[chaser, _]| *chaser == group);
        let goal = at([2, 0, 1, 6, 3, 4, 9, 8, 5, 7][group], SIDE - 25.0);
        let order = prey.map_or(Order::Go(goal), |[_, prey]| Order::Chase(prey * GROUP_SIZE + place));
        Unit { walker: SOLDIER, start: at(group, 25.0), order }
    })
}

/// They start behind the soldiers, and end before them.
fn giants() -> impl Iterator<Item = Unit> {
    (0..GIANT_COUNT).map(|number| {
        let at = |z: f64| ground_point(150.0 + 8.0 * (number % 25) as f64, z + 5.0 * (number / 25) as f64);
        Unit { walker: GIANT, start: at(4.0), order: Order::Go(at(SIDE - 50.0)) }
    })
}
