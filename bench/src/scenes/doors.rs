//! Small yards at many angles, each with a wall that has one door.

use fastrand::Rng;

use super::{Agent, Block, Pair, Scene, Soup};

const COUNT: u32 = 12;

/// With a start and a goal on either side of each door.
pub fn yards(door_width: f64) -> (Scene, Vec<Pair>) {
    let (mut soup, mut pairs, mut random) = (Soup::default(), Vec::new(), Rng::with_seed(1));
    for number in 0..COUNT {
        let turn = if number < 3 { 0.0 } else { random.f64() * std::f64::consts::FRAC_PI_2 };
        let foot = [12.0 * f64::from(number) + random.f64(), 0.0, random.f64()];
        let block = |low, high| Block { foot, turn, low, high };
        let yard = block([-3.0, -0.3, -3.0], [3.0, 0.0, 3.0]);
        soup.add(&yard);
        soup.add(&block([-0.1, 0.0, -3.0], [0.1, 2.6, -door_width / 2.0]));
        soup.add(&block([-0.1, 0.0, door_width / 2.0], [0.1, 2.6, 3.0]));
        pairs.push(Pair { from: yard.place([-2.0, 0.0, 0.0]), to: yard.place([2.0, 0.0, 0.0]) });
    }
    (Scene { soup, agent: Agent::PERSON }, pairs)
}
