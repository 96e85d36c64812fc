//! Solids, goals and painted areas, as plain structs that point to the caller's points.

use waymesh::{Area, Goal, Volume};

use crate::boundary::{bad, choice, narrow, slice};
use crate::point::WmPoint;
use crate::status::Outcome;

/// What a volume is.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum WmVolumeKind {
    /// What lies within an outline, from its lowest point up by the height. With INFINITY it is on every storey.
    Prism,
    /// The box between two opposite corners.
    Box,
    /// A cylinder on one point, with the radius and the height.
    Cylinder,
}

/// An upright solid. What its kind does not use may be 0.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WmVolume {
    /// A WmVolumeKind.
    pub kind: u32,
    /// The outline, the two corners, or the middle of the base.
    pub points: *const WmPoint,
    /// How many points there are.
    pub count: usize,
    /// Of a prism or a cylinder.
    pub height: f64,
    /// Of a cylinder.
    pub radius: f64,
    /// About the middle of its box, counter-clockwise from above.
    pub turn: f64,
}

impl WmVolume {
    pub(crate) fn prism(points: *const WmPoint, count: usize, height: f64) -> Self {
        Self { kind: WmVolumeKind::Prism as u32, points, count, height, radius: 0.0, turn: 0.0 }
    }

    pub(crate) unsafe fn read(&self) -> Outcome<Volume> {
        let kind = choice("kind", self.kind, &[WmVolumeKind::Prism, WmVolumeKind::Box, WmVolumeKind::Cylinder])?;
        // SAFETY: The header's rules bind the caller.
        let volume = match (kind, unsafe { slice("outline", self.points, self.count) }?) {
            (WmVolumeKind::Prism, outline) if self.height == f64::INFINITY => Volume::column(outline.iter().copied()),
            (WmVolumeKind::Prism, outline) => Volume::prism(outline.iter().copied(), self.height),
            (WmVolumeKind::Box, &[corner, opposite]) => Volume::cuboid(corner, opposite),
            (WmVolumeKind::Cylinder, &[base]) => Volume::cylinder(base, self.radius, self.height),
            _ => return Err(bad("volume", "needs two points for a box, and one for a cylinder")),
        };
        Ok(if self.turn == 0.0 { volume } else { volume.turned(self.turn) })
    }
}

/// Paint for the ground within a volume.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WmArea {
    /// It is not grown by the agent's radius.
    pub volume: WmVolume,
    /// The area id that the ground gets, up to 255. With a negative one, the ground keeps its own.
    pub id: i32,
    /// Up to 16 bits, which the ground gets besides those that it has.
    pub flags: u32,
}

impl WmArea {
    pub(crate) unsafe fn read(&self) -> Outcome<Area> {
        // SAFETY: The header's rules bind the caller.
        let area = Area::new(unsafe { self.volume.read() }?).with_flags(narrow("flags", self.flags)?);
        self.id.try_into().into_iter().try_fold(area, |area, id| Ok(area.with_id(narrow("id", id)?)))
    }
}

/// Where to go. A shape is reached wherever that is cheapest.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WmGoal {
    /// One point, the two ends of a segment, or the outline of a polygon.
    pub points: *const WmPoint,
    /// How many points there are.
    pub count: usize,
    /// If it is not null, it is the goal in place of the points.
    pub volume: *const WmVolume,
    /// Any ground this near to it will do.
    pub range: f64,
}

impl WmGoal {
    pub(crate) unsafe fn read(&self) -> Outcome<Goal> {
        // SAFETY: The header's rules bind the caller.
        let goal = unsafe {
            match (self.volume.as_ref(), slice("points", self.points, self.count)?) {
                (Some(volume), _) => volume.read()?.into(),
                (None, &[point]) => point.into(),
                (None, &[from, to]) => Goal::segment(from, to),
                (None, outline) => Goal::polygon(outline.iter().copied()),
            }
        };
        Ok(if self.range == 0.0 { goal } else { goal.within(self.range) })
    }

    pub(crate) unsafe fn read_all(goals: *const Self, count: usize) -> Outcome<Vec<Goal>> {
        // SAFETY: The header's rules bind the caller.
        unsafe { slice("goals", goals, count)?.iter().map(|goal| goal.read()).collect() }
    }
}
