//! Makes JavaScript's values and errors.

use js_sys::{Array, Error, Object, Reflect};
use wasm_bindgen::prelude::*;
use waymesh::Agent;

pub(crate) type Outcome<T = JsValue> = Result<T, JsValue>;

pub(crate) fn failure(message: &str) -> JsValue {
    let error = Error::new(message);
    error.set_name("WaymeshError");
    error.into()
}

pub(crate) fn thrown(error: waymesh::Error) -> JsValue {
    failure(&error.to_string())
}

pub(crate) trait OrThrow<T> {
    fn or_throw(self) -> Outcome<T>;
}

impl<T> OrThrow<T> for waymesh::Result<T> {
    fn or_throw(self) -> Outcome<T> {
        self.map_err(thrown)
    }
}

/// An object that is being filled in.
pub(crate) struct Record(Object);

impl Record {
    pub(crate) fn new() -> Self {
        Self(Object::new())
    }

    pub(crate) fn with(self, name: &str, value: impl Into<JsValue>) -> Self {
        self.with_value(name, value.into())
    }

    #[inline(never)]
    fn with_value(self, name: &str, value: JsValue) -> Self {
        // A new object takes any field.
        let _ = Reflect::set(&self.0, &name.into(), &value);
        self
    }
}

impl From<Record> for JsValue {
    fn from(record: Record) -> Self {
        record.0.into()
    }
}

pub(crate) fn array(items: impl IntoIterator<Item = impl Into<JsValue>>) -> JsValue {
    let array = Array::new();
    for item in items {
        array.push(&item.into());
    }
    array.into()
}

pub(crate) fn agent(agent: Agent) -> JsValue {
    let size = Record::new().with("radius", agent.radius()).with("height", agent.height());
    size.with("climb", agent.climb()).with("slope", agent.slope()).into()
}
