//! The scene, and what moves in it.

use avian3d::prelude::Collider;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy_waymesh::waymesh::crowd::AgentSettings;
use bevy_waymesh::{NavAgent, NavDestination, NavGeometry, NavLink, NavObstacle, NavShape};

/// Level geometry that moves, so its tiles are baked again.
#[derive(Component)]
pub struct Gate;

/// An obstacle that moves, so it is carved again.
#[derive(Component)]
pub struct Beam;

pub fn spawn_level(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let cube = Mesh3d(meshes.add(Cuboid::default()));
    let [stone, wood] = [Color::srgb(0.72, 0.74, 0.76), Color::srgb(0.75, 0.5, 0.28)].map(|color| materials.add(color));
    let block = |centre: [f32; 3], size: [f32; 3], material: &Handle<StandardMaterial>| {
        (
            Transform::from_translation(centre.into()).with_scale(size.into()),
            cube.clone(),
            MeshMaterial3d(material.clone()),
        )
    };
    let solid = (Collider::cuboid(1.0, 1.0, 1.0), NavGeometry::default());

    let ground = ([0.0, -0.25, 0.0], [26.0, 0.5, 18.0]);
    let terrace = ([8.5, 0.75, -5.5], [9.0, 1.5, 7.0]);
    let walls = [([-2.0, 1.0, -6.0], [0.5, 2.0, 6.0]), ([-2.0, 1.0, 4.0], [0.5, 2.0, 4.0])];
    let stairs = [1.0, 2.0, 3.0, 4.0].map(|step| ([11.0, 0.15 * step, 1.6 - 0.8 * step], [4.0, 0.3 * step, 0.8]));
    for (centre, size) in [ground, terrace].into_iter().chain(walls).chain(stairs) {
        commands.spawn((block(centre, size, &stone), solid.clone()));
    }
    commands.spawn((Gate, block([-1.5, 1.0, 0.0], [0.4, 2.0, 3.0], &wood), solid));
    commands.spawn((Beam, block([3.5, 0.5, 3.5], [4.0, 1.0, 0.5], &wood), NavObstacle(NavShape::Cuboid(Vec3::ONE))));
    commands.spawn((Transform::from_xyz(5.0, 1.5, -5.0), NavLink::one_way(Vec3::new(-2.5, -1.5, 0.0))));
}

pub fn spawn_guards(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let body = Mesh3d(meshes.add(Mesh::from(Capsule3d::new(0.35, 1.0)).translated_by(Vec3::Y * 0.85)));
    let colors = [Color::srgb(0.15, 0.4, 0.85), Color::srgb(0.9, 0.3, 0.2)].map(|color| materials.add(color));
    for rank in (0..6_u8).map(f32::from) {
        let posts = [Vec3::new(-10.0, 0.0, 2.0 * rank - 5.0), Vec3::new(6.0 + rank, 1.5, -7.0)];
        for (side, color) in colors.iter().enumerate() {
            commands.spawn((
                NavAgent(AgentSettings::default().with_speed(2.5)),
                NavDestination::PatrolLoop(vec![posts[1 - side], posts[side]]),
                Transform::from_translation(posts[side]),
                (body.clone(), MeshMaterial3d(color.clone())),
            ));
        }
    }
}

pub fn spawn_view(mut commands: Commands) {
    let from = |x, y, z| Transform::from_xyz(x, y, z).looking_at(Vec3::Z, Vec3::Y);
    commands.spawn((Camera3d::default(), Tonemapping::None, from(0.0, 19.0, 20.0)));
    commands.spawn((
        DirectionalLight { illuminance: 3000.0, shadow_maps_enabled: true, ..default() },
        from(-6.0, 14.0, 8.0),
    ));
}

pub fn slide_gate(time: Res<Time>, mut gate: Single<&mut Transform, With<Gate>>) {
    gate.translation.z = 2.0 * ops::sin(0.4 * time.elapsed_secs());
}

pub fn turn_beam(time: Res<Time>, mut beam: Single<&mut Transform, With<Beam>>) {
    beam.rotate_y(0.3 * time.delta_secs());
}
