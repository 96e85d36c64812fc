//! Merges the faces that can be stood on into floors: those that share edges, an area id and a plane.
//!
//! A floor grows from its largest face, so the order of the level's triangles changes nothing.

use hashbrown::HashMap;

use super::Settings;
use super::faces::{Faces, snapped};
use super::settings::CRACK_STEPS;
use crate::base::geom::{Bounds, Clipper, Plane, Point, Stroke, Triangle};
use crate::base::sort::LeanSort;
use crate::making::bake::marks::Surface;

/// A face belongs to a floor if its corners are this near to the floor's plane.
pub(super) const COPLANAR_STEPS: f64 = 2.0;

/// A bridge overlaps the floors at its ends, and takes the place only of one that is this far under it.
pub(super) const BRIDGE_CLEARANCE_STEPS: f64 = 2.0 * CRACK_STEPS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// The level's own.
    Faces,
    /// It is not in the level, but spans a gap between two floors that are.
    GapBridge,
    /// The same over a steep patch.
    SlopeBridge,
}

impl Kind {
    /// How far under it a floor is hidden. A bridge over a steep patch may jut far out, and so is no ceiling. One over a
    /// gap is, or the walls of the gap's bottom would erode the ground beside it.
    pub(super) fn hiding_steps(self, settings: &Settings) -> f64 {
        match self {
            Self::Faces | Self::GapBridge => settings.height_steps - BRIDGE_CLEARANCE_STEPS,
            Self::SlopeBridge => settings.climb_steps,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Floor {
    pub plane: Plane,
    pub area: u8,
    pub kind: Kind,
    /// It shares no edge with another floor.
    pub is_alone: bool,
    /// It lies where these wind round.
    pub outline: Vec<Stroke>,
    /// The agent does not fit where these do.
    pub blocked: Vec<Stroke>,
    pub bounds: Bounds,
}

impl Floor {
    pub(super) fn new(plane: Plane, area: u8, outline: Vec<Stroke>) -> Self {
        let mut floor = Self {
            plane,
            area,
            kind: Kind::Faces,
            is_alone: false,
            outline,
            blocked: Vec::new(),
            bounds: Bounds::EMPTY,
        };
        floor.bounds = floor.corners().fold(Bounds::EMPTY, Bounds::with);
        floor
    }

    pub(super) fn is_bridge(&self) -> bool {
        self.kind != Kind::Faces
    }

    pub(super) fn corners(&self) -> impl Iterator<Item = Point> {
        self.outline.iter().map(|stroke| self.plane.over(stroke.ends()[0].to_point()))
    }
}

/// The floors in the window, and the floor of each face that is in one.
pub(super) fn floors(faces: &Faces) -> (Vec<Floor>, Vec<Option<u32>>) {
    let ground = largest_first(faces);
    let edges = |number: u32| faces.all[number as usize].edges();
    let mut owners = HashMap::with_capacity(3 * ground.len());
    for &(number, _) in ground.iter().rev() {
        owners.extend(edges(number).map(|edge| (edge, number)));
    }

    let (mut floors, mut homes) = (Vec::with_capacity(ground.len()), vec![None; faces.all.len()]);
    let (mut waiting, mut clipper) = (Vec::new(), Clipper::default());
    for (seed, area) in ground {
        if homes[seed as usize].is_some() {
            continue;
        }
        let (plane, home) = (Plane::of(Triangle(faces.all[seed as usize].corners)), Some(floors.len() as u32));
        let (mut outline, mut is_alone) = (Vec::with_capacity(4), true);
        homes[seed as usize] = home;
        waiting.push(seed);
        while let Some(number) = waiting.pop() {
            clipper.start(faces.all[number as usize].corners);
            clipper.keep_within(faces.window);
            Stroke::draw(clipper.outline().iter().copied().map(snapped), 0, &mut outline);
            for &next in edges(number).iter().filter_map(|&(start, end)| owners.get(&(end, start))) {
                let face = &faces.all[next as usize];
                let is_in_plane = || face.corners.iter().all(|&corner| plane.rise_to(corner).abs() <= COPLANAR_STEPS);
                if homes[next as usize].is_none() && face.surface == Surface::Ground(area) && is_in_plane() {
                    homes[next as usize] = home;
                    waiting.push(next);
                }
                is_alone &= homes[next as usize] == home;
            }
        }
        Stroke::settle(&mut outline);
        floors.push(Floor { is_alone, ..Floor::new(plane, area, outline) });
    }
    (floors, homes)
}

/// The number and the area id of each face that is ground.
fn largest_first(faces: &Faces) -> Vec<(u32, u8)> {
    let sized = faces.all.iter().zip(0..).filter_map(|(face, number)| {
        Some((face.doubled_area(), number, face.surface.area()?)).filter(|&(size, ..)| size > 0.0)
    });
    let mut ground: Vec<(f64, u32, u8)> = sized.collect();
    let content = |number: u32| faces.all[number as usize].corners.map(|corner| corner.to_array().map(f64::to_bits));
    ground
        .lean_sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then_with(|| (content(a.1), a.2).cmp(&(content(b.1), b.2))));
    ground.into_iter().map(|(_, number, area)| (number, area)).collect()
}
