//! Marks each triangle by its slope.

use crate::agent::Agent;
use crate::geom::Point;
use crate::level::Level;
use crate::parallel;

/// A face at just the slope limit is walkable, whatever an exporter's rounding did to it.
const SLOPE_SLACK_DEGREES: f64 = 0.05;

/// What the upper side of a triangle or a solid span is to the agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Surface {
    /// Ground, with its area id.
    Ground(u8),
    /// Not ground, though the agent may step onto it from ground within its climb: too steep, or facing down.
    Steep,
    /// Never ground, however low or level.
    Blocked,
}

impl Surface {
    pub(super) fn area(self) -> Option<u8> {
        if let Self::Ground(area) = self { Some(area) } else { None }
    }
}

/// In radians.
pub(crate) fn steepest_slope(agent: &Agent) -> f64 {
    (agent.slope() + SLOPE_SLACK_DEGREES).min(89.99).to_radians()
}

/// The cosine of the steepest slope.
pub(super) fn least_uprightness(agent: &Agent) -> f64 {
    libm::cos(steepest_slope(agent))
}

/// `fills` has whether each triangle bounds a solid that is to be filled.
pub(super) fn marks(level: &Level, fills: &[bool], up: Point, least_uprightness: f64) -> Vec<Surface> {
    parallel::tabulate(level.triangle_count(), |triangle| {
        let [a, b, c] = level.indices()[triangle].map(|vertex| level.positions()[vertex as usize]);
        let (normal, tag) = ((b - a).cross(c - a), level.tags()[triangle]);
        let upward = if tag.double_sided && !fills[triangle] { normal.dot(up).abs() } else { normal.dot(up) };
        if tag.blocks {
            Surface::Blocked
        } else if upward > least_uprightness * normal.length() {
            Surface::Ground(tag.area)
        } else {
            Surface::Steep
        }
    })
}
