//! The demo's level: 24 by 16 metres with y up, in which each rule of the bake decides something.
//!
//! From above, x runs to the right and z down the page. A wall divides the yard. West of it are the deck and the
//! columns, east of it the terrace, and the short way between the two halves is a passage between two crates.

#[cfg(test)]
mod tests;

use waymesh::{Agent, Baker, Level, Part, Point, Result};

/// On the deck.
pub(crate) const START: Point = Point::new(2.0, DECK_HEIGHT, 2.0);
/// On the terrace.
pub(crate) const GOAL: Point = Point::new(22.0, TERRACE_HEIGHT, 2.0);

const DECK_HEIGHT: f64 = 1.5;
const TERRACE_HEIGHT: f64 = 1.8;
const STEP_HEIGHT: f64 = 0.3;
const STEP_DEPTH: f64 = 0.6;

/// Too wide for the passage.
pub(crate) fn agent() -> Agent {
    Agent::default().with_radius(0.6).with_height(2.0).with_climb(0.4)
}

/// The defaults would do. Fine cells and a single tile make a clearer picture.
pub(crate) fn baker(agent: Agent) -> Baker {
    Baker::new(agent).with_cell(0.05).with_tile_size(0.0)
}

pub(crate) fn level() -> Result<Level> {
    let ground = Part::cuboid([0.0, -0.3, 0.0], [24.0, 0.0, 16.0]).with_name("ground");
    // An area id of its own gives it a colour in the picture.
    let low_edge = Part::cuboid([14.5, 0.0, 8.5], [15.0, 0.2, 16.0]).with_name("low edge").with_area(1);
    let mut level = Level::new();
    let parts = [ground, low_edge].into_iter().chain(deck()).chain(terrace()).chain(divide()).chain(columns());
    for part in parts {
        level.add(part)?;
    }
    Ok(level)
}

/// A file of agents: six on the deck and six on the terrace, who swap sides.
pub(crate) fn crowd() -> String {
    let places = [(0.0, 1.2), (1.5, 1.2), (3.0, 1.2), (0.0, 2.8), (1.5, 2.8), (3.0, 2.8)];
    let agent = |at: Point, to: Point| format!(r#"{{"at": [{at}], "to": [{to}], "radius": 0.4, "speed": 2.5}}"#);
    let pairs = places.map(|(x, z)| {
        let (west, east) = (Point::new(1.5 + x, DECK_HEIGHT, z), Point::new(19.5 + x, TERRACE_HEIGHT, z));
        [agent(west, east), agent(east, west)]
    });
    format!("[{}]", pairs.as_flattened().join(",\n "))
}

/// A slab with 1.3 m of air under it, and a slope of 17 degrees up to it.
fn deck() -> [Part; 2] {
    [
        Part::cuboid([0.0, DECK_HEIGHT - 0.2, 0.0], [7.0, DECK_HEIGHT, 4.5]).with_name("deck"),
        slope([1.0, 4.0], [4.5, 9.5], DECK_HEIGHT).with_name("gentle slope"),
    ]
}

/// A solid block with a stair up to it, and beside the stair a slope of 52 degrees.
fn terrace() -> impl Iterator<Item = Part> {
    let front = 5.0;
    let block = Part::cuboid([15.0, 0.0, 0.0], [24.0, TERRACE_HEIGHT, front]).with_name("terrace");
    let steep = slope([15.5, 19.0], [front, front + 1.4], TERRACE_HEIGHT).with_name("steep slope");
    let stair = (1..6).map(f64::from).map(move |down| {
        let (top, edge) = (TERRACE_HEIGHT - down * STEP_HEIGHT, front + down * STEP_DEPTH);
        Part::cuboid([20.0, 0.0, edge - STEP_DEPTH], [23.0, top, edge]).with_name("stair")
    });
    [block, steep].into_iter().chain(stair)
}

/// The wall in two lengths, and in the gap between them two crates that stand 0.8 m apart.
fn divide() -> [Part; 4] {
    let wall = |from, to| Part::cuboid([11.3, 0.0, from], [11.7, 3.0, to]).with_name("wall");
    let crate_at = |z| Part::cuboid([10.9, 0.0, z], [12.1, 1.2, z + 1.2]).with_name("crate");
    [wall(0.0, 6.4), crate_at(6.4), crate_at(8.4), wall(9.6, 13.0)]
}

fn columns() -> [Part; 4] {
    [(4.0, 13.0), (7.5, 11.8), (18.0, 12.6), (21.0, 12.6)]
        .map(|(x, z)| Part::cylinder([x, 0.0, z], [x, 3.0, z], 0.4).with_name("column"))
}

/// A wedge that falls from `height` to the ground as z grows.
fn slope(sides: [f64; 2], [top, foot]: [f64; 2], height: f64) -> Part {
    let corners = sides.map(|x| [[x, height, top], [x, 0.0, top], [x, 0.0, foot]]);
    Part::convex_hull(corners.as_flattened())
}
