//! Levels that get more triangles but no more area, seen from above.

use fastrand::Rng;

use super::terrain::grid;
use super::{Agent, Block, Scene, Soup};

/// `kind` is `scan` or `storeys`.
pub fn named(kind: &str, size: u32) -> Scene {
    if kind == "scan" { scan(size) } else { tower(size) }
}

/// A floor 6 m square of so many squares each way. It is as rough at any size: a fifth of its faces are too steep.
fn scan(squares_across: u32) -> Scene {
    let (mut soup, mut random) = (Soup::default(), Rng::with_seed(1));
    let (stride, side) = (squares_across + 1, 6.0 / squares_across as f32);
    for (column, row) in grid(stride) {
        soup.vertices.push([column as f32 * side, (random.f32() - 0.5) * 1.3 * side, row as f32 * side]);
    }
    for (column, row) in grid(squares_across) {
        soup.add_quad([0, stride, stride + 1, 1].map(|offset| row * stride + column + offset));
    }
    Scene { soup, agent: Agent::PERSON }
}

/// Storeys of 12 by 12 m. Each has five turned blocks of its own, and a ramp along one side up to the next.
fn tower(storeys: u32) -> Scene {
    let (mut soup, mut random) = (Soup::default(), Rng::with_seed(1));
    for storey in 0..storeys {
        let y = 3.0 * f64::from(storey);
        soup.add(&Block { foot: [0.0, y, 0.0], turn: 0.0, low: [0.0, -0.2, 0.0], high: [12.0, 0.0, 12.0] });
        for _ in 0..5 {
            let foot = [2.0 + 8.0 * random.f64(), y, 2.0 + 8.0 * random.f64()];
            soup.add(&Block { foot, turn: 3.0 * random.f64(), low: [-1.0, 0.0, -0.3], high: [1.0, 2.8, 0.3] });
        }
        let (first, y) = (soup.vertices.len() as u32, y as f32);
        let profile = [[0.0, y], [2.0, y], [10.0, y + 3.0], [12.0, y + 3.0]];
        soup.vertices.extend(profile.into_iter().flat_map(|[x, y]| [[x, y, 12.0], [x, y, 14.0]]));
        (0..3).for_each(|part| soup.add_quad([0, 1, 3, 2].map(|corner| first + 2 * part + corner)));
    }
    Scene { soup, agent: Agent::PERSON }
}
