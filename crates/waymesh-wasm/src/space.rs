//! Whether points have two numbers or three. The library has a point of the plane at z = 0, with +z up.

use js_sys::Float64Array;
use wasm_bindgen::prelude::*;
use waymesh::{Location, Point};

use crate::output::{Record, array};

/// Each is as many as its points have numbers.
#[wasm_bindgen]
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Space {
    Plane = 2,
    #[default]
    Solid = 3,
}

impl Space {
    pub(crate) fn dimensions(self) -> usize {
        self as usize
    }

    #[inline(never)]
    pub(crate) fn point(self, point: Point) -> JsValue {
        array(point.to_array().into_iter().take(self.dimensions()))
    }

    /// `undefined` for none.
    pub(crate) fn place(self, location: Option<Location>) -> JsValue {
        location.map(|location| self.point(location.point())).into()
    }

    /// Their coordinates in one array.
    pub(crate) fn points(self, points: impl IntoIterator<Item = Point>) -> JsValue {
        let mut numbers = Vec::new();
        self.lay_out(&mut points.into_iter(), &mut numbers);
        Float64Array::from(&numbers[..]).into()
    }

    /// Makes `numbers` their coordinates.
    #[inline(never)]
    pub(crate) fn lay_out(self, points: &mut dyn Iterator<Item = Point>, numbers: &mut Vec<f64>) {
        numbers.clear();
        points.for_each(|point| numbers.extend_from_slice(&point.to_array()[..self.dimensions()]));
    }

    /// What a path, a field and a crowd all tell of a link.
    pub(crate) fn link(self, id: u64, kind: u8, arc: Option<f64>, [from, to]: [Point; 2]) -> Record {
        let link = Record::new().with("id", id as f64).with("kind", kind).with("arc", arc);
        link.with("from", self.point(from)).with("to", self.point(to))
    }
}

/// Where some numbers are, counted in doubles from the start of memory, for JavaScript to read with no garbage.
pub(crate) fn offset(numbers: &[f64]) -> usize {
    numbers.as_ptr().expose_provenance() / size_of::<f64>()
}
