//! What a setting is, and how a language's values are applied. Ranges are not checked here, but by the library.

use waymesh::{Area, Bounds, Filter, Point, Transform};

/// The settings of one type of the library.
pub struct Table<T: 'static> {
    /// What the languages call the group.
    pub name: &'static str,
    /// Each one's name, as Rust and Python spell it. They are applied in this order, whichever they are given in.
    pub settings: &'static [(&'static str, Setter<T>)],
}

/// The type of a setting's value, and what it does.
#[allow(missing_docs, reason = "each takes what the method of `Given` with its name reads")]
pub enum Setter<T> {
    Number(fn(T, f64) -> T),
    /// The only one to which the language's "none" is a value. Any other is then left as it is.
    NumberOrNone(fn(T, Option<f64>) -> T),
    /// From 0 up to a limit, which the setter's cast relies on.
    Whole(u64, fn(T, u64) -> T),
    Flag(fn(T, bool) -> T),
    Text(fn(T, String) -> T),
    /// The word for a choice.
    Word(fn(T, &str) -> waymesh::Result<T>),
    Pair(fn(T, [f64; 2]) -> T),
    Point(fn(T, Point) -> T),
    /// It is called for each.
    Points(fn(T, Point) -> T),
    Bounds(fn(T, Bounds) -> T),
    Transform(fn(T, Transform) -> T),
    Filter(fn(T, Filter) -> T),
    /// It is called for each.
    Areas(fn(T, Area) -> T),
}

/// A value that a program has given for a setting. Each reader fails with the language's error for a wrong type.
#[allow(missing_docs, clippy::missing_errors_doc, reason = "the readers are alike, and are named for their types")]
pub trait Given {
    /// The language's own.
    type Error;

    /// Whether it was given for the setting that Rust calls so.
    fn is_named(&self, name: &str) -> bool;
    /// Whether it is the language's "none".
    fn is_none(&self) -> bool;
    /// The error for a name that no setting has.
    fn unknown(&self) -> Self::Error;
    /// The error for a word that is none of the choices.
    fn refused(&self, cause: waymesh::Error) -> Self::Error;

    fn number(&self) -> Result<f64, Self::Error>;
    fn whole(&self, most: u64) -> Result<u64, Self::Error>;
    fn flag(&self) -> Result<bool, Self::Error>;
    fn text(&self) -> Result<String, Self::Error>;
    fn pair(&self) -> Result<[f64; 2], Self::Error>;
    fn point(&self) -> Result<Point, Self::Error>;
    fn points(&self) -> Result<Vec<Point>, Self::Error>;
    fn bounds(&self) -> Result<Bounds, Self::Error>;
    fn transform(&self) -> Result<Transform, Self::Error>;
    fn filter(&self) -> Result<Filter, Self::Error>;
    fn areas(&self) -> Result<Vec<Area>, Self::Error>;
}

impl<T> Table<T> {
    /// Whether a value is for one of its settings.
    pub fn knows(&self, value: &impl Given) -> bool {
        self.settings.iter().any(|(name, _)| value.is_named(name))
    }

    /// Applies some values.
    ///
    /// # Errors
    /// If one has the wrong type, or is for no setting of this table.
    pub fn apply<V: Given>(&self, start: T, values: &[V]) -> Result<T, V::Error> {
        match values.iter().find(|value| !self.knows(*value)) {
            Some(stray) => Err(stray.unknown()),
            None => self.apply_known(start, values),
        }
    }

    /// Like [`Self::apply`], but passes over the values that are for another table.
    ///
    /// # Errors
    /// If one has the wrong type.
    pub fn apply_known<V: Given>(&self, start: T, values: &[V]) -> Result<T, V::Error> {
        self.settings.iter().try_fold(start, |target, (name, setter)| {
            values.iter().filter(|value| value.is_named(name)).try_fold(target, |own, value| setter.set(own, value))
        })
    }
}

impl<T> Setter<T> {
    fn set<V: Given>(&self, target: T, value: &V) -> Result<T, V::Error> {
        Ok(match *self {
            Self::NumberOrNone(set) if value.is_none() => set(target, None),
            _ if value.is_none() => target,
            Self::Number(set) => set(target, value.number()?),
            Self::NumberOrNone(set) => set(target, Some(value.number()?)),
            Self::Whole(most, set) => set(target, value.whole(most)?),
            Self::Flag(set) => set(target, value.flag()?),
            Self::Text(set) => set(target, value.text()?),
            Self::Word(set) => set(target, &value.text()?).map_err(|cause| value.refused(cause))?,
            Self::Pair(set) => set(target, value.pair()?),
            Self::Point(set) => set(target, value.point()?),
            Self::Points(set) => value.points()?.into_iter().fold(target, set),
            Self::Bounds(set) => set(target, value.bounds()?),
            Self::Transform(set) => set(target, value.transform()?),
            Self::Filter(set) => set(target, value.filter()?),
            Self::Areas(set) => value.areas()?.into_iter().fold(target, set),
        })
    }
}
