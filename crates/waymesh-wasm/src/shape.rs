//! Volumes, areas and goals, from the plain objects that `shape.ts` makes.

use waymesh::{Area, Goal, Volume};

use crate::input::Input;
use crate::output::Outcome;
use crate::space::Space;

pub(crate) fn volume(volume: &Input) -> Outcome<Volume> {
    Ok(match volume.tag().as_str() {
        "box" => Volume::cuboid(volume.point_in("low")?, volume.point_in("high")?).turned(volume.number_in("turn")?),
        "cylinder" => {
            let (base, radius) = (volume.point_in("base")?, volume.number_in("radius")?);
            Volume::cylinder(base, radius, if volume.space == Space::Plane { 0.0 } else { volume.number_in("height")? })
        }
        "prism" => match volume.field("height")?.given() {
            Some(height) => Volume::prism(volume.points_in("outline")?, height.number()?),
            None => Volume::column(volume.points_in("outline")?),
        },
        _ => return Err(volume.must_be("made by a function of Volume")),
    })
}

pub(crate) fn area(volume: Volume, id: Option<Input>, flags: Option<Input>) -> Outcome<Area> {
    let mut area = Area::new(volume);
    if let Some(id) = id {
        area = area.with_id(id.whole()?);
    }
    if let Some(flags) = flags {
        area = area.with_flags(flags.whole()?);
    }
    Ok(area)
}

/// A point, a volume, or what a function of `Goal` has made.
pub(crate) fn goal(goal: &Input) -> Outcome<Goal> {
    match goal.tag().as_str() {
        "within" => Ok(place(&goal.field("goal")?)?.within(goal.number_in("range")?)),
        _ => place(goal),
    }
}

fn place(goal: &Input) -> Outcome<Goal> {
    // A game's own object with coordinates may have any `type`.
    goal.point().map(Goal::from).or_else(|no_point| match goal.tag().as_str() {
        "segment" => Ok(Goal::segment(goal.point_in("from")?, goal.point_in("to")?)),
        "polygon" => Ok(Goal::polygon(goal.points_in("outline")?)),
        "box" | "cylinder" | "prism" => volume(goal).map(Goal::from),
        _ => Err(no_point),
    })
}
