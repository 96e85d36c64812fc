//! A hall that 10,000 pedestrians leave by four gates. Lengths are in metres, and points are an x and a z.

use fastrand::Rng;

const SIDE: f64 = 100.0;
const GATES: [f64; 4] = [12.5, 37.5, 62.5, 87.5];
const GATE_WIDTH: f64 = 4.0;

pub struct Hall {
    /// From one x to another and from one z to another, from wall to wall.
    pub rooms: Vec<[f64; 4]>,
    pub goals: Vec<[f64; 2]>,
    /// Each with the number of its goal.
    pub people: Vec<([f64; 2], usize)>,
}

impl Hall {
    pub const STEP_SECONDS: f64 = 0.05;
    pub const STEP_COUNT: u32 = 400;

    /// One to the square metre, each up to 25 cm off its place in a grid, and bound for the yard behind the nearest gate.
    pub fn new() -> Self {
        let mut random = Rng::with_seed(1);
        let gates = GATES.map(|z| [SIDE, SIDE + 1.0, z - GATE_WIDTH / 2.0, z + GATE_WIDTH / 2.0]);
        let rooms = [[0.0, SIDE, 0.0, SIDE], [SIDE + 1.0, SIDE + 50.0, 0.0, SIDE]].into_iter().chain(gates).collect();
        let person = |number: u32| {
            let place = [number / 100, number % 100].map(|own| f64::from(own) + 0.25 + 0.5 * random.f64());
            (place, (place[1] / SIDE * GATES.len() as f64) as usize)
        };
        Self { rooms, goals: GATES.map(|z| [SIDE + 45.0, z]).to_vec(), people: (0..10_000).map(person).collect() }
    }
}
