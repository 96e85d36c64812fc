//! Works out why a bake found no ground. It runs only then, so it may take its time.

use super::Baker;
use super::voxel::TileTriangles;
use crate::error::{Error, ErrorKind, Unwalkable};
use crate::geom::Point;
use crate::level::Level;

/// The cosine of 10 degrees: a face this nearly level was meant as a floor.
const LEVEL: f64 = 0.985;

pub(super) fn nothing_walkable(level: &Level, baker: &Baker, tiles: &[TileTriangles<'_>]) -> Error {
    let (cause, explanation) = likeliest_cause(level, baker, tiles);
    Error::new(ErrorKind::NothingWalkable(cause), format!("nothing is walkable: {explanation}"))
}

fn likeliest_cause(level: &Level, baker: &Baker, tiles: &[TileTriangles<'_>]) -> (Unwalkable, String) {
    let Some(bounds) = level.bounds() else {
        return (Unwalkable::Empty, "the level has no triangles; add some, or leave fewer parts out".into());
    };
    let (agent, up) = (baker.agent, baker.up.normalized().unwrap_or(Point::Y));
    let gentle = libm::cos(agent.slope().to_radians());
    let floors = area_facing(level, up, gentle);
    let axes = [(Point::Z, "+z"), (Point::Y, "+y"), (Point::X, "+x")]
        .into_iter()
        .filter(|(axis, _)| axis.dot(up).abs() < LEVEL);
    let other_floors = axes.map(|(axis, name)| (area_facing(level, axis, LEVEL), name));
    let (sideways, axis) = other_floors.fold((0.0, ""), |best, other| if other.0 > best.0 { other } else { best });
    let ceilings = area_facing(level, -up, gentle);

    if ceilings > 2.0 * floors && 4.0 * ceilings >= sideways {
        let remedy = "a floor must be counter-clockwise from above, so flip the faces or the up direction";
        (Unwalkable::Winding, format!("the floors face down, which means that their winding is reversed; {remedy}"))
    } else if sideways > 4.0 * floors {
        (
            Unwalkable::UpDirection,
            format!("the largest flat faces point along {axis}, but up is {up}; try {axis} as the up direction"),
        )
    } else if floors == 0.0 {
        (
            Unwalkable::Slope,
            format!("every face is steeper than the slope of {} degrees; raise the slope", agent.slope()),
        )
    } else if tiles.is_empty() {
        (Unwalkable::Blocked, "every floor was made to block; block fewer parts".into())
    } else if !tiles.iter().any(|tile| tile.rasterize().filter_low_ceilings().has_ground()) {
        let remedy = "lower the height, or check the level's unit";
        (
            Unwalkable::Headroom,
            format!("no floor has the headroom of {} that the agent needs; {remedy}", agent.height()),
        )
    } else {
        let (Point { x, y, z }, radius) = (bounds.size(), agent.radius());
        let problem =
            format!("no floor is wide enough for a radius of {radius}, in a level of {x:.3} by {y:.3} by {z:.3}");
        (
            Unwalkable::Scale,
            format!(
                "{problem}; check that level and agent have the same scale, or use a smaller radius, cell or least island area"
            ),
        )
    }
}

/// Twice the area of the faces whose normals are within an angle of a direction.
fn area_facing(level: &Level, direction: Point, least_cosine: f64) -> f64 {
    let normals = level.triangles().map(|[a, b, c]| (b - a).cross(c - a));
    normals.filter(|normal| normal.dot(direction) >= least_cosine * normal.length()).map(Point::length).sum()
}
