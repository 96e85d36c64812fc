//! Stage 1: snaps the level to the lattice, and marks each triangle by its slope.

use std::fmt;

use super::Settings;
use super::grid::item;
use crate::bake::{Baker, Snapped, solids};
use crate::error::Result;
use crate::geom::{LatticePoint, Point};
use crate::level::{Level, Tag};
use crate::parallel;

/// What the upper side of a triangle or a solid span is to the agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Surface {
    /// Ground, with its area id.
    Ground(u8),
    /// Not ground, though the agent may step onto it from ground within its climb: too steep, or facing down.
    Steep,
    /// Never ground, however low or level.
    Blocked,
}

impl Surface {
    pub(super) fn area(self) -> Option<u8> {
        if let Self::Ground(area) = self { Some(area) } else { None }
    }
}

/// A level with a [`Surface`] for each triangle.
#[derive(Clone)]
pub struct MarkedTriangles<'a> {
    pub(super) level: &'a Level,
    pub(super) settings: Settings,
    pub(crate) snapped: Snapped,
    pub(super) surfaces: Vec<Surface>,
    /// Whether each triangle bounds a solid that is to be filled.
    pub(super) fills: Vec<bool>,
}

impl<'a> MarkedTriangles<'a> {
    /// Marks a level's triangles for a baker's agent.
    ///
    /// # Errors
    /// If one of the baker's settings is out of range, or the level is too large for the agent's lattice.
    pub fn new(level: &'a Level, baker: &Baker) -> Result<Self> {
        Self::with_settings(level, Settings::new(baker)?)
    }

    pub(crate) fn with_settings(level: &'a Level, settings: Settings) -> Result<Self> {
        Self::with_fills(level, settings, |snapped| solids::filling_triangles(level, snapped))
    }

    /// For a level in which every closed triangle fills.
    pub(crate) fn with_solids_settled(level: &'a Level, settings: Settings) -> Result<Self> {
        Self::with_fills(level, settings, |_| level.tags().iter().map(|tag| tag.closed).collect())
    }

    fn with_fills(level: &'a Level, settings: Settings, fills: impl FnOnce(&Snapped) -> Vec<bool>) -> Result<Self> {
        let snapped = Snapped::new(level, &settings.layout(), settings.cell_steps, |steps| settings.check_size(steps))?;
        let fills = if settings.hollow { vec![false; level.triangle_count()] } else { fills(&snapped) };
        Ok(Self { level, settings, snapped, surfaces: marks(level, &settings), fills })
    }

    /// The same triangles for another agent on the same grid.
    pub(crate) fn marked_again(&self, settings: Settings) -> Self {
        let (snapped, fills) = (self.snapped.clone(), self.fills.clone());
        Self { level: self.level, settings, snapped, surfaces: marks(self.level, &settings), fills }
    }

    /// The mark of each triangle, in the order of [`Level::triangles`].
    pub fn surfaces(&self) -> &[Surface] {
        &self.surfaces
    }

    /// Changes a triangle's mark.
    ///
    /// # Errors
    /// If there is no such triangle.
    pub fn set_surface(&mut self, triangle: usize, surface: Surface) -> Result<()> {
        *item(&mut self.surfaces, triangle, "triangle")? = surface;
        Ok(())
    }

    #[inline]
    pub(super) fn corners(&self, triangle: usize) -> [LatticePoint; 3] {
        self.snapped.corners(self.level.indices()[triangle])
    }
}

impl fmt::Debug for MarkedTriangles<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("MarkedTriangles").field("triangles", &self.surfaces.len()).finish_non_exhaustive()
    }
}

fn marks(level: &Level, settings: &Settings) -> Vec<Surface> {
    parallel::tabulate(level.triangle_count(), |triangle| {
        let corners = level.indices()[triangle].map(|vertex| level.positions()[vertex as usize]);
        mark(corners, level.tags()[triangle], settings)
    })
}

#[inline]
fn mark([a, b, c]: [Point; 3], tag: Tag, settings: &Settings) -> Surface {
    let normal = (b - a).cross(c - a);
    if tag.blocks {
        Surface::Blocked
    } else if normal.dot(settings.frame.up()) > settings.least_uprightness * normal.length() {
        Surface::Ground(tag.area)
    } else {
        Surface::Steep
    }
}
