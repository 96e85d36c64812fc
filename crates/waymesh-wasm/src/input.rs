//! Reads JavaScript's values. Nothing is coerced: a value of the wrong type is a `TypeError` that names it.

use std::str::FromStr;

use js_sys::{Array, Object, Reflect, TypeError};
use wasm_bindgen::prelude::*;
use waymesh::Point;

use crate::output::{OrThrow, Outcome};

/// The greatest whole number that JavaScript's numbers hold exactly.
const MOST_WHOLE: u64 = (1 << 53) - 1;

/// A value, and what its caller calls it.
pub(crate) struct Input {
    name: String,
    value: JsValue,
}

impl Input {
    pub(crate) fn new(name: &str, value: &JsValue) -> Self {
        Self { name: name.into(), value: value.clone() }
    }

    pub(crate) fn must_be(&self, what: &str) -> JsValue {
        TypeError::new(&format!("{} must be {what}", self.name)).into()
    }

    pub(crate) fn given(self) -> Option<Self> {
        (!self.value.is_undefined()).then_some(self)
    }

    pub(crate) fn number(&self) -> Outcome<f64> {
        self.value.as_f64().ok_or_else(|| self.must_be("a number"))
    }

    pub(crate) fn whole<T: TryFrom<u64>>(&self) -> Outcome<T> {
        let most = MOST_WHOLE.min(u64::MAX >> (64 - 8 * size_of::<T>()));
        let whole = self.value.as_f64().filter(|number| (0.0..=most as f64).contains(number) && number.fract() == 0.0);
        let fitting = whole.and_then(|number| T::try_from(number as u64).ok());
        fitting.ok_or_else(|| self.must_be(&format!("a whole number from 0 to {most}")))
    }

    pub(crate) fn flag(&self) -> Outcome<bool> {
        self.value.as_bool().ok_or_else(|| self.must_be("true or false"))
    }

    pub(crate) fn text(&self) -> Outcome<String> {
        self.value.as_string().ok_or_else(|| self.must_be("a string"))
    }

    pub(crate) fn word<T: FromStr<Err = waymesh::Error>>(&self) -> Outcome<T> {
        self.text()?.parse().or_throw()
    }

    pub(crate) fn field(&self, name: &str) -> Outcome<Self> {
        if !self.value.is_object() {
            return Err(self.must_be("an object"));
        }
        Ok(Self { name: format!("{}.{name}", self.name), value: Reflect::get(&self.value, &name.into())? })
    }

    /// Of an array or a typed array.
    pub(crate) fn items<T>(&self, read: fn(&Self) -> Outcome<T>) -> Outcome<Vec<T>> {
        let length = self.field("length").and_then(|length| length.whole()).map_err(|_| self.must_be("an array"))?;
        let item = |index| {
            read(&Self { name: format!("{}[{index}]", self.name), value: Reflect::get_u32(&self.value, index)? })
        };
        (0..length).map(item).collect()
    }

    pub(crate) fn point(&self) -> Outcome<Point> {
        let coordinates = match self.field("x").ok().and_then(Self::given) {
            Some(_) => ["x", "y", "z"].iter().map(|axis| self.field(axis)?.number()).collect(),
            None => self.items(Self::number),
        };
        let coordinates = coordinates.ok().and_then(|coordinates| <[f64; 3]>::try_from(coordinates).ok());
        coordinates.map(Point::from).ok_or_else(|| self.must_be("a point: [x, y, z] or {x, y, z}"))
    }

    pub(crate) fn points(&self) -> Outcome<Vec<Point>> {
        self.items(Self::point)
    }

    /// Each key whose value is not `undefined`. An object that is left out has none.
    pub(crate) fn entries(&self) -> Outcome<Vec<(String, Self)>> {
        if self.value.is_undefined() {
            return Ok(Vec::new());
        }
        let is_object = self.value.is_object() && !Array::is_array(&self.value);
        let object: &Object = is_object.then(|| self.value.unchecked_ref()).ok_or_else(|| self.must_be("an object"))?;
        let mut entries = Vec::new();
        for key in Object::keys(object).iter().filter_map(|key| key.as_string()) {
            entries.extend(self.field(&key)?.given().map(|value| (key, value)));
        }
        Ok(entries)
    }

    /// Applies an object of settings. `set` gives `None` for a key that it does not know.
    pub(crate) fn apply<T>(&self, start: T, set: impl Fn(T, &str, &Self) -> Outcome<Option<T>>) -> Outcome<T> {
        self.entries()?.into_iter().try_fold(start, |target, (key, value)| {
            set(target, &key, &value)?.ok_or_else(|| TypeError::new(&format!("{} is not a setting", value.name)).into())
        })
    }
}
