//! One member of a crowd: what it is doing, and its orders.

use std::mem::MaybeUninit;

use waymesh::crowd::{AgentId, AgentView, Crowd, Destination, GroupId};

use crate::agent_settings::{WmAgentSettings, agent_settings};
use crate::boundary::{answer, fill, given, slice};
use crate::crossing::WmCrossing;
use crate::crowd::{WmAgent, WmCrowd};
use crate::destination::WmDestination;
use crate::field::WmField;
use crate::point::WmPoint;
use crate::status::{Outcome, WmStatus, guard};

/// The rest of what is known of an agent. What it does not have is zero.
#[repr(C)]
pub struct WmAgentDetails {
    /// The point that it is going to or has arrived at.
    pub destination: WmPoint,
    /// The link that it is on, or waits at.
    pub link: WmCrossing,
    /// The agent or body that it cannot get past.
    pub blocker: u64,
    /// The group that it is in.
    pub group: u64,
    /// As it is in use, also if its settings left it to Waymesh.
    pub radius: f64,
    /// Its top speed, likewise.
    pub speed: f64,
    /// Whether it has a destination.
    pub has_destination: bool,
    /// Whether it has a link.
    pub has_link: bool,
    /// Whether it has a blocker.
    pub has_blocker: bool,
    /// Whether it has a group.
    pub has_group: bool,
    /// Whether it is paused.
    pub is_paused: bool,
    /// Whether it is a body.
    pub is_body: bool,
}

fn view(crowd: Option<&WmCrowd>, agent: u64) -> Outcome<AgentView<'_>> {
    Ok(given("crowd", crowd)?.0.agent(AgentId::from_bits(agent))?)
}

fn order(crowd: Option<&mut WmCrowd>, agent: u64, give: impl FnOnce(&mut Crowd, AgentId) -> Outcome) -> WmStatus {
    guard(|| give(&mut given("crowd", crowd)?.0, AgentId::from_bits(agent)))
}

/// Tells of one agent.
#[unsafe(no_mangle)]
pub extern "C" fn wm_agent_get(
    crowd: Option<&WmCrowd>,
    agent: u64,
    found: Option<&mut MaybeUninit<WmAgent>>,
) -> WmStatus {
    answer("found", found, || view(crowd, agent).map(WmAgent::from))
}

/// Tells the rest.
#[unsafe(no_mangle)]
pub extern "C" fn wm_agent_details(
    crowd: Option<&WmCrowd>,
    agent: u64,
    found: Option<&mut MaybeUninit<WmAgentDetails>>,
) -> WmStatus {
    answer("found", found, || {
        let own = view(crowd, agent)?;
        Ok(WmAgentDetails {
            destination: own.destination().unwrap_or_default().into(),
            link: own.link().map(WmCrossing::from).unwrap_or_default(),
            blocker: own.blocker().map_or(0, AgentId::to_bits),
            group: own.group().map_or(0, GroupId::to_bits),
            radius: own.settings().radius(),
            speed: own.settings().speed(),
            has_destination: own.destination().is_some(),
            has_link: own.link().is_some(),
            has_blocker: own.blocker().is_some(),
            has_group: own.group().is_some(),
            is_paused: own.is_paused(),
            is_body: own.is_body(),
        })
    })
}

/// Writes the corners of its path that are still ahead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_agent_corners(
    crowd: Option<&WmCrowd>,
    agent: u64,
    buffer: *mut WmPoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    guard(|| unsafe { fill((buffer, capacity), count, view(crowd, agent)?.corners().map(WmPoint::from)) })
}

/// Sends it to any kind of destination. The one that it already has changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_agent_go(
    crowd: Option<&mut WmCrowd>,
    agent: u64,
    destination: Option<&WmDestination>,
) -> WmStatus {
    order(crowd, agent, |crowd, agent| {
        // SAFETY: The header's rules bind the caller.
        Ok(crowd.set_destination(agent, unsafe { given("destination", destination)?.read() }?)?)
    })
}

/// Sends it to the goals of a field, by the way that the field shows, which takes no search.
#[unsafe(no_mangle)]
pub extern "C" fn wm_agent_set_field(crowd: Option<&mut WmCrowd>, agent: u64, field: Option<&WmField>) -> WmStatus {
    order(crowd, agent, |crowd, agent| Ok(crowd.set_field(agent, &given("field", field)?.0)?))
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

/// Turns it at once.
#[unsafe(no_mangle)]
pub extern "C" fn wm_agent_set_facing(crowd: Option<&mut WmCrowd>, agent: u64, direction: WmPoint) -> WmStatus {
    order(crowd, agent, |crowd, agent| Ok(crowd.set_facing(agent, direction)?))
}

/// Makes it a member of a group. It leaves when it is given a destination of its own, or has that cleared.
#[unsafe(no_mangle)]
pub extern "C" fn wm_agent_join_group(crowd: Option<&mut WmCrowd>, agent: u64, group: u64) -> WmStatus {
    order(crowd, agent, |crowd, agent| Ok(crowd.join_group(agent, GroupId::from_bits(group))?))
}

/// Tells where the game has moved it. At a link this changes nothing: move your model, and call wm_agent_finish_link.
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
