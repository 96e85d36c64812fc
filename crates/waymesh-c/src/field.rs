//! Flow fields: the way from every point to the nearest of some goals.

use std::mem::MaybeUninit;

use waymesh::{Field, FieldOptions, Flow};

use crate::boundary;
use crate::boundary::{Settings, answer, fill_with, given, init, make};
use crate::crossing::WmCrossing;
use crate::filter::WmFilter;
use crate::mesh::WmMesh;
use crate::point::{WmBounds, WmPoint};
use crate::shape::WmGoal;
use crate::status::{Outcome, WmStatus, guard};

/// The way from every point to the nearest of some goals, on the mesh as it was. A look-up takes no search.
pub struct WmField(pub(crate) Field);

/// How a field is found.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WmFieldSettings {
    /// Set by the init call.
    pub size: usize,
    /// It may be null.
    pub filter: *const WmFilter,
    /// If it is not null, the field keeps to the polygons that meet this box.
    pub region: *const WmBounds,
    /// How far a goal, or a point that is looked up, may be from the mesh. Default: INFINITY.
    pub max_distance: f64,
    /// Ground from which a goal costs more is left out. Default: INFINITY.
    pub max_cost: f64,
}

impl Default for WmFieldSettings {
    fn default() -> Self {
        let (filter, region) = (std::ptr::null(), std::ptr::null());
        Self { size: size_of::<Self>(), filter, region, max_distance: f64::INFINITY, max_cost: f64::INFINITY }
    }
}

// SAFETY: It starts with its size, and has only numbers and pointers that may be null.
unsafe impl Settings for WmFieldSettings {}

/// Fills the settings with their defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_field_settings_init(settings: *mut WmFieldSettings, size: usize) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    unsafe { init(settings, size) }
}

unsafe fn field_options(settings: *const WmFieldSettings) -> Outcome<FieldOptions> {
    // SAFETY: The header's rules bind the caller.
    unsafe {
        let WmFieldSettings { size: _, filter, region, max_distance, max_cost } = boundary::settings(settings)?;
        let options = FieldOptions::default().with_max_distance(max_distance).with_max_cost(max_cost);
        let options = region.as_ref().into_iter().fold(options, |own, &region| own.with_region(region.into()));
        Ok(options.with_filter(WmFilter::copy_of(filter)))
    }
}

/// What a field says of one point.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WmFlow {
    /// The point, as it has snapped to the mesh.
    pub point: WmPoint,
    /// The corner to walk straight to, which at last is the goal.
    pub next: WmPoint,
    /// Of the way to the nearest goal, or INFINITY if none is found.
    pub cost: f64,
    /// That goal's place in the list.
    pub goal: usize,
    /// The link that the way takes from `next`, if it has one.
    pub link: WmCrossing,
    /// Whether it has.
    pub has_link: bool,
    /// If it is false, no goal is reached from there, or the field has not yet come there.
    pub found: bool,
}

fn flow(flow: Option<Flow>) -> WmFlow {
    let Some(Flow { point, next, cost, goal, link, .. }) = flow else {
        return WmFlow { cost: f64::INFINITY, ..WmFlow::default() };
    };
    let (has_link, link) = (link.is_some(), link.map(WmCrossing::from).unwrap_or_default());
    WmFlow { point: point.into(), next: next.into(), cost, goal, link, has_link, found: true }
}

/// Makes a whole field.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_field_new(
    mesh: Option<&WmMesh>,
    goals: *const WmGoal,
    count: usize,
    settings: *const WmFieldSettings,
    out: Option<&mut MaybeUninit<*mut WmField>>,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    make(out, || unsafe {
        Ok(WmField(given("mesh", mesh)?.0.field_with(WmGoal::read_all(goals, count)?, &field_options(settings)?)?))
    })
}

/// Makes a field for wm_field_advance to carry on, so that it can be spread over frames.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_field_begin(
    mesh: Option<&WmMesh>,
    goals: *const WmGoal,
    count: usize,
    settings: *const WmFieldSettings,
    out: Option<&mut MaybeUninit<*mut WmField>>,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    make(out, || unsafe {
        Ok(WmField(Field::begin(&given("mesh", mesh)?.0, WmGoal::read_all(goals, count)?, &field_options(settings)?)?))
    })
}

/// Carries it on for about so many steps. It grows outward from the goals, and what it has come to is final.
#[unsafe(no_mangle)]
pub extern "C" fn wm_field_advance(
    field: Option<&mut WmField>,
    steps: usize,
    is_complete: Option<&mut MaybeUninit<bool>>,
) -> WmStatus {
    answer("is_complete", is_complete, || Ok(given("field", field)?.0.advance(steps)))
}

/// Brings it up to date with a mesh that has changed. With no change, this costs nothing.
#[unsafe(no_mangle)]
pub extern "C" fn wm_field_update(field: Option<&mut WmField>, mesh: Option<&WmMesh>) -> WmStatus {
    guard(|| Ok(given("field", field)?.0.update(&given("mesh", mesh)?.0)?))
}

/// The same, but wm_field_advance does the work. To keep the old answers meanwhile, do this to a clone.
#[unsafe(no_mangle)]
pub extern "C" fn wm_field_begin_update(field: Option<&mut WmField>, mesh: Option<&WmMesh>) -> WmStatus {
    guard(|| Ok(given("field", field)?.0.begin_update(&given("mesh", mesh)?.0)?))
}

/// Makes a copy.
#[unsafe(no_mangle)]
pub extern "C" fn wm_field_clone(field: Option<&WmField>, out: Option<&mut MaybeUninit<*mut WmField>>) -> WmStatus {
    make(out, || Ok(WmField(given("field", field)?.0.clone())))
}

/// Tells the way from a point.
#[unsafe(no_mangle)]
pub extern "C" fn wm_field_at(
    field: Option<&WmField>,
    point: WmPoint,
    found: Option<&mut MaybeUninit<WmFlow>>,
) -> WmStatus {
    answer("found", found, || Ok(flow(given("field", field)?.0.at(point)?)))
}

/// Writes the way from the first ground at or under corner + across * column + down * row, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_field_grid(
    field: Option<&WmField>,
    corner: WmPoint,
    across: WmPoint,
    down: WmPoint,
    columns: usize,
    rows: usize,
    buffer: *mut WmFlow,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    guard(|| {
        let (field, needed) = (&given("field", field)?.0, columns.saturating_mul(rows));
        // A buffer that is too short costs no work.
        let flows = if needed <= capacity { field.grid(corner, [across, down], [columns, rows])? } else { Vec::new() };
        // SAFETY: The header's rules bind the caller.
        unsafe { fill_with((buffer, capacity), count, needed, flows.into_iter().map(flow)) }
    })
}

/// Frees a field. It may be null.
#[unsafe(no_mangle)]
pub extern "C" fn wm_field_free(field: Option<Box<WmField>>) {
    drop(field);
}
