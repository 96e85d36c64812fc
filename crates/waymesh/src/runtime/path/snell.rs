//! Snell's law of refraction: where the cheapest way between two points crosses a line, with one cost on each side.

/// A point within this many steps of the line is on it.
pub(super) const CONTACT_STEPS: f64 = 1e-3;

/// Newton's method starts so near that these leave an error in cost of well under a millionth.
const NEWTON_ROUNDS: usize = 3;

/// A point as how far along the line it is, and how far off it.
pub(super) type Offset = (f64, f64);

/// How far along the line that is. The rates are those at `near` and at `far`.
#[inline]
pub(super) fn cheapest_crossing(near: Offset, far: Offset, [before, beyond]: [f64; 2]) -> f64 {
    if before == beyond {
        near.0 + (far.0 - near.0) * near.1 / (near.1 + far.1 + f64::MIN_POSITIVE)
    } else if before < beyond {
        refract(near, far, before / beyond)
    } else {
        refract(far, near, beyond / before)
    }
}

/// Between a point on the cheap side and one on the dear side. `ratio` is below 1.
///
/// It solves for the slope on the cheap side. The distance covered along the line is concave in that, so Newton's method
/// comes up to the answer from below and never overshoots.
fn refract(cheap: Offset, dear: Offset, ratio: f64) -> f64 {
    let (apart, flatness) = ((cheap.0 - dear.0).abs(), 1.0 - ratio * ratio);
    let (cheap_off, dear_off) = (cheap.1.max(CONTACT_STEPS), dear.1 * ratio);
    let mut slope = (apart / (cheap_off + dear_off)).max((apart - dear_off / flatness.sqrt()) / cheap_off);
    let shrink = |slope: f64| 1.0 / (1.0 + flatness * slope * slope).sqrt();
    for _ in 0..NEWTON_ROUNDS {
        let shrink = shrink(slope);
        slope += (apart - slope * (cheap_off + dear_off * shrink)) / (cheap_off + dear_off * shrink * shrink * shrink);
    }
    dear.0 + (dear_off * slope * shrink(slope)).min(apart).copysign(cheap.0 - dear.0)
}
