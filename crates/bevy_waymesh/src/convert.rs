//! Between Bevy's types and Waymesh's.

use bevy_math::Vec3;
use bevy_transform::components::GlobalTransform;
use waymesh::{Point, Transform};

/// A point of a path or a query as Bevy's vector. For the other way, pass `vector.to_array()`.
pub fn to_vec3(point: Point) -> Vec3 {
    Vec3::from_array(point.into())
}

pub(crate) fn to_point(vector: Vec3) -> Point {
    vector.to_array().into()
}

pub(crate) fn to_transform(transform: &GlobalTransform) -> Transform {
    transform.to_matrix().to_cols_array().into()
}

/// Calls one of the library's setters, if there is a value for it.
pub(crate) fn given<Settings, Value>(
    settings: Settings,
    value: Option<impl Into<Value>>,
    set: impl FnMut(Settings, Value) -> Settings,
) -> Settings {
    value.map(Into::into).into_iter().fold(settings, set)
}
