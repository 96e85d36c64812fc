//! The stages of one tile in order.

use super::blockers::Blockers;
use super::bridges::{bridges, patches};
use super::crossings::{crossing, under_bridges};
use super::draft::{Draft, MARGIN, draft};
use super::faces::Faces;
use super::floors::{Floor, floors};
use super::ground::Facets;
use super::ladders::ladders;
use super::storeys::overlay;
use super::trim::trim;
use super::{Job, Settings};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::geom::{Span, Stroke};
use crate::making::bake::{Report, Stage};
use crate::runtime::edit::{Regions, erode_draft};
use crate::runtime::mesh::{Layout, Mesh, Tile};

impl Job<'_> {
    /// `go_on` is asked between the stages.
    pub(crate) fn bake(&self, times: &mut Report, go_on: impl Fn() -> Result<()>) -> Result<Tile> {
        let settings = &self.settings;
        let faces = times.time(Stage::Triangles, || self.faces());
        let (mut floors, mut ground) = find_ground(&faces, settings, times);
        go_on()?;
        let bridges =
            times.time(Stage::Bridges, || blocked(bridges(&ground, &floors, &faces, settings), &faces, settings));
        if !bridges.is_empty() || !ground.stops.is_empty() {
            ground = times.time(Stage::Overlay, || overlay_again(&ground, &mut floors, bridges, [], settings));
        }
        // Bridges bring stops of their own. Until an edge is split there, its middle makes all of it a step or a drop.
        if !ground.stops.is_empty() {
            ground = times.time(Stage::Overlay, || overlay_again(&ground, &mut floors, Vec::new(), [], settings));
        }
        let walls = times.time(Stage::Bridges, || ladders(&ground, &floors, settings));
        let patches =
            times.time(Stage::Bridges, || blocked(patches(&ground, &floors, &faces, settings), &faces, settings));
        if !walls.is_empty() || !patches.is_empty() {
            ground = times.time(Stage::Overlay, || overlay_again(&ground, &mut floors, patches, walls, settings));
        }
        go_on()?;
        let draft = times.time(Stage::Polygons, || draft(&ground, &floors, settings)).ok_or_else(|| {
            let remedy = "try another tile size, and report this";
            Error::new(ErrorKind::InvalidMesh, format!("the ground of tile {} cannot be filled; {remedy}", self.key))
        })?;
        times.time(Stage::Erosion, || Ok(trim(erode(draft, settings)?, self)))
    }

    /// Whether the agent could stand anywhere if it had no width.
    pub(crate) fn has_headroom(&self) -> bool {
        !find_ground(&self.faces(), &self.settings, &mut Report::default()).1.edges.is_empty()
    }
}

fn find_ground(faces: &Faces, settings: &Settings, times: &mut Report) -> (Vec<Floor>, Facets) {
    let (mut floors, homes) = times.time(Stage::Floors, || floors(faces));
    let crossings = times.time(Stage::Blockers, || block(&mut floors, &homes, faces, settings));
    let ground = times.time(Stage::Overlay, || {
        let mut ground = overlay(&floors, &crossings, &[], settings);
        ground.drop_buried(&floors, faces, settings);
        ground
    });
    (floors, ground)
}

/// Gives each floor its blockers, and returns the lines where two floors cross.
fn block(floors: &mut [Floor], homes: &[Option<u32>], faces: &Faces, settings: &Settings) -> Vec<([u32; 2], Span)> {
    let (mut blockers, mut near, mut crossings) = (Blockers::new(faces, settings), Vec::new(), Vec::new());
    // For each floor, the last one that it was compared with.
    let mut compared = vec![usize::MAX; floors.len()];
    for floor in floors.iter_mut().filter(|floor| blockers.is_buried_crumb(floor)) {
        floor.outline.clear();
    }
    for number in 0..floors.len() {
        blockers.find_near(&floors[number], &mut near);
        for other in near.iter().filter_map(|&face| homes[face as usize]).map(|other| other as usize) {
            if other > number && std::mem::replace(&mut compared[other], number) != number {
                crossings.extend(
                    crossing(&floors[number], &floors[other]).map(|span| ([number, other].map(|own| own as u32), span)),
                );
            }
        }
        floors[number].blocked = blockers.over(&floors[number], &near);
    }
    crossings
}

fn blocked(mut bridges: Vec<Floor>, faces: &Faces, settings: &Settings) -> Vec<Floor> {
    let (mut blockers, mut near) = (Blockers::new(faces, settings), Vec::new());
    for bridge in &mut bridges {
        blockers.find_near(bridge, &mut near);
        bridge.blocked = blockers.over(bridge, &near);
    }
    bridges
}

/// Of what is ground so far, with more bridges, and with more walls that each block a floor.
fn overlay_again(
    ground: &Facets,
    floors: &mut Vec<Floor>,
    bridges: Vec<Floor>,
    walls: impl IntoIterator<Item = (u32, Vec<Stroke>)>,
    settings: &Settings,
) -> Facets {
    ground.shrink(floors);
    walls.into_iter().for_each(|(floor, outline)| floors[floor as usize].blocked.extend(outline));
    let first = floors.len();
    floors.extend(bridges);
    let mut bridged = overlay(floors, &under_bridges(floors, first, settings), &ground.stops, settings);
    bridged.drop_stray_bridges(floors);
    bridged
}

fn erode(Draft { tile, regions, reliefs }: Draft, settings: &Settings) -> Result<Tile> {
    let is_own = tile.polygons.iter().map(|polygon| polygon.mark.flags != MARGIN).collect();
    let mesh = Mesh::new(Layout { tile_side: 0, ..settings.scope.layout }, vec![tile])?;
    let regions = Regions { of_polygons: &regions, reliefs: &reliefs };
    erode_draft(&mesh, regions, is_own, (settings.radius_steps, settings.arcs), settings.max_vertices)
}
