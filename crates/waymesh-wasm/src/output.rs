//! Makes JavaScript's values and errors.

use js_sys::{Array, Error, Float64Array, Object, Reflect};
use wasm_bindgen::prelude::*;
use waymesh::{Agent, Location, Point};

pub(crate) type Outcome<T = JsValue> = Result<T, JsValue>;

pub(crate) fn failure(message: &str) -> JsValue {
    let error = Error::new(message);
    error.set_name("WaymeshError");
    error.into()
}

pub(crate) trait OrThrow<T> {
    fn or_throw(self) -> Outcome<T>;
}

impl<T> OrThrow<T> for waymesh::Result<T> {
    fn or_throw(self) -> Outcome<T> {
        self.map_err(|error| failure(&error.to_string()))
    }
}

pub(crate) fn object(fields: &[(&str, JsValue)]) -> JsValue {
    let object = Object::new();
    for (name, value) in fields {
        // A new object takes any field.
        let _ = Reflect::set(&object, &(*name).into(), value);
    }
    object.into()
}

pub(crate) fn array(items: impl IntoIterator<Item = impl Into<JsValue>>) -> JsValue {
    items.into_iter().map(Into::into).collect::<Array>().into()
}

pub(crate) fn point(point: Point) -> JsValue {
    array(point.to_array())
}

pub(crate) fn agent(agent: Agent) -> JsValue {
    let size =
        [("radius", agent.radius()), ("height", agent.height()), ("climb", agent.climb()), ("slope", agent.slope())];
    object(&size.map(|(name, value)| (name, value.into())))
}

/// `undefined` for none.
pub(crate) fn place(location: Option<Location>) -> JsValue {
    location.map(|location| point(location.point())).into()
}

/// Three numbers for each.
pub(crate) fn points(points: impl IntoIterator<Item = Point>) -> JsValue {
    Float64Array::from(points.into_iter().map(Point::to_array).collect::<Vec<_>>().as_flattened()).into()
}
