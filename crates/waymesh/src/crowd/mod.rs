//! Agents that walk to their destinations, keep apart, and never leave the mesh. `docs/crowds.md` is the guide.
//!
//! A step has four stages, each a module:
//!
//! | Stage | Decides | Knows |
//! |---|---|---|
//! | `plan` | A route | The mesh, those who will not move, and the wait at each crowded passage |
//! | `behave` | The velocity that an agent would like | One agent and its route |
//! | `give_way` | Who goes first | The agents at a link or in a jam |
//! | `avoid` | The move | The neighbours that no wall hides |
//!
//! Between the first two, each `group` tells its members where their slots are.
//!
//! A crowd works in *plan space*: east, north and up, in level units.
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
mod avoid;
mod behave;
mod changes;
mod destination;
mod event;
mod give_way;
mod ground;
mod group;
mod lines;
mod manner;
mod measures;
mod member;
mod membership;
mod motion;
mod orders;
mod plan;
mod requests;
mod roster;
mod route;
mod saved;
mod settings;
mod sizes;
mod step;
mod stranding;
mod view;

pub use destination::Destination;
pub use event::{AgentId, Crossing, Event, EventKind, GroupId, State};
pub use group::{Formation, GroupView};
pub use measures::{Density, DensityMeter, FlowMeter};
pub use membership::Crowd;
pub use settings::{AgentSettings, Avoidance};
pub use view::AgentView;
