//! How large a level may be for some settings, and what is said of one that is larger.

use super::Settings;
use crate::error::{Error, Result};
use crate::geom::{Bounds, MAX_REACH, MAX_SPAN, Point};

/// The most tiles of one bake, which keeps them within a few gigabytes.
const MAX_TILES: u64 = 1 << 22;

impl Settings {
    pub(crate) fn max_tiles(&self) -> usize {
        let tile_cells = u64::from(self.tile_cells.unsigned_abs()).pow(2);
        self.max_cells.checked_div(tile_cells).unwrap_or(1).min(MAX_TILES) as usize
    }

    pub(crate) fn too_many_tiles(&self) -> Error {
        let (limit, cell, side) = (self.max_tiles(), self.cell(), self.tile_cells);
        Error::too_large(format!(
            "the level is too large: its ground covers more than {limit} tiles of {side} by {side} cells of {cell:.4}; \
             check that level and agent have the same unit, or set a larger cell, tile size or limit of cells"
        ))
    }

    /// Refuses a level's box, in steps, that does not fit the lattice.
    pub(super) fn check_size(&self, Bounds { low, high }: Bounds) -> Result<()> {
        let largest = |point: Point| point.x.abs().max(point.y.abs()).max(point.z.abs());
        let step = self.frame.step();
        // Tiles and their margins reach past the level on both sides.
        let overhang = 2.0 * f64::from(self.tile_cells + self.margin_cells + 1) * f64::from(self.cell_steps);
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
            self.agent.height()
        )))
    }
}
