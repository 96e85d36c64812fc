//! Stage 1: snaps the level to the lattice, and marks each triangle by its slope.

use std::fmt;

use super::grid::item;
use super::{Settings, solids};
use crate::bake::Baker;
use crate::error::{Error, Result};
use crate::geom::{Bounds, LatticePoint, MAX_REACH, MAX_SPAN, Point};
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
    /// At or below the level's low corner, and at the corner of a tile. In steps from the world's zero.
    pub(super) origin: [i64; 3],
    /// In steps from `origin`.
    vertices: Vec<LatticePoint>,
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
        let (frame, positions) = (settings.frame, level.positions());
        let mut is_used = vec![false; positions.len()];
        level.indices().as_flattened().iter().for_each(|&vertex| is_used[vertex as usize] = true);
        let bounds = parallel::map(&parallel::ranges(positions.len()), |chunk| {
            let used = positions[chunk.clone()].iter().zip(&is_used[chunk.clone()]).filter(|(_, is_used)| **is_used);
            Bounds::of(used.map(|(&position, _)| frame.to_steps(position)))
        });
        let bounds = Bounds::of(bounds.into_iter().flatten().flat_map(|bounds| [bounds.low, bounds.high]));
        let Bounds { low, high } = bounds.unwrap_or(Bounds { low: Point::default(), high: Point::default() });
        check_size(low, high, &settings)?;

        let period = i64::from(settings.cell_steps) * i64::from(settings.tile_cells.max(1));
        let [east, north, up] = low.to_array().map(|steps| steps.floor() as i64);
        let origin = [east - east.rem_euclid(period), north - north.rem_euclid(period), up];
        // Halves round up, not away from zero, so that where the origin is changes nothing.
        let snap = |steps: Point| {
            LatticePoint::from([0, 1, 2].map(|axis| (steps.to_array()[axis] - origin[axis] as f64 + 0.5) as i32))
        };
        let vertices = parallel::tabulate(positions.len(), |vertex| snap(frame.to_steps(positions[vertex])));
        let surfaces = parallel::tabulate(level.triangle_count(), |triangle| {
            mark(level.indices()[triangle].map(|vertex| positions[vertex as usize]), level.tags()[triangle], &settings)
        });
        let marked = Self { level, settings, origin, vertices, surfaces, fills: Vec::new() };
        Ok(Self { fills: solids::filling_triangles(&marked), ..marked })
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
        self.level.indices()[triangle].map(|vertex| self.vertices[vertex as usize])
    }
}

impl fmt::Debug for MarkedTriangles<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("MarkedTriangles").field("triangles", &self.surfaces.len()).finish_non_exhaustive()
    }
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

fn check_size(low: Point, high: Point, settings: &Settings) -> Result<()> {
    let largest = |point: Point| point.x.abs().max(point.y.abs()).max(point.z.abs());
    let step = settings.frame.step();
    // Tiles and their margins reach past the level on both sides.
    let overhang = 2.0 * f64::from(settings.tile_cells + settings.margin_cells + 1) * f64::from(settings.cell_steps);
    let (size, size_limit) = (largest(high - low), f64::from(MAX_SPAN) - overhang);
    let (reach, reach_limit) = (largest(low).max(largest(high)), (MAX_REACH / 2) as f64);
    let problem = if reach > reach_limit || !(low + high).is_finite() {
        format!("it lies {:e} units from the origin, and the limit is {:e}", reach * step, reach_limit * step)
    } else if size > size_limit {
        format!("it is {} units across, and the limit is {:.0}", size * step, size_limit.max(0.0) * step)
    } else {
        return Ok(());
    };
    let remedy = "check that level and agent have the same unit, and leave out stray geometry";
    Err(Error::too_large(format!(
        "the level is too large for an agent {} high: {problem}; {remedy}",
        settings.agent.height()
    )))
}
