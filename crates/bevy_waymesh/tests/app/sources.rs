//! Meshes that are not baked here, and drawing.

use bevy_asset::{AssetApp, AssetServer, Assets, Handle};
use bevy_gizmos::{GizmoAsset, GizmoPlugin};
use bevy_math::Vec3;
use bevy_mesh::skinning::SkinnedMeshInverseBindposes;
use bevy_waymesh::waymesh::{Builder, Floor, Importer, NavMesh};
use bevy_waymesh::*;

use crate::support::*;

fn square(up: Vec3, side: Vec3) -> NavMesh {
    let mut builder = Builder::with_settings(Importer::new().with_up(up.to_array()));
    let corners = [Vec3::ZERO, Vec3::X, Vec3::X + side, side].map(|corner| (corner * 10.0).to_array());
    builder.add(Floor::new(corners)).unwrap();
    builder.build().unwrap()
}

#[test]
fn a_file_is_loaded_and_a_damaged_one_fails() {
    let (folder, mesh) = (tempfile::tempdir().unwrap(), square(Vec3::Y, Vec3::Z));
    mesh.save(folder.path().join("yard.wm")).unwrap();
    std::fs::write(folder.path().join("damaged.wm"), &mesh.to_bytes()[..40]).unwrap();
    let mut app = app_with(WaymeshPlugin::default(), folder.path());
    let [good, damaged]: [Handle<NavMeshAsset>; 2] =
        ["yard.wm", "damaged.wm"].map(|name| app.world().resource::<AssetServer>().load(name));
    app.insert_resource(MeshSource::Asset(good));
    app.until(|app| app.navigation().is_ready());
    assert_eq!(app.navigation().mesh().to_bytes(), mesh.to_bytes());
    app.until(|app| app.world().resource::<AssetServer>().load_state(&damaged).is_failed());
}

#[test]
fn agents_carry_over_to_a_given_mesh_with_another_up_direction() {
    let mut app = yard();
    let agent = app.spawn((NavAgent::default(), at(Vec3::X)));
    app.settle();
    app.insert_resource(MeshSource::Given(square(Vec3::Z, Vec3::Y)));
    app.insert(agent, NavDestination::Point(Vec3::new(5.0, 5.0, 0.0)));
    app.until(|app| !app.heard::<Arrived>().is_empty());
    assert!(app.position(agent).distance(Vec3::new(5.0, 5.0, 0.0)) < 0.1);
    assert_eq!(app.heard::<NavError>(), []);
}

#[test]
fn gizmos_are_drawn_only_while_they_are_switched_on() {
    let mut app = yard();
    app.init_asset::<SkinnedMeshInverseBindposes>().add_plugins(GizmoPlugin);
    app.settle();
    for (switch, is_drawn) in [(NavGizmos::default(), false), (NavGizmos::ALL, true), (NavGizmos::default(), false)] {
        app.insert_resource(switch).frames(3);
        assert_eq!(!app.world().resource::<Assets<GizmoAsset>>().is_empty(), is_drawn);
    }
}
