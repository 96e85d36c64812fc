//! Guards patrol a yard while a gate slides and a beam turns. G switches the gizmos.
//!
//! With a file name as its argument, it saves a picture after some seconds and ends.

mod colliders;
mod yard;

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured, save_to_disk};
use bevy_waymesh::{GeometryPlugin, NavGizmos, WaymeshPlugin};

const PICTURE_SECONDS: f32 = 6.0;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, WaymeshPlugin::default().with_meshes(false)))
        .add_plugins(GeometryPlugin::<colliders::Colliders>::default())
        .insert_resource(NavGizmos::ALL)
        .insert_resource(ClearColor(Color::srgb(0.93, 0.94, 0.96)))
        .add_systems(Startup, (yard::spawn_level, yard::spawn_guards, yard::spawn_view))
        .add_systems(Update, (yard::slide_gate, yard::turn_beam, switch_gizmos, take_picture))
        .run()
}

fn switch_gizmos(keys: Res<ButtonInput<KeyCode>>, mut gizmos: ResMut<NavGizmos>) {
    if keys.just_pressed(KeyCode::KeyG) {
        *gizmos = if gizmos.mesh { NavGizmos::default() } else { NavGizmos::ALL };
    }
}

fn take_picture(time: Res<Time>, mut is_taken: Local<bool>, mut commands: Commands) {
    if time.elapsed_secs() > PICTURE_SECONDS
        && !std::mem::replace(&mut *is_taken, true)
        && let Some(file) = std::env::args_os().nth(1)
    {
        let leave = |_: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| _ = exit.write(AppExit::Success);
        commands.spawn(Screenshot::primary_window()).observe(save_to_disk(file)).observe(leave);
    }
}
