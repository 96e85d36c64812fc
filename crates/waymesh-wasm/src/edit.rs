//! Edits and volumes, from the plain objects that `edit.ts` makes.

use waymesh::{Area, Edit, Link, Name, Volume};

use crate::input::Input;
use crate::output::Outcome;
use crate::settings;

pub(crate) fn edit(edit: &Input) -> Outcome<Edit> {
    let field = |name| edit.field(name);
    let name = || {
        let name = field("name")?;
        let either = name.text().map(Name::from).or_else(|_| name.whole::<u64>().map(Name::from));
        either.map_err(|_| name.must_be("a string or a whole number"))
    };
    Ok(match field("type")?.text().unwrap_or_default().as_str() {
        "obstacle" => Edit::obstacle(name()?, volume(&field("volume")?)?),
        "area" => Edit::area(name()?, area(volume(&field("volume")?)?, &field("settings")?)?),
        "link" => {
            let link = Link::new(field("from")?.point()?, field("to")?.point()?);
            Edit::link(name()?, settings::link(link, &field("settings")?)?)
        }
        "shift" => Edit::shift(name()?, field("offset")?.point()?),
        "flags" => Edit::flags(name()?, field("flags")?.whole()?),
        "enable" => Edit::enable(name()?, field("enabled")?.flag()?),
        "remove" => Edit::remove(name()?),
        "clear" => Edit::clear(),
        _ => return Err(edit.must_be("made by a function of Edit")),
    })
}

fn area(volume: Volume, settings: &Input) -> Outcome<Area> {
    settings.apply(Area::new(volume), |area, key, value| {
        Ok(Some(match key {
            "id" => area.with_id(value.whole()?),
            "flags" => area.with_flags(value.whole()?),
            _ => return Ok(None),
        }))
    })
}

fn volume(volume: &Input) -> Outcome<Volume> {
    let field = |name| volume.field(name);
    Ok(match field("type")?.text().unwrap_or_default().as_str() {
        "box" => Volume::cuboid(field("low")?.point()?, field("high")?.point()?).turned(field("turn")?.number()?),
        "cylinder" => Volume::cylinder(field("base")?.point()?, field("radius")?.number()?, field("height")?.number()?),
        "prism" => match field("height")?.given() {
            Some(height) => Volume::prism(field("outline")?.points()?, height.number()?),
            None => Volume::column(field("outline")?.points()?),
        },
        _ => return Err(volume.must_be("made by a function of Volume")),
    })
}
