//! What an inspector or a scene does with the components.

use bevy_app::App;
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_ecs::relationship::RelationshipHookMode;
use bevy_math::Vec3;
use bevy_reflect::GetPath;
use bevy_reflect::serde::{ReflectDeserializer, ReflectSerializer};
use bevy_transform::components::Transform;
use bevy_waymesh::*;
use serde::de::DeserializeSeed;

use crate::support::*;

/// Copies each of the plugin's components through text, as a scene does. Returns the copies of the entities.
fn save_and_load(from: &App, entities: &[Entity], to: &mut App) -> EntityHashMap<Entity> {
    let mut copies = EntityHashMap::from_iter(entities.iter().map(|&entity| (entity, to.spawn(()))));
    let registry = from.world().resource::<AppTypeRegistry>().read();
    let is_saved = |path: &str| path.starts_with("bevy_waymesh") || path.ends_with("::Transform");
    let kinds = registry.iter_with_data::<ReflectComponent>().filter(|(own, _)| is_saved(own.type_info().type_path()));
    for (_, kind) in kinds {
        for &entity in entities {
            let Some(component) = kind.reflect(from.world().entity(entity)) else { continue };
            let text = ron::to_string(&ReflectSerializer::new(component.as_partial_reflect(), &registry)).unwrap();
            let read =
                ReflectDeserializer::new(&registry).deserialize(&mut ron::Deserializer::from_str(&text).unwrap());
            let copy = &mut to.world_mut().entity_mut(copies[&entity]);
            kind.apply_or_insert_mapped(copy, &*read.unwrap(), &registry, &mut copies, RelationshipHookMode::Skip);
        }
    }
    copies
}

#[test]
fn a_scene_that_is_saved_as_text_plays_in_another_app() {
    let mut saved = app();
    saved.register_type::<Transform>();
    let surface = saved.spawn(NavSurface::shared(MeshSource::default()));
    let player = saved.spawn((NavBody { radius: 0.5, height: 2.0 }, NavAnchor, at(EAST)));
    let group = (NavGroup::new(NavFormation::Files(2)), NavDestination::Follow(player), NavUrgent, OnSurface(surface));
    let group = saved.spawn(group);
    let filter = Some(NavFilter { costs: vec![(1, f32::INFINITY)], ..Default::default() });
    let settings = NavSettings { speed: Some(4.0), filter, ..Default::default() };
    let pose = (NavTurning::MODEL, NavHeightOffset(1.0), at(WEST + Vec3::Y));
    let agent = saved.spawn((NavAgent::default(), settings.clone(), pose, InGroup(group), OnSurface(surface)));
    let water = saved.spawn(NavArea::with_id(NavShape::Cuboid(Vec3::new(1.0, 2.0, 12.0)), 1));
    let link = NavLink::one_way(Vec3::X * 4.0).with_edges(Vec3::Z, Vec3::Z).with_arc(0.5);
    let bridge = saved.spawn((link, at(Vec3::X * -2.0)));

    let mut app = yard();
    let copies = save_and_load(&saved, &[surface, player, group, agent, water, bridge], &mut app);
    assert_eq!(app.world().get(copies[&agent]), Some(&settings));
    app.await_arrival(copies[&group]);
    assert!(app.position(copies[&agent]).distance(EAST + Vec3::Y) < 3.0);
    assert_eq!((app.heard::<ReachedLink>().len(), app.heard::<NavError>()), (1, &[][..]));
}

#[test]
fn an_inspector_changes_a_setting_and_reads_the_state() {
    let mut app = yard();
    let own = waymesh::crowd::AgentSettings::default().with_speed(1.0).with_radius(0.45);
    let agent = app.spawn((NavAgent(own), at(WEST), NavDestination::Point(EAST)));
    app.until(|app| app.state(agent).velocity.x > 0.99);
    let mut settings = app.world_mut().get_reflect_mut(agent, std::any::TypeId::of::<NavSettings>()).unwrap();
    *settings.path_mut("speed").unwrap() = Some(3.0_f32);
    app.frames(20);

    let state = app.world().get_reflect(agent, std::any::TypeId::of::<NavState>()).unwrap();
    assert!(*state.path::<f32>("velocity.x").unwrap() > 2.9 && *state.path::<&str>("doing").unwrap() == "moving");
    let navigation = app.navigation();
    assert_eq!(navigation.crowd().agent(navigation.agent_id(agent).unwrap()).unwrap().settings().radius(), 0.45);
}

#[test]
fn a_pedestrian_is_one_field_that_the_others_refine() {
    let mut app = yard();
    let settings = NavSettings { pedestrian: true, speed: Some(1.0), ..Default::default() };
    let agent = app.spawn((NavAgent::default(), settings, at(WEST), NavDestination::Point(EAST)));
    app.until(|app| app.state(agent).velocity.x > 0.9);
    let navigation = app.navigation();
    let own = navigation.crowd().agent(navigation.agent_id(agent).unwrap()).unwrap().settings();
    assert!(own.time_gap() > 0.0 && own.speed() == 1.0);
}
