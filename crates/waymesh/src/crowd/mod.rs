//! Agents that walk to their destinations, keep apart, and never leave the mesh. `docs/crowds.md` is the guide.
//!
//! ```
//! use waymesh::crowd::{AgentSettings, Crowd, State};
//!
//! let floor = [[0.0, 0.0, 0.0], [0.0, 0.0, 10.0], [10.0, 0.0, 10.0], [10.0, 0.0, 0.0]];
//! let mesh = waymesh::Importer::new().polygons(&floor, &[[0, 1, 2, 3]])?;
//! let mut crowd = Crowd::new(&mesh);
//! let guard = crowd.add([1.0, 0.0, 1.0], AgentSettings::default())?;
//! crowd.set_destination(guard, [8.0, 0.0, 6.0])?;
//! while crowd.agent(guard)?.state() != State::Arrived {
//!     crowd.step(&mesh, 1.0 / 30.0)?;
//! }
//! # Ok::<(), waymesh::Error>(())
//! ```

#[cfg(feature = "formats")]
mod agents_file;
mod changes;
mod courtesy;
mod destination;
mod escape;
mod event;
mod ground;
mod manner;
mod member;
mod membership;
mod motion;
mod neighbours;
mod orca;
mod orders;
mod planner;
mod roster;
mod route;
mod saved;
mod settings;
mod steering;
mod step;
mod vector;
mod view;
mod walls;

pub use destination::Destination;
pub use event::{AgentId, Crossing, Event, EventKind, State};
pub use membership::Crowd;
pub use settings::{AgentSettings, Avoidance};
pub use view::AgentView;
