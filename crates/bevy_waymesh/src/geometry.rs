//! Which entities are the level, and what their shapes are.

use std::any::type_name;
use std::marker::PhantomData;
use std::sync::Arc;

use bevy_app::{App, Plugin, PostUpdate};
use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use bevy_transform::components::{GlobalTransform, Transform};
use waymesh::Part;

use crate::convert::to_transform;
use crate::objects::{Object, Objects};
use crate::presence::{Back, Gone, Touched};
use crate::sets::WaymeshSystems;
use crate::surface::{OnSurface, home_of};

/// Makes an entity's shape a part of the level: its `Mesh3d`, or what a [`GeometrySource`] reads.
///
/// To mark a whole scene, put `Propagate(NavGeometry::default())` on its root.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct NavGeometry {
    /// The area id of the ground that is baked from it.
    pub area: u8,
    /// Whether it stands in the way without being walkable.
    pub blocks: bool,
}

impl NavGeometry {
    /// Geometry that stands in the way without being walkable.
    pub const BLOCKING: Self = Self { area: 0, blocks: true };

    /// Geometry whose ground has this area id.
    pub const fn with_area(area: u8) -> Self {
        Self { area, blocks: false }
    }

    pub(crate) fn object(self, parts: Arc<[Part]>, transform: &GlobalTransform, mark: Option<&OnSurface>) -> Object {
        Object { parts, transform: to_transform(transform), area: self.area, blocks: self.blocks, home: home_of(mark) }
    }
}

/// Reads level geometry from a component, such as a physics plugin's collider. [`GeometryPlugin`] puts it to use.
pub trait GeometrySource: Send + Sync + 'static {
    /// The component that has the shape.
    type Shape: Component;

    /// Its parts in the entity's own space, before the entity's scale. It is called when the component changes.
    fn parts(shape: &Self::Shape) -> Vec<Part>;
}

/// Bakes what a [`GeometrySource`] reads from each entity that has a [`NavGeometry`].
pub struct GeometryPlugin<S>(PhantomData<S>);

impl<S> Default for GeometryPlugin<S> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<S: GeometrySource> Plugin for GeometryPlugin<S> {
    fn build(&self, app: &mut App) {
        let systems = (forget::<S::Shape>(type_name::<S>()), collect::<S>).chain();
        app.add_systems(PostUpdate, systems.in_set(WaymeshSystems::Collect));
    }
}

pub(crate) type Reshaped<Shape> = Or<(Touched<Shape>, Changed<NavGeometry>)>;

/// A system that takes out of the level what has lost its mark or its shape, or is disabled.
pub(crate) fn forget<Shape: Component>(
    source: &'static str,
) -> impl FnMut(Gone<NavGeometry>, Gone<Shape>, ResMut<Objects>) {
    move |mut marks, mut shapes, mut objects| {
        marks.read().into_iter().chain(shapes.read()).for_each(|entity| objects.0.set((entity, source), None));
    }
}

type Placed<'a, Shape> = (Entity, Ref<'a, Shape>, &'a NavGeometry, &'a GlobalTransform, Option<&'a OnSurface>);

fn collect<S: GeometrySource>(
    all: Query<Placed<S::Shape>>,
    touched: Query<Placed<S::Shape>, Reshaped<S::Shape>>,
    mut back: Back,
    mut objects: ResMut<Objects>,
) {
    for (entity, shape, geometry, transform, mark) in touched.iter().chain(all.iter_many(back.read())) {
        let key = (entity, type_name::<S>());
        let known = objects.0.get(key).filter(|_| !shape.is_changed()).map(|object| object.parts.clone());
        objects.0.set(key, Some(geometry.object(known.unwrap_or_else(|| S::parts(&shape).into()), transform, mark)));
    }
}
