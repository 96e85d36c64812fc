//! Questions about a bake. Each takes a whole bake of its own, so a task works it out.

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_reflect::prelude::*;
use bevy_tasks::futures::check_ready;
use bevy_tasks::{AsyncComputeTaskPool, Task, TaskPool};
use waymesh::analysis::{Analysis, Finding};
use waymesh::{Baker, Level, NavMesh, Report};

use crate::convert::to_point;
use crate::messages::Errors;
use crate::objects::{Key, Object, Objects};
use crate::sites::{Site, Sites};
use crate::source::MeshSource;
use crate::surface::{OnSurface, home_of};

/// Asks about a mesh that the plugin bakes, as it is once the baking has caught up. The answer is put on this entity some
/// frames later. A change of this component takes it off, and asks again.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "explain")]
pub enum NavInquiry {
    /// For a [`NavReport`]. If nothing is walkable, a [`NavError`](crate::NavError) says why instead.
    Report,
    /// Why the agent cannot stand at a point, for a [`NavExplanation`].
    Spot(Vec3),
    /// Why it cannot walk from one point to another, for a [`NavExplanation`].
    Between(Vec3, Vec3),
}

/// The warnings and times of a bake of the whole level.
#[derive(Component, Clone, Debug)]
pub struct NavReport(pub Report);

/// What stops the agent, obstacles and links included, or `None` if nothing does.
#[derive(Component, Clone, Debug)]
pub struct NavExplanation(pub Option<Finding>);

pub(crate) enum Answer {
    Report(Box<Report>),
    Explanation(Option<Finding>),
}

/// Those that have no answer yet. One with no task waits for the baking to catch up.
type Open = EntityHashMap<Option<Task<waymesh::Result<Answer>>>>;

pub(crate) fn answer(
    mut sites: Sites,
    inquiries: Query<(Entity, Ref<NavInquiry>, Option<&OnSurface>)>,
    objects: Res<Objects>,
    mut open: Local<Open>,
    mut commands: Commands,
    mut errors: Errors,
) {
    for (entity, ..) in inquiries.iter().filter(|(_, inquiry, _)| inquiry.is_changed()) {
        commands.entity(entity).try_remove::<(NavReport, NavExplanation)>();
        open.insert(entity, None);
    }
    open.retain(|&entity, task| {
        let Ok((_, inquiry, mark)) = inquiries.get(entity) else { return false };
        if let Some(site) = sites.get(home_of(mark)).filter(|site| task.is_none() && !site.navigation.is_baking) {
            *task = errors.check(entity, begin(*inquiry, &site, &objects));
            return task.is_some();
        }
        let Some(outcome) = task.as_mut().and_then(check_ready) else { return true };
        match errors.check(entity, outcome) {
            Some(Answer::Report(report)) => _ = commands.entity(entity).try_insert(NavReport(*report)),
            Some(Answer::Explanation(finding)) => _ = commands.entity(entity).try_insert(NavExplanation(finding)),
            None => {}
        }
        false
    });
}

fn begin(inquiry: NavInquiry, site: &Site, objects: &Objects) -> Result<Task<waymesh::Result<Answer>>, &'static str> {
    let MeshSource::Baked(baker) = site.source else {
        return Err("its mesh is not baked here, so there is no level to ask");
    };
    let objects = Vec::from_iter(objects.0.keys().filter_map(|key| Some((key, objects.within(site.scope, key)?))));
    let (baker, mesh) = (baker.clone(), site.navigation.mesh.clone());
    let pool = AsyncComputeTaskPool::get_or_init(TaskPool::default);
    Ok(pool.spawn(async move { work_out(inquiry, &whole_level(&objects), &baker, &mesh) }))
}

fn whole_level(objects: &[(Key, Object)]) -> Level {
    let mut level = Level::new();
    for (key, object) in objects {
        // One that cannot be used has been reported, and is not in the mesh either.
        let _ = object.placed(*key).try_for_each(|part| level.add(part));
    }
    level
}

fn work_out(inquiry: NavInquiry, level: &Level, baker: &Baker, mesh: &NavMesh) -> waymesh::Result<Answer> {
    let analysis = || Analysis::new(level, baker).map(|analysis| analysis.with_mesh(mesh));
    Ok(match inquiry {
        NavInquiry::Report => Answer::Report(baker.bake_with(level, |_| std::ops::ControlFlow::Continue(()))?.1.into()),
        NavInquiry::Spot(point) => Answer::Explanation(analysis()?.explain(to_point(point))?),
        NavInquiry::Between(from, to) => {
            Answer::Explanation(analysis()?.explain_between(to_point(from), to_point(to))?)
        }
    })
}
