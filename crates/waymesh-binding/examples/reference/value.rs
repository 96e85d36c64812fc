//! A setting's value as text: `name:type=value`. Several numbers stand between commas.

use std::error::Error;
use std::fmt;

use waymesh::{Area, Bounds, Filter, Point, Transform, Volume};
use waymesh_binding::{Given, Setter};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Each setting's name, and that of its type.
pub(crate) type Types = Vec<(&'static str, &'static str)>;

pub(crate) fn type_of<T>(setter: &Setter<T>) -> &'static str {
    match setter {
        Setter::Number(_) | Setter::NumberOrNone(_) => "number",
        Setter::Whole(..) => "whole",
        Setter::Flag(_) => "flag",
        Setter::Text(_) => "text",
        Setter::Word(_) => "word",
        Setter::Pair(_) => "pair",
        Setter::Point(_) => "point",
        Setter::Points(_) => "points",
        Setter::Bounds(_) => "bounds",
        Setter::Transform(_) => "transform",
        Setter::Filter(_) => "filter",
        Setter::Areas(_) => "areas",
    }
}

pub(crate) struct Value {
    pub name: &'static str,
    type_name: &'static str,
    text: &'static str,
}

impl Value {
    /// From words such as `margin=0.5`.
    pub(crate) fn list(case: &'static str, types: &Types) -> Outcome<Vec<Self>> {
        let read = |word: &'static str| {
            let (given, text) = word.split_once('=')?;
            types.iter().find(|(name, _)| *name == given).map(|&(name, type_name)| Self { name, type_name, text })
        };
        case.split(' ').map(|word| read(word).ok_or_else(|| format!("`{word}` is no setting").into())).collect()
    }

    fn numbers<const N: usize>(&self) -> Outcome<[f64; N]> {
        let numbers: Vec<f64> = self.text.split(',').map(str::parse).collect::<Result<_, _>>()?;
        numbers.try_into().map_err(|_| format!("`{self}` needs {N} numbers").into())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}={}", self.name, self.type_name, self.text)
    }
}

impl Given for Value {
    type Error = Box<dyn Error>;

    fn is_named(&self, name: &str) -> bool {
        self.name == name
    }

    fn is_none(&self) -> bool {
        false
    }

    fn unknown(&self) -> Self::Error {
        format!("`{self}` is no setting").into()
    }

    fn refused(&self, cause: waymesh::Error) -> Self::Error {
        cause.into()
    }

    fn number(&self) -> Outcome<f64> {
        Ok(self.text.parse()?)
    }

    fn whole(&self, _: u64) -> Outcome<u64> {
        Ok(self.text.parse()?)
    }

    fn flag(&self) -> Outcome<bool> {
        Ok(self.text.parse()?)
    }

    fn text(&self) -> Outcome<String> {
        Ok(self.text.into())
    }

    fn pair(&self) -> Outcome<[f64; 2]> {
        self.numbers()
    }

    fn point(&self) -> Outcome<Point> {
        self.numbers::<3>().map(Point::from)
    }

    /// A list of one point.
    fn points(&self) -> Outcome<Vec<Point>> {
        Ok(vec![self.point()?])
    }

    /// The low corner, and the high one.
    fn bounds(&self) -> Outcome<Bounds> {
        let all = self.numbers::<6>()?;
        Ok(Bounds { low: Point::new(all[0], all[1], all[2]), high: Point::new(all[3], all[4], all[5]) })
    }

    /// A matrix, with the translation at 12 to 14.
    fn transform(&self) -> Outcome<Transform> {
        self.numbers::<16>().map(Transform::from)
    }

    /// The cost of area 0.
    fn filter(&self) -> Outcome<Filter> {
        Ok(Filter::new().with_cost(0, self.number()?))
    }

    /// A list of one box: its low corner, its high one, and its area id.
    fn areas(&self) -> Outcome<Vec<Area>> {
        let all = self.numbers::<7>()?;
        let volume = Volume::cuboid([all[0], all[1], all[2]], [all[3], all[4], all[5]]);
        Ok(vec![Area::new(volume).with_id(all[6] as u8)])
    }
}
