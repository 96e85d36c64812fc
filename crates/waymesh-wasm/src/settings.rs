//! Objects of settings, for the tables of `waymesh-binding`. Each key is a setting's name in camel case.

use wasm_bindgen::JsValue;
use waymesh::{Area, Bounds, Filter, Point, Transform};
use waymesh_binding::{Given, Table};

use crate::input::{Entry, Input};
use crate::output::{Outcome, thrown};
use crate::shape;

impl Input {
    pub(crate) fn apply<T>(&self, table: &Table<T>, start: T) -> Outcome<T> {
        table.apply(start, &self.entries()?)
    }

    pub(crate) fn filter(&self) -> Outcome<Filter> {
        let [costs, link_factors, avoided, required] =
            self.only(["costs", "linkFactors", "avoidFlags", "requireFlags"])?;
        let mut filter = rates(Filter::new(), costs, Filter::with_cost)?;
        filter = rates(filter, link_factors, Filter::with_link_factor)?;
        let flags = |flags: Option<Self>| flags.map_or(Ok(0), |flags| flags.whole());
        Ok(filter.avoiding_flags(flags(avoided)?).requiring_flags(flags(required)?))
    }
}

/// Sets a number for each id that is a key of an object.
fn rates(mut filter: Filter, rates: Option<Input>, set: fn(Filter, u8, f64) -> Filter) -> Outcome<Filter> {
    let Some(rates) = rates else { return Ok(filter) };
    for Entry { key, value } in rates.entries()? {
        let id = key.parse().map_err(|_| rates.must_be("an object whose keys are from 0 to 255"))?;
        filter = set(filter, id, value.number()?);
    }
    Ok(filter)
}

impl Given for Entry {
    type Error = JsValue;

    #[inline(never)]
    fn is_named(&self, name: &str) -> bool {
        let mut letters = name.bytes();
        let camel_case = std::iter::from_fn(|| match letters.next()? {
            b'_' => letters.next().map(|letter| letter.to_ascii_uppercase()),
            letter => Some(letter),
        });
        self.key.bytes().eq(camel_case)
    }

    fn is_none(&self) -> bool {
        self.value.is_null()
    }

    fn unknown(&self) -> JsValue {
        self.stray()
    }

    fn refused(&self, cause: waymesh::Error) -> JsValue {
        thrown(cause)
    }

    fn number(&self) -> Outcome<f64> {
        self.value.number()
    }

    fn whole(&self, most: u64) -> Outcome<u64> {
        self.value.whole_to(most)
    }

    fn flag(&self) -> Outcome<bool> {
        self.value.flag()
    }

    fn text(&self) -> Outcome<String> {
        self.value.text()
    }

    fn pair(&self) -> Outcome<[f64; 2]> {
        self.value.tuple(Input::number, "two numbers")
    }

    fn point(&self) -> Outcome<Point> {
        self.value.point()
    }

    fn points(&self) -> Outcome<Vec<Point>> {
        self.value.points()
    }

    fn bounds(&self) -> Outcome<Bounds> {
        self.value.bounds()
    }

    fn transform(&self) -> Outcome<Transform> {
        transform(&self.value)
    }

    fn filter(&self) -> Outcome<Filter> {
        self.value.filter()
    }

    fn areas(&self) -> Outcome<Vec<Area>> {
        self.value.items(|area| {
            let [_, id, flags] = area.only(["volume", "id", "flags"])?;
            shape::area(shape::volume(&area.field("volume")?)?, id, flags)
        })
    }
}

pub(crate) fn transform(matrix: &Input) -> Outcome<Transform> {
    matrix.tuple::<_, 16>(Input::number, "16 numbers").map(Transform::from)
}
