//! An app whose frames are a thirtieth of a second each, and what the tests ask of it.

use std::path::Path;
use std::time::Duration;

use bevy_app::{App, Last, TaskPoolPlugin};
use bevy_asset::{AssetApp, AssetPlugin, Assets};
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_math::primitives::Cuboid;
use bevy_mesh::{Mesh, Mesh3d};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::TransformPlugin;
use bevy_transform::components::Transform;
use bevy_waymesh::waymesh::{Baker, NavMesh};
use bevy_waymesh::*;

pub(crate) const WEST: Vec3 = Vec3::new(-8.0, 0.0, 0.0);
pub(crate) const EAST: Vec3 = Vec3::new(8.0, 0.0, 0.0);

#[derive(Resource)]
struct Heard<M>(Vec<M>);

pub(crate) fn baker() -> Baker {
    Baker::default().with_cell(0.2).with_tile_size(4.0)
}

pub(crate) fn app_with(plugin: WaymeshPlugin, assets: &Path) -> App {
    fn listen<M: Message + Clone>(app: &mut App) {
        app.insert_resource(Heard::<M>(Vec::new()));
        app.add_systems(Last, |mut new: MessageReader<M>, mut all: ResMut<Heard<M>>| all.0.extend(new.read().cloned()));
    }
    let mut app = App::new();
    let assets = AssetPlugin { file_path: assets.display().to_string(), ..Default::default() };
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin, assets, plugin)).init_asset::<Mesh>();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 30));
    let listeners = [listen::<Arrived>, listen::<NoPath>, listen::<Patrolled>, listen::<ReachedLink>];
    listeners.into_iter().chain([listen::<MeshChanged>, listen::<NavError>]).for_each(|listen| listen(&mut app));
    app
}

pub(crate) fn app() -> App {
    app_with(WaymeshPlugin::new(baker()), Path::new("assets"))
}

/// With a floor of 20 by 10 round the origin, which is not baked yet.
pub(crate) fn yard() -> App {
    let mut app = app();
    app.block(Vec3::new(0.0, -0.5, 0.0), Vec3::new(20.0, 1.0, 10.0));
    app
}

pub(crate) fn at(translation: Vec3) -> Transform {
    Transform::from_translation(translation)
}

pub(crate) trait Game {
    fn spawn(&mut self, bundle: impl Bundle) -> Entity;
    fn insert(&mut self, entity: Entity, bundle: impl Bundle);
    fn cuboid(&mut self, size: Vec3) -> Mesh3d;
    fn block(&mut self, centre: Vec3, size: Vec3) -> Entity;
    fn until(&mut self, is_done: impl Fn(&App) -> bool);
    /// Runs a frame, and then until every mesh shows all changes.
    fn settle(&mut self) -> &NavMesh;
    fn frames(&mut self, count: usize);
    fn navigation(&self) -> &Navigation;
    fn surface(&self, surface: Entity) -> &Navigation;
    fn state(&self, entity: Entity) -> NavState;
    /// Runs until this entity has arrived once more.
    fn await_arrival(&mut self, entity: Entity);
    fn position(&self, entity: Entity) -> Vec3;
    fn heard<M: Message>(&self) -> &[M];
}

impl Game for App {
    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.world_mut().entity_mut(entity).insert(bundle);
    }

    fn cuboid(&mut self, size: Vec3) -> Mesh3d {
        Mesh3d(self.world_mut().resource_mut::<Assets<Mesh>>().add(Cuboid::from_size(size)))
    }

    fn block(&mut self, centre: Vec3, size: Vec3) -> Entity {
        let mesh = self.cuboid(size);
        self.spawn((mesh, NavGeometry::default(), at(centre)))
    }

    fn until(&mut self, is_done: impl Fn(&App) -> bool) {
        for _ in 0..60_000 {
            self.update();
            if is_done(self) {
                return;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        panic!("it never happened; errors: {:?}", self.heard::<NavError>());
    }

    fn settle(&mut self) -> &NavMesh {
        self.until(|app| {
            let mut surfaces = app.world().try_query::<&SurfaceNavigation>().unwrap();
            !app.navigation().is_baking() && surfaces.iter(app.world()).all(|surface| !surface.is_baking())
        });
        self.navigation().mesh()
    }

    fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.update());
    }

    fn navigation(&self) -> &Navigation {
        self.world().resource()
    }

    fn surface(&self, surface: Entity) -> &Navigation {
        self.world().get::<SurfaceNavigation>(surface).unwrap()
    }

    fn state(&self, entity: Entity) -> NavState {
        *self.world().get(entity).unwrap()
    }

    fn await_arrival(&mut self, entity: Entity) {
        let before = self.heard::<Arrived>().len();
        self.until(|app| app.heard::<Arrived>()[before..].iter().any(|arrival| arrival.entity == entity));
    }

    fn position(&self, entity: Entity) -> Vec3 {
        self.world().get::<Transform>(entity).unwrap().translation
    }

    fn heard<M: Message>(&self) -> &[M] {
        &self.world().resource::<Heard<M>>().0
    }
}
