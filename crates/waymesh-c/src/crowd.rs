//! A crowd as a whole: its members, its steps and its saving.

use std::mem::MaybeUninit;

use waymesh::crowd::{AgentView, Crowd};
use waymesh_binding::{Detail, Happening};

use crate::agent_settings::{WmAgentSettings, agent_settings};
use crate::boundary::{answer, bad, fill, fill_with, given, make, slice};
use crate::crossing::WmCrossing;
use crate::event::{WmEvent, WmState, event};
use crate::mesh::WmMesh;
use crate::point::WmPoint;
use crate::status::{WmStatus, guard};

/// Agents that walk on a mesh and keep apart. Each is known by a number that is never used again.
pub struct WmCrowd(pub(crate) Crowd);

/// An agent as the last step left it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WmAgent {
    /// Its number.
    pub id: u64,
    /// On the mesh.
    pub position: WmPoint,
    /// In units a second.
    pub velocity: WmPoint,
    /// Level, with length 1.
    pub facing: WmPoint,
    /// Along its path.
    pub remaining_distance: f64,
    /// What it is doing.
    pub state: WmState,
}

impl From<AgentView<'_>> for WmAgent {
    fn from(agent: AgentView<'_>) -> Self {
        let [position, velocity, facing] = [agent.position(), agent.velocity(), agent.facing()].map(WmPoint::from);
        let (id, remaining_distance) = (agent.id().to_bits(), agent.remaining_distance());
        Self { id, position, velocity, facing, remaining_distance, state: agent.state().into() }
    }
}

unsafe fn each_agent<T>(
    crowd: Option<&WmCrowd>,
    buffer: (*mut T, usize),
    count: Option<&mut MaybeUninit<usize>>,
    read: impl Fn(AgentView<'_>) -> T,
) -> WmStatus {
    guard(|| {
        let crowd = &given("crowd", crowd)?.0;
        // SAFETY: The header's rules bind the caller.
        unsafe { fill_with(buffer, count, crowd.agents().count(), crowd.agents().map(read)) }
    })
}

/// Makes a crowd with no agents, on a snapshot of a mesh.
#[unsafe(no_mangle)]
pub extern "C" fn wm_crowd_new(mesh: Option<&WmMesh>, out: Option<&mut MaybeUninit<*mut WmCrowd>>) -> WmStatus {
    make(out, || Ok(WmCrowd(Crowd::new(&given("mesh", mesh)?.0))))
}

/// Makes a whole copy, to go back to.
#[unsafe(no_mangle)]
pub extern "C" fn wm_crowd_clone(crowd: Option<&WmCrowd>, out: Option<&mut MaybeUninit<*mut WmCrowd>>) -> WmStatus {
    make(out, || Ok(WmCrowd(given("crowd", crowd)?.0.clone())))
}

/// Sets how many steps of search each step may spend on planning. Default: 10,000, which is about a millisecond.
#[unsafe(no_mangle)]
pub extern "C" fn wm_crowd_set_budget(crowd: Option<&mut WmCrowd>, steps: usize) -> WmStatus {
    guard(|| Ok(given("crowd", crowd)?.0.set_budget(steps)?))
}

/// Sets whether a large crowd moves on all threads, which changes no result. Default: it does.
#[unsafe(no_mangle)]
pub extern "C" fn wm_crowd_set_parallel(crowd: Option<&mut WmCrowd>, is_parallel: bool) -> WmStatus {
    guard(|| given("crowd", crowd).map(|crowd| crowd.0.set_parallel(is_parallel)))
}

/// Takes up a changed mesh at once, as a step would. That is for placing agents on ground that is new.
#[unsafe(no_mangle)]
pub extern "C" fn wm_crowd_set_mesh(crowd: Option<&mut WmCrowd>, mesh: Option<&WmMesh>) -> WmStatus {
    guard(|| Ok(given("crowd", crowd)?.0.set_mesh(&given("mesh", mesh)?.0)?))
}

/// Adds an idle agent on the ground nearest to a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_crowd_add(
    crowd: Option<&mut WmCrowd>,
    position: WmPoint,
    settings: *const WmAgentSettings,
    agent: Option<&mut MaybeUninit<u64>>,
) -> WmStatus {
    answer("agent", agent, || {
        // SAFETY: The header's rules bind the caller.
        let settings = unsafe { agent_settings(settings) }?;
        Ok(given("crowd", crowd)?.0.add(position, settings)?.to_bits())
    })
}

/// Adds a body that agents only avoid, such as the player. Move it with wm_agent_set_position.
#[unsafe(no_mangle)]
pub extern "C" fn wm_crowd_add_body(
    crowd: Option<&mut WmCrowd>,
    position: WmPoint,
    radius: f64,
    height: f64,
    body: Option<&mut MaybeUninit<u64>>,
) -> WmStatus {
    answer("body", body, || Ok(given("crowd", crowd)?.0.add_body(position, radius, height)?.to_bits()))
}

/// Moves every agent on by some time. Pass the mesh as it is now, and agents plan again where it has changed.
#[unsafe(no_mangle)]
pub extern "C" fn wm_crowd_step(crowd: Option<&mut WmCrowd>, mesh: Option<&WmMesh>, seconds: f64) -> WmStatus {
    guard(|| Ok(given("crowd", crowd)?.0.step(&given("mesh", mesh)?.0, seconds)?))
}

/// Writes every agent and body. Until one or a group is removed, they are in the order in which they were added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_crowd_agents(
    crowd: Option<&WmCrowd>,
    buffer: *mut WmAgent,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    unsafe { each_agent(crowd, (buffer, capacity), count, |agent| agent.into()) }
}

/// Writes just their positions, in the same order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_crowd_positions(
    crowd: Option<&WmCrowd>,
    buffer: *mut WmPoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    unsafe { each_agent(crowd, (buffer, capacity), count, |agent| agent.position().into()) }
}

/// Writes just their velocities.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_crowd_velocities(
    crowd: Option<&WmCrowd>,
    buffer: *mut WmPoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    unsafe { each_agent(crowd, (buffer, capacity), count, |agent| agent.velocity().into()) }
}

/// Writes just their facings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_crowd_facings(
    crowd: Option<&WmCrowd>,
    buffer: *mut WmPoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    unsafe { each_agent(crowd, (buffer, capacity), count, |agent| agent.facing().into()) }
}

/// Writes what happened in the last step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_crowd_events(
    crowd: Option<&WmCrowd>,
    buffer: *mut WmEvent,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    guard(|| {
        let events = given("crowd", crowd)?.0.events().iter().filter_map(event);
        // SAFETY: The header's rules bind the caller.
        unsafe { fill_with((buffer, capacity), count, events.clone().count(), events) }
    })
}

/// Tells all of the link that an event is about. `number` is the event's place in what wm_crowd_events writes.
#[unsafe(no_mangle)]
pub extern "C" fn wm_crowd_event_link(
    crowd: Option<&WmCrowd>,
    number: usize,
    link: Option<&mut MaybeUninit<WmCrossing>>,
) -> WmStatus {
    answer("link", link, || {
        match given("crowd", crowd)?.0.events().get(number).and_then(|own| Happening::of(own.kind)) {
            Some(Happening { detail: Detail::Link(link), .. }) => Ok(link.into()),
            _ => Err(bad("number", "is not that of an event with a link")),
        }
    })
}

/// Writes the whole state of a crowd, for a saved game or for rollback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_crowd_to_bytes(
    crowd: Option<&WmCrowd>,
    buffer: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    guard(|| unsafe { fill((buffer, capacity), count, given("crowd", crowd)?.0.to_bytes().into_iter()) })
}

/// Restores a crowd. On the mesh that it was saved with, it goes on bit for bit. On any other, agents step onto the nearest
/// ground and plan again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_crowd_from_bytes(
    bytes: *const u8,
    length: usize,
    mesh: Option<&WmMesh>,
    out: Option<&mut MaybeUninit<*mut WmCrowd>>,
) -> WmStatus {
    make(out, || {
        // SAFETY: The header's rules bind the caller.
        let bytes = unsafe { slice("bytes", bytes, length) }?;
        Ok(WmCrowd(Crowd::from_bytes(bytes, &given("mesh", mesh)?.0)?))
    })
}

/// Frees a crowd. It may be null.
#[unsafe(no_mangle)]
pub extern "C" fn wm_crowd_free(crowd: Option<Box<WmCrowd>>) {
    drop(crowd);
}
