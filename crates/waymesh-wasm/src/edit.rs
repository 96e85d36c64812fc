//! A mesh's edits, from the plain objects that `edit.ts` makes.

use wasm_bindgen::prelude::*;
use waymesh::{Edit, Link, Name};
use waymesh_binding::tables;

use crate::input::Input;
use crate::mesh::NavMesh;
use crate::output::{OrThrow, Outcome, Record, array};
use crate::shape;

#[wasm_bindgen]
impl NavMesh {
    pub fn edit(&mut self, edits: JsValue) -> Outcome<()> {
        self.mesh.edit_all(self.space.input("edits", edits).items(edit)?).or_throw()
    }

    pub fn has(&self, given: JsValue) -> Outcome<bool> {
        Ok(self.mesh.has(name(&Input::new("name", given))?))
    }

    pub fn edits(&self) -> JsValue {
        array(self.mesh.edits().map(|(name, kind)| {
            let name = name.number().map_or_else(|| JsValue::from(name.text()), |number| (number as f64).into());
            Record::new().with("name", name).with("kind", kind.name())
        }))
    }
}

fn edit(edit: &Input) -> Outcome<Edit> {
    let field = |key| edit.field(key);
    let name = || name(&field("name")?);
    let volume = || shape::volume(&field("volume")?);
    let link = |link| Ok(Edit::link(name()?, field("settings")?.apply(&tables::LINK, link)?));
    let side = |key| field(key)?.tuple(Input::point, "two points");
    Ok(match edit.tag().as_str() {
        "obstacle" => Edit::obstacle(name()?, volume()?),
        "area" => {
            let [id, flags] = field("settings")?.only(["id", "flags"])?;
            Edit::area(name()?, shape::area(volume()?, id, flags)?)
        }
        "link" => return link(Link::new(edit.point_in("from")?, edit.point_in("to")?)),
        "linkEdges" => return link(Link::between_edges(side("from")?, side("to")?)),
        "shift" => Edit::shift(name()?, edit.point_in("offset")?),
        "flags" => Edit::flags(name()?, field("flags")?.whole()?),
        "enable" => Edit::enable(name()?, field("enabled")?.flag()?),
        "remove" => Edit::remove(name()?),
        "clear" => Edit::clear(),
        _ => return Err(edit.must_be("made by a function of Edit")),
    })
}

fn name(name: &Input) -> Outcome<Name> {
    let either = name.text().map(Name::from).or_else(|_| name.whole::<u64>().map(Name::from));
    either.map_err(|_| name.must_be("a string or a whole number"))
}
