//! Agents that move in formation.

use std::mem::MaybeUninit;

use waymesh::crowd::{AgentId, Crowd, Formation, GroupId, GroupView};

use crate::boundary;
use crate::boundary::{Settings, answer, choice, fill, fill_with, given, init, slice};
use crate::crowd::WmCrowd;
use crate::destination::WmDestination;
use crate::event::WmState;
use crate::point::{WM_AUTO, WmPoint, set};
use crate::status::{Fault, Outcome, WmStatus, guard};

/// The arrangement in which a group moves and stands.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum WmFormationKind {
    /// That which its members have when it first sets off.
    AsTheyStand,
    /// All abreast.
    Line,
    /// Each behind the other.
    Column,
    /// So many abreast, in as many ranks as that takes.
    Files,
    /// A filled box, about as wide as it is deep.
    Square,
    /// A filled triangle, with its tip ahead.
    Wedge,
    /// The game's own slots.
    Slots,
}

/// A formation.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WmFormationSettings {
    /// Set by the init call.
    pub size: usize,
    /// For WM_FORMATION_KIND_SLOTS, two numbers for each: how far it is to the right of the destination, and how far ahead.
    pub slots: *const f64,
    /// How many slots or files there are.
    pub count: usize,
    /// From one member's centre to the next. Default: WM_AUTO.
    pub spacing: f64,
    /// A WmFormationKind.
    pub kind: u32,
    /// If it is 0, members have their slots in the order in which they joined, even if they then cross. Default: 1.
    pub swapping: u32,
}

impl Default for WmFormationSettings {
    fn default() -> Self {
        Self { size: size_of::<Self>(), slots: std::ptr::null(), count: 0, spacing: WM_AUTO, kind: 0, swapping: 1 }
    }
}

// SAFETY: It starts with its size, and has only numbers and pointers that may be null.
unsafe impl Settings for WmFormationSettings {}

/// Fills the settings with their defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_formation_settings_init(settings: *mut WmFormationSettings, size: usize) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    unsafe { init(settings, size) }
}

unsafe fn formation(settings: *const WmFormationSettings) -> Outcome<Formation> {
    use WmFormationKind::{AsTheyStand, Column, Files, Line, Slots, Square, Wedge};
    // SAFETY: The header's rules bind the caller.
    let WmFormationSettings { size: _, slots, count, spacing, kind, swapping } =
        unsafe { boundary::settings(settings) }?;
    let shape = match choice("kind", kind, &[AsTheyStand, Line, Column, Files, Square, Wedge, Slots])? {
        AsTheyStand | Line | Column | Square | Wedge if count > 0 => {
            return Err(Fault(WmStatus::Setting, "the formation has files or slots, but is of another kind".into()));
        }
        AsTheyStand => Formation::as_they_stand(),
        Line => Formation::line(),
        Column => Formation::column(),
        // No group has more members than that.
        Files => Formation::files(count.try_into().unwrap_or(u32::MAX)),
        Square => Formation::square(),
        Wedge => Formation::wedge(),
        // SAFETY: The header's rules bind the caller.
        Slots => Formation::slots(unsafe { slice("slots", slots.cast(), count) }?.iter().copied()),
    };
    Ok(set(shape.with_swapping(swapping != 0), spacing, Formation::with_spacing))
}

/// A group as the last step left it.
#[repr(C)]
pub struct WmGroup {
    /// Its number.
    pub id: u64,
    /// Its formation's middle, on the way to its destination.
    pub position: WmPoint,
    /// The level direction that its formation faces.
    pub facing: WmPoint,
    /// The point that it is going to or has arrived at.
    pub destination: WmPoint,
    /// It has arrived when none of its members is on its way any more.
    pub state: WmState,
    /// If it is false, the position is zero.
    pub has_position: bool,
    /// If it is false, the destination is zero.
    pub has_destination: bool,
}

fn summary(group: GroupView<'_>) -> WmGroup {
    WmGroup {
        id: group.id().to_bits(),
        position: group.position().unwrap_or_default().into(),
        facing: group.facing().into(),
        destination: group.destination().unwrap_or_default().into(),
        state: group.state().into(),
        has_position: group.position().is_some(),
        has_destination: group.destination().is_some(),
    }
}

fn view(crowd: Option<&WmCrowd>, group: u64) -> Outcome<GroupView<'_>> {
    Ok(given("crowd", crowd)?.0.group(GroupId::from_bits(group))?)
}

fn order(crowd: Option<&mut WmCrowd>, group: u64, give: impl FnOnce(&mut Crowd, GroupId) -> Outcome) -> WmStatus {
    guard(|| give(&mut given("crowd", crowd)?.0, GroupId::from_bits(group)))
}

/// Adds a group with nobody in it. Agents come in by wm_agent_join_group.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_crowd_add_group(
    crowd: Option<&mut WmCrowd>,
    settings: *const WmFormationSettings,
    group: Option<&mut MaybeUninit<u64>>,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    answer("group", group, || Ok(given("crowd", crowd)?.0.add_group(unsafe { formation(settings) }?)?.to_bits()))
}

/// Writes every group.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_crowd_groups(
    crowd: Option<&WmCrowd>,
    buffer: *mut WmGroup,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    guard(|| {
        let crowd = &given("crowd", crowd)?.0;
        // SAFETY: The header's rules bind the caller.
        unsafe { fill_with((buffer, capacity), count, crowd.groups().count(), crowd.groups().map(summary)) }
    })
}

/// Tells of one group.
#[unsafe(no_mangle)]
pub extern "C" fn wm_group_get(
    crowd: Option<&WmCrowd>,
    group: u64,
    found: Option<&mut MaybeUninit<WmGroup>>,
) -> WmStatus {
    answer("found", found, || view(crowd, group).map(summary))
}

/// Writes its members, in the order in which they joined.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_group_members(
    crowd: Option<&WmCrowd>,
    group: u64,
    buffer: *mut u64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    guard(|| {
        let group = view(crowd, group)?;
        // SAFETY: The header's rules bind the caller.
        unsafe { fill_with((buffer, capacity), count, group.members().count(), group.members().map(AgentId::to_bits)) }
    })
}

/// Writes the corners of its path that are still ahead of its middle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_group_corners(
    crowd: Option<&WmCrowd>,
    group: u64,
    buffer: *mut WmPoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    guard(|| unsafe { fill((buffer, capacity), count, view(crowd, group)?.corners().map(WmPoint::from)) })
}

/// Gives it another formation, which it takes up at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_group_set_formation(
    crowd: Option<&mut WmCrowd>,
    group: u64,
    settings: *const WmFormationSettings,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    order(crowd, group, |crowd, group| Ok(crowd.set_formation(group, unsafe { formation(settings) }?)?))
}

/// Sends its middle to a point, with one search.
#[unsafe(no_mangle)]
pub extern "C" fn wm_group_set_destination(crowd: Option<&mut WmCrowd>, group: u64, point: WmPoint) -> WmStatus {
    order(crowd, group, |crowd, group| Ok(crowd.set_group_destination(group, point)?))
}

/// Sends it to any kind of destination.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_group_go(
    crowd: Option<&mut WmCrowd>,
    group: u64,
    destination: Option<&WmDestination>,
) -> WmStatus {
    order(crowd, group, |crowd, group| {
        // SAFETY: The header's rules bind the caller.
        Ok(crowd.set_group_destination(group, unsafe { given("destination", destination)?.read() }?)?)
    })
}

/// Makes it and its members idle. They stay its members.
#[unsafe(no_mangle)]
pub extern "C" fn wm_group_clear_destination(crowd: Option<&mut WmCrowd>, group: u64) -> WmStatus {
    order(crowd, group, |crowd, group| Ok(crowd.clear_group_destination(group)?))
}

/// Removes it. Its members become idle.
#[unsafe(no_mangle)]
pub extern "C" fn wm_group_remove(crowd: Option<&mut WmCrowd>, group: u64) -> WmStatus {
    order(crowd, group, |crowd, group| Ok(crowd.remove_group(group)?))
}
