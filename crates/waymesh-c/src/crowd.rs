//! Agents that walk on a mesh and keep apart.

use std::mem::MaybeUninit;

use waymesh::crowd::{AgentId, AgentSettings, AgentView, Avoidance, Crowd, Destination, Event, EventKind, State};

use crate::boundary;
use crate::boundary::{Settings, choice, fill, fill_with, given, init, make, narrow, slice};
use crate::filter::WmFilter;
use crate::mesh::WmMesh;
use crate::point::{WM_AUTO, WmPoint, set};
use crate::status::{Outcome, WmStatus, guard};

/// Agents that walk on a mesh and keep apart. Each is known by a number that is never used again.
pub struct WmCrowd(Crowd);

/// How an agent keeps from others.
#[repr(C)]
pub enum WmAvoidance {
    /// By steering round them.
    Orca,
    /// By being pushed away, which is cheaper.
    Repulsion,
    /// Not at all.
    None,
}

/// What an agent is doing.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum WmState {
    /// It has no destination.
    Idle,
    /// It waits for its path.
    Pending,
    /// It is on its way.
    Moving,
    /// It is there.
    Arrived,
    /// It cannot get there.
    NoPath,
}

/// What happened to an agent. Later versions may add values.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum WmEventKind {
    /// Its state changed.
    Became,
    /// It reached a point of its patrol.
    Patrolled,
    /// It is at the start of a link.
    ReachedLink,
    /// It is at the end of one.
    LeftLink,
    /// It cannot get past another, and waits.
    Blocked,
    /// It has to wait for others to take a link first.
    QueuedAtLink,
}

/// Whether an agent keeps its own radius from walls, where that is more than the mesh keeps.
#[repr(C)]
pub enum WmFit {
    /// Its centre may be anywhere on the mesh.
    No,
    /// It does.
    Yes,
    /// It does on a mesh that was baked.
    Auto,
}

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

/// Something that happened in the last step.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WmEvent {
    /// To whom.
    pub agent: u64,
    /// The new WmState, the number of the patrol's point, the link's id, or the number of the one who blocks.
    pub detail: u64,
    /// What.
    pub kind: WmEventKind,
}

/// What an agent is like.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct WmAgentSettings {
    /// Set by the init call.
    pub size: usize,
    /// It may be null.
    pub filter: *const WmFilter,
    /// What keeps it from others. Default: WM_AUTO, which follows the agent that the mesh was baked for.
    pub radius: f64,
    /// Agents whose heights do not overlap are on different storeys. Default: WM_AUTO.
    pub height: f64,
    /// In units a second. Default: WM_AUTO.
    pub speed: f64,
    /// In units a second, each second. Default: WM_AUTO.
    pub acceleration: f64,
    /// In degrees a second.
    pub turn_rate: f64,
    /// How far from its destination it stops.
    pub stopping_distance: f64,
    /// Up to 255. Others make way for a higher one.
    pub priority: u32,
    /// A WmAvoidance.
    pub avoidance: u32,
    /// A WmFit. Default: WM_FIT_AUTO.
    pub fit: u32,
    /// If it is not 0, it goes as near as it can to a goal that it cannot reach.
    pub partial: u32,
    /// If it is not 0, it waits at a link for wm_agent_finish_link.
    pub waits_at_links: u32,
    /// If it is not 0, the game moves it and calls wm_agent_set_position.
    pub external_position: u32,
}

impl Default for WmAgentSettings {
    fn default() -> Self {
        let usual = AgentSettings::default();
        Self {
            size: size_of::<Self>(),
            filter: std::ptr::null(),
            radius: WM_AUTO,
            height: WM_AUTO,
            speed: WM_AUTO,
            acceleration: WM_AUTO,
            turn_rate: usual.turn_rate(),
            stopping_distance: usual.stopping_distance(),
            priority: 0,
            avoidance: 0,
            fit: WmFit::Auto as u32,
            partial: 0,
            waits_at_links: 0,
            external_position: 0,
        }
    }
}

// SAFETY: It starts with its size, and has only numbers and pointers that may be null.
unsafe impl Settings for WmAgentSettings {}

/// Fills the settings with their defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_agent_settings_init(settings: *mut WmAgentSettings, size: usize) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    unsafe { init(settings, size) }
}

unsafe fn agent_settings(settings: *const WmAgentSettings) -> Outcome<AgentSettings> {
    // SAFETY: The header's rules bind the caller.
    let own = unsafe { boundary::settings(settings) }?;
    // SAFETY: The header's rules bind the caller.
    let filter = unsafe { WmFilter::copy_of(own.filter) };
    let mut settings = set(AgentSettings::default(), own.radius, AgentSettings::with_radius);
    settings = set(settings, own.height, AgentSettings::with_height);
    settings = set(settings, own.speed, AgentSettings::with_speed);
    settings = set(settings, own.acceleration, AgentSettings::with_acceleration);
    settings =
        choice("fit", own.fit, &[Some(false), Some(true), None])?.into_iter().fold(settings, AgentSettings::with_fit);
    Ok(settings
        .with_filter(filter)
        .with_turn_rate(own.turn_rate)
        .with_stopping_distance(own.stopping_distance)
        .with_priority(narrow("priority", own.priority)?)
        .with_avoidance(choice("avoidance", own.avoidance, &[Avoidance::Orca, Avoidance::Repulsion, Avoidance::None])?)
        .with_partial(own.partial != 0)
        .with_waiting_at_links(own.waits_at_links != 0)
        .with_external_position(own.external_position != 0))
}

fn order(crowd: Option<&mut WmCrowd>, agent: u64, give: impl FnOnce(&mut Crowd, AgentId) -> Outcome) -> WmStatus {
    guard(|| give(&mut given("crowd", crowd)?.0, AgentId::from_bits(agent)))
}

fn state(state: State) -> WmState {
    match state {
        State::Pending => WmState::Pending,
        State::Moving => WmState::Moving,
        State::Arrived => WmState::Arrived,
        State::NoPath => WmState::NoPath,
        _ => WmState::Idle,
    }
}

fn view(agent: AgentView<'_>) -> WmAgent {
    let [position, velocity, facing] = [agent.position(), agent.velocity(), agent.facing()].map(WmPoint::from);
    let (id, remaining_distance) = (agent.id().to_bits(), agent.remaining_distance());
    WmAgent { id, position, velocity, facing, remaining_distance, state: state(agent.state()) }
}

fn event(event: &Event) -> Option<WmEvent> {
    let (kind, detail) = match event.kind {
        EventKind::Became(new) => (WmEventKind::Became, state(new) as u64),
        EventKind::Patrolled(point) => (WmEventKind::Patrolled, point as u64),
        EventKind::ReachedLink(link) => (WmEventKind::ReachedLink, link.id),
        EventKind::LeftLink(link) => (WmEventKind::LeftLink, link.id),
        EventKind::Blocked(by) => (WmEventKind::Blocked, by.to_bits()),
        EventKind::QueuedAtLink(link) => (WmEventKind::QueuedAtLink, link.id),
        _ => return None,
    };
    Some(WmEvent { agent: event.agent.to_bits(), detail, kind })
}

/// Makes a crowd with no agents, on a snapshot of a mesh.
#[unsafe(no_mangle)]
pub extern "C" fn wm_crowd_new(mesh: Option<&WmMesh>, out: Option<&mut MaybeUninit<*mut WmCrowd>>) -> WmStatus {
    make(out, || Ok(WmCrowd(Crowd::new(&given("mesh", mesh)?.0))))
}

/// Adds an idle agent on the ground nearest to a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_crowd_add(
    crowd: Option<&mut WmCrowd>,
    position: WmPoint,
    settings: *const WmAgentSettings,
    agent: Option<&mut MaybeUninit<u64>>,
) -> WmStatus {
    guard(|| {
        // SAFETY: The header's rules bind the caller.
        let (agent, settings) = (given("agent", agent)?, unsafe { agent_settings(settings) }?);
        agent.write(given("crowd", crowd)?.0.add(position, settings)?.to_bits());
        Ok(())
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
    guard(|| {
        given("body", body)?.write(given("crowd", crowd)?.0.add_body(position, radius, height)?.to_bits());
        Ok(())
    })
}

/// Moves every agent on by some time. Pass the mesh as it is now, and agents plan again where it has changed.
#[unsafe(no_mangle)]
pub extern "C" fn wm_crowd_step(crowd: Option<&mut WmCrowd>, mesh: Option<&WmMesh>, seconds: f64) -> WmStatus {
    guard(|| Ok(given("crowd", crowd)?.0.step(&given("mesh", mesh)?.0, seconds)?))
}

/// Writes every agent and body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_crowd_agents(
    crowd: Option<&WmCrowd>,
    buffer: *mut WmAgent,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    guard(|| {
        let crowd = &given("crowd", crowd)?.0;
        // SAFETY: The header's rules bind the caller.
        unsafe { fill_with((buffer, capacity), count, crowd.agents().count(), crowd.agents().map(view)) }
    })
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

/// Restores a crowd on the mesh that it was saved with.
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

/// Tells of one agent.
#[unsafe(no_mangle)]
pub extern "C" fn wm_agent_get(
    crowd: Option<&WmCrowd>,
    agent: u64,
    found: Option<&mut MaybeUninit<WmAgent>>,
) -> WmStatus {
    guard(|| {
        given("found", found)?.write(view(given("crowd", crowd)?.0.agent(AgentId::from_bits(agent))?));
        Ok(())
    })
}

/// Sends an agent to a point.
#[unsafe(no_mangle)]
pub extern "C" fn wm_agent_set_destination(crowd: Option<&mut WmCrowd>, agent: u64, point: WmPoint) -> WmStatus {
    order(crowd, agent, |crowd, agent| Ok(crowd.set_destination(agent, point)?))
}

/// Sends it round some points without end: in a loop, or there and back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_agent_patrol(
    crowd: Option<&mut WmCrowd>,
    agent: u64,
    points: *const WmPoint,
    count: usize,
    back_and_forth: bool,
) -> WmStatus {
    order(crowd, agent, |crowd, agent| {
        // SAFETY: The header's rules bind the caller.
        let points = unsafe { slice("points", points, count) }?.iter().copied();
        let patrol =
            if back_and_forth { Destination::patrol_back_and_forth(points) } else { Destination::patrol_loop(points) };
        Ok(crowd.set_destination(agent, patrol)?)
    })
}

/// Has it follow another agent or a body.
#[unsafe(no_mangle)]
pub extern "C" fn wm_agent_follow(crowd: Option<&mut WmCrowd>, agent: u64, target: u64) -> WmStatus {
    order(crowd, agent, |crowd, agent| {
        Ok(crowd.set_destination(agent, Destination::follow(AgentId::from_bits(target)))?)
    })
}

/// Makes it idle.
#[unsafe(no_mangle)]
pub extern "C" fn wm_agent_clear_destination(crowd: Option<&mut WmCrowd>, agent: u64) -> WmStatus {
    order(crowd, agent, |crowd, agent| Ok(crowd.clear_destination(agent)?))
}

/// Stops it where it is, or lets it go on.
#[unsafe(no_mangle)]
pub extern "C" fn wm_agent_set_paused(crowd: Option<&mut WmCrowd>, agent: u64, is_paused: bool) -> WmStatus {
    order(crowd, agent, |crowd, agent| Ok(crowd.set_paused(agent, is_paused)?))
}

/// Changes its settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_agent_set_settings(
    crowd: Option<&mut WmCrowd>,
    agent: u64,
    settings: *const WmAgentSettings,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    order(crowd, agent, |crowd, agent| Ok(crowd.set_settings(agent, unsafe { agent_settings(settings) }?)?))
}

/// Tells where the game has moved it.
#[unsafe(no_mangle)]
pub extern "C" fn wm_agent_set_position(crowd: Option<&mut WmCrowd>, agent: u64, point: WmPoint) -> WmStatus {
    order(crowd, agent, |crowd, agent| Ok(crowd.set_position(agent, point)?))
}

/// Puts it somewhere else at once.
#[unsafe(no_mangle)]
pub extern "C" fn wm_agent_teleport(crowd: Option<&mut WmCrowd>, agent: u64, point: WmPoint) -> WmStatus {
    order(crowd, agent, |crowd, agent| Ok(crowd.teleport(agent, point)?))
}

/// Puts it at the far end of the link at which it waits.
#[unsafe(no_mangle)]
pub extern "C" fn wm_agent_finish_link(crowd: Option<&mut WmCrowd>, agent: u64) -> WmStatus {
    order(crowd, agent, |crowd, agent| Ok(crowd.finish_link(agent)?))
}

/// Removes it.
#[unsafe(no_mangle)]
pub extern "C" fn wm_agent_remove(crowd: Option<&mut WmCrowd>, agent: u64) -> WmStatus {
    order(crowd, agent, |crowd, agent| Ok(crowd.remove(agent)?))
}
