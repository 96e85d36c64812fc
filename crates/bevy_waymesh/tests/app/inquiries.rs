//! Questions about a bake get their answers as components.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_waymesh::waymesh::analysis::Reason;
use bevy_waymesh::waymesh::{Agent, Baker, WarningKind};
use bevy_waymesh::*;

use crate::support::*;

fn ask(app: &mut App, entity: Entity, inquiry: NavInquiry) -> Option<Reason> {
    app.insert(entity, inquiry);
    app.until(|app| app.world().get::<NavExplanation>(entity).is_some());
    app.world().get::<NavExplanation>(entity).unwrap().0.as_ref().map(|finding| finding.reason())
}

#[test]
fn a_spot_and_a_way_are_explained_for_the_mesh_that_is_asked() {
    let mut app = yard();
    app.block(EAST + Vec3::Y * 1.2, Vec3::new(3.0, 0.2, 3.0));
    app.spawn(NavObstacle(NavShape::Cuboid(Vec3::new(1.0, 2.0, 12.0))));
    let asker = app.spawn(());
    assert_eq!(ask(&mut app, asker, NavInquiry::Spot(EAST)), Some(Reason::LowCeiling));
    assert_eq!(ask(&mut app, asker, NavInquiry::Spot(WEST)), None);
    assert_eq!(ask(&mut app, asker, NavInquiry::Between(WEST, Vec3::X * 3.0)), Some(Reason::Obstacle));

    let dogs = app.spawn(NavSurface::shared(MeshSource::Baked(Baker::new(Agent::default().with_height(0.6)))));
    app.insert(asker, OnSurface(dogs));
    assert_eq!(ask(&mut app, asker, NavInquiry::Spot(EAST)), None);
}

#[test]
fn a_report_has_the_bakes_warnings_and_times() {
    let mut app = yard();
    app.insert_resource(MeshSource::Baked(baker().with_cell(0.5)));
    let asker = app.spawn(NavInquiry::Report);
    app.until(|app| app.world().get::<NavReport>(asker).is_some());
    let NavReport(report) = app.world().get(asker).unwrap();
    assert!(report.warnings().iter().any(|warning| warning.kind() == WarningKind::CoarseCell));
    assert!(report.stage_times().count() > 3);
}

#[test]
fn an_inquiry_with_no_answer_is_an_error_that_names_it() {
    let mut app = app();
    let given = NavSurface::separate(MeshSource::Given(app.navigation().mesh().clone()));
    let given = OnSurface(app.spawn(given));
    let askers = [app.spawn((NavInquiry::Report, given)), app.spawn(NavInquiry::Report)];
    app.until(|app| app.heard::<NavError>().len() == 2);
    assert_eq!(Vec::from_iter(app.heard::<NavError>().iter().map(|error| error.entity)), askers.map(Some));
}
