//! Generates manifolds of about 100,000 faces, from smooth to jagged and from open to closed.

use std::collections::BTreeMap;

use fastrand::Rng;
use libm::sin;

use super::Soup;
use super::terrain::{Terrain, grid};

const SEED: u64 = 1;
/// The squares along each edge of the cube that is blown up into a ball.
const BALL_SQUARES: u32 = 92;
/// In metres. It makes the squares about as large as the terrain's.
const BALL_RADIUS: f64 = 90.0;

pub fn hills() -> Soup {
    Terrain::TENTH.ground()
}

/// The hills with each vertex raised by up to 1.5 m, so that about half of them are saddles.
pub fn crags() -> Soup {
    let (mut ground, mut random) = (hills(), Rng::with_seed(SEED));
    ground.vertices.iter_mut().for_each(|vertex| vertex[1] += 1.5 * random.f32());
    ground
}

/// It has no saddle, and between far points many ways are nearly as short as the best.
pub fn sphere() -> Soup {
    ball(|_| 0.0)
}

/// The sphere with hills on it.
pub fn planet() -> Soup {
    ball(|[x, y, z]| 8.0 * sin(5.0 * x + 1.0) * sin(4.0 * y + 2.0) * sin(6.0 * z) + sin(19.0 * x) * sin(23.0 * y + z))
}

/// `height` is given a direction from the centre.
fn ball(height: impl Fn([f64; 3]) -> f64) -> Soup {
    let (mut soup, mut numbers) = (Soup::default(), BTreeMap::new());
    for (axis, level) in (0..3).flat_map(|axis| [(axis, 0), (axis, BALL_SQUARES)]) {
        for (u, v) in grid(BALL_SQUARES) {
            let quad = [(u, v), (u + 1, v), (u + 1, v + 1), (u, v + 1)].map(|(u, v)| {
                let mut place = if level == 0 { [v, u, level] } else { [u, v, level] };
                place.rotate_left(axis);
                *numbers.entry(place).or_insert_with(|| {
                    let offset = glam::UVec3::from(place).as_dvec3() - f64::from(BALL_SQUARES) / 2.0;
                    let direction = offset.normalize();
                    soup.vertices.push((direction * (BALL_RADIUS + height(direction.into()))).as_vec3().into());
                    soup.vertices.len() as u32 - 1
                })
            });
            soup.add_quad(quad);
        }
    }
    soup
}
