//! The exact bake: the ground that an agent's cylinder fits on, found with polygons instead of cells.
//!
//! `stages.rs` calls the stages of one tile in order. All of them work on the tile and a margin round it, the *window*,
//! in steps from the window's corner.
//!
//! | File | Result |
//! |---|---|
//! | `faces` | The triangles near the tile |
//! | `bumps` | The low, steep ones of a rough floor, marked as ground |
//! | `floors` | Those that can be stood on, merged where they lie in one plane |
//! | `blockers` | For each floor, the outline of all that is in the agent's way over it |
//! | `crossings` | The lines where two floors pass through each other, or a bridge ceases to hide one |
//! | `overlay` | The `Facets`: what is left of each floor, and what lies beyond each of its edges |
//! | `storeys` | The same for a tall tile, from an overlay of each band of heights |
//! | `bridges` | More floors, over cracks, gaps and low steep patches. Then the overlay runs again |
//! | `ladders` | Walls in place of steps that follow each other too closely. If there are any, or holes between bridges, it runs once more |
//! | `regions` | Facets that goes on without a step, and never lies over itself |
//! | `outlines` | Their edges, less the vertices that rounding and other storeys have left on them |
//! | `draft` | Convex polygons for the whole window, not yet eroded |
//! | `trim` | After erosion, the tile's own polygons |

mod banks;
mod blockers;
mod bridges;
mod bumps;
mod crossings;
mod draft;
mod faces;
mod floors;
mod ground;
mod ladders;
mod marked;
mod outlines;
mod overlay;
mod regions;
mod settings;
mod stages;
mod storeys;
mod trim;

pub(super) use marked::{Job, Marked, Marks};
pub(super) use settings::Settings;
