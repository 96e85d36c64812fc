//! Reads JavaScript's values. Nothing is coerced: a value of the wrong type is a `TypeError` that names it.

use js_sys::{Array, Object, Reflect, TypeError};
use wasm_bindgen::prelude::*;
use waymesh::{Bounds, Point};

use crate::output::Outcome;
use crate::space::Space;

/// The greatest whole number that JavaScript's numbers hold exactly.
const MOST_WHOLE: u64 = (1 << 53) - 1;

/// A value, what its caller calls it, and the space of any points in it.
pub(crate) struct Input {
    name: String,
    value: JsValue,
    pub space: Space,
}

impl Space {
    #[inline(never)]
    pub(crate) fn input(self, name: &str, value: JsValue) -> Input {
        Input { name: name.into(), value, space: self }
    }

    #[inline(never)]
    pub(crate) fn read(self, name: &str, point: JsValue) -> Outcome<Point> {
        self.input(name, point).point()
    }

    pub(crate) fn ends(self, from: JsValue, to: JsValue) -> Outcome<[Point; 2]> {
        Ok([self.read("from", from)?, self.read("to", to)?])
    }
}

#[inline(never)]
pub(crate) fn number(name: &str, value: JsValue) -> Outcome<f64> {
    Input::new(name, value).number()
}

#[inline(never)]
pub(crate) fn count(name: &str, value: JsValue) -> Outcome<usize> {
    Input::new(name, value).whole()
}

impl Input {
    pub(crate) fn new(name: &str, value: JsValue) -> Self {
        Space::Solid.input(name, value)
    }

    pub(crate) fn fault(&self, what: &str) -> JsValue {
        TypeError::new(&format!("{} {what}", self.name)).into()
    }

    pub(crate) fn must_be(&self, what: &str) -> JsValue {
        self.fault(&format!("must be {what}"))
    }

    pub(crate) fn given(self) -> Option<Self> {
        (!self.value.is_undefined()).then_some(self)
    }

    pub(crate) fn is_null(&self) -> bool {
        self.value.is_null()
    }

    pub(crate) fn number(&self) -> Outcome<f64> {
        self.value.as_f64().ok_or_else(|| self.must_be("a number"))
    }

    pub(crate) fn whole_to(&self, most: u64) -> Outcome<u64> {
        let most = most.min(MOST_WHOLE);
        let whole = self.value.as_f64().filter(|number| (0.0..=most as f64).contains(number) && number.fract() == 0.0);
        whole.map(|number| number as u64).ok_or_else(|| self.must_be(&format!("a whole number from 0 to {most}")))
    }

    /// For a type with no sign.
    pub(crate) fn whole<T: TryFrom<u64> + Default>(&self) -> Outcome<T> {
        Ok(T::try_from(self.whole_to(u64::MAX >> (64 - 8 * size_of::<T>()))?).unwrap_or_default())
    }

    pub(crate) fn integer(&self) -> Outcome<i64> {
        let whole = self.value.as_f64().filter(|number| number.abs() <= MOST_WHOLE as f64 && number.fract() == 0.0);
        whole.map(|number| number as i64).ok_or_else(|| self.must_be("a whole number"))
    }

    pub(crate) fn flag(&self) -> Outcome<bool> {
        self.value.as_bool().ok_or_else(|| self.must_be("true or false"))
    }

    pub(crate) fn text(&self) -> Outcome<String> {
        self.value.as_string().ok_or_else(|| self.must_be("a string"))
    }

    pub(crate) fn field(&self, name: &str) -> Outcome<Self> {
        if !self.value.is_object() {
            return Err(self.must_be("an object"));
        }
        let value = Reflect::get(&self.value, &name.into())?;
        Ok(Self { name: format!("{}.{name}", self.name), value, space: self.space })
    }

    /// The `type` by which an edit, a volume or a goal says what it is. Anything else has an empty one.
    pub(crate) fn tag(&self) -> String {
        self.field("type").ok().and_then(|tag| tag.value.as_string()).unwrap_or_default()
    }

    pub(crate) fn number_in(&self, name: &str) -> Outcome<f64> {
        self.field(name)?.number()
    }

    pub(crate) fn point_in(&self, name: &str) -> Outcome<Point> {
        self.field(name)?.point()
    }

    pub(crate) fn points_in(&self, name: &str) -> Outcome<Vec<Point>> {
        self.field(name)?.points()
    }

    /// Visits each item of an array or a typed array.
    pub(crate) fn each(&self, visit: &mut dyn FnMut(&Self) -> Outcome<()>) -> Outcome<()> {
        let length = self.field("length").and_then(|length| length.whole()).map_err(|_| self.must_be("an array"))?;
        (0..length).try_for_each(|index| {
            let value = Reflect::get_u32(&self.value, index)?;
            visit(&Self { name: format!("{}[{index}]", self.name), value, space: self.space })
        })
    }

    pub(crate) fn items<T>(&self, read: fn(&Self) -> Outcome<T>) -> Outcome<Vec<T>> {
        let mut items = Vec::new();
        self.each(&mut |item| read(item).map(|item| items.push(item)))?;
        Ok(items)
    }

    /// Just so many items.
    pub(crate) fn tuple<T, const N: usize>(&self, read: fn(&Self) -> Outcome<T>, what: &str) -> Outcome<[T; N]> {
        self.items(read)?.try_into().map_err(|_| self.must_be(what))
    }

    pub(crate) fn point(&self) -> Outcome<Point> {
        self.coordinates().map(Point::from).ok_or_else(|| {
            self.must_be(match self.space {
                Space::Plane => "a point: [x, y] or {x, y}",
                Space::Solid => "a point: [x, y, z] or {x, y, z}",
            })
        })
    }

    fn coordinates(&self) -> Option<[f64; 3]> {
        let get = |key: JsValue| Reflect::get(&self.value, &key).ok()?.as_f64();
        let is_list = get("length".into()) == Some(self.space.dimensions() as f64);
        let mut coordinates = [0.0; 3];
        for (axis, name) in ["x", "y", "z"].into_iter().enumerate().take(self.space.dimensions()) {
            coordinates[axis] = get(if is_list { axis.into() } else { name.into() })?;
        }
        Some(coordinates)
    }

    pub(crate) fn points(&self) -> Outcome<Vec<Point>> {
        self.items(Self::point)
    }

    pub(crate) fn bounds(&self) -> Outcome<Bounds> {
        Ok(Bounds { low: self.point_in("low")?, high: self.point_in("high")? })
    }

    /// Each key whose value is not `undefined`. An object that is left out has none.
    pub(crate) fn entries(&self) -> Outcome<Vec<Entry>> {
        if self.value.is_undefined() {
            return Ok(Vec::new());
        }
        let is_object = self.value.is_object() && !Array::is_array(&self.value);
        let object: &Object = is_object.then(|| self.value.unchecked_ref()).ok_or_else(|| self.must_be("an object"))?;
        let mut entries = Vec::new();
        for key in Object::keys(object).iter().filter_map(|key| key.as_string()) {
            if let Some(value) = self.field(&key)?.given() {
                entries.push(Entry { key, value });
            }
        }
        Ok(entries)
    }

    /// Refuses an object with any other keys, and gives the value of each that it has.
    pub(crate) fn only<const N: usize>(&self, keys: [&str; N]) -> Outcome<[Option<Self>; N]> {
        let mut values = [const { None }; N];
        self.sort_into(&keys, &mut values)?;
        Ok(values)
    }

    fn sort_into(&self, keys: &[&str], values: &mut [Option<Self>]) -> Outcome<()> {
        for entry in self.entries()? {
            let place = keys.iter().position(|&key| key == entry.key).ok_or_else(|| entry.stray())?;
            values[place] = Some(entry.value);
        }
        Ok(())
    }
}

/// One key of an object.
pub(crate) struct Entry {
    pub key: String,
    pub value: Input,
}

impl Entry {
    pub(crate) fn stray(&self) -> JsValue {
        self.value.fault("is not a setting")
    }
}
