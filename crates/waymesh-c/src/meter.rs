//! Measures of a crowd: the flow over a line, and the density within an outline.

use std::mem::MaybeUninit;

use waymesh::crowd::{Density, DensityMeter, FlowMeter};

use crate::boundary::{answer, fill_from, given, make, slice};
use crate::crowd::WmCrowd;
use crate::point::WmPoint;
use crate::status::{WmStatus, guard};

/// Notes when each agent first crosses a line, in either direction.
pub struct WmFlowMeter(FlowMeter);

/// The agents within an outline at one moment.
#[repr(C)]
pub struct WmDensity {
    /// How many they are.
    pub count: usize,
    /// The same for each square unit.
    pub density: f64,
    /// Their mean speed.
    pub speed: f64,
}

/// Starts to watch the line between two points of the ground.
#[unsafe(no_mangle)]
pub extern "C" fn wm_flow_meter_new(
    crowd: Option<&WmCrowd>,
    from: WmPoint,
    to: WmPoint,
    out: Option<&mut MaybeUninit<*mut WmFlowMeter>>,
) -> WmStatus {
    make(out, || Ok(WmFlowMeter(FlowMeter::new(&given("crowd", crowd)?.0, from, to)?)))
}

/// Looks at the crowd after a step of so many seconds.
#[unsafe(no_mangle)]
pub extern "C" fn wm_flow_meter_record(
    meter: Option<&mut WmFlowMeter>,
    crowd: Option<&WmCrowd>,
    seconds: f64,
) -> WmStatus {
    guard(|| {
        given("meter", meter)?.0.record(&given("crowd", crowd)?.0, seconds);
        Ok(())
    })
}

/// Writes the second at which each has crossed, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_flow_meter_crossings(
    meter: Option<&WmFlowMeter>,
    buffer: *mut f64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    guard(|| unsafe { fill_from((buffer, capacity), count, given("meter", meter)?.0.crossings()) })
}

/// Tells how many cross in a second, over the middle four fifths of them. It is NAN until enough have crossed.
#[unsafe(no_mangle)]
pub extern "C" fn wm_flow_meter_flow(meter: Option<&WmFlowMeter>, flow: Option<&mut MaybeUninit<f64>>) -> WmStatus {
    answer("flow", flow, || Ok(given("meter", meter)?.0.flow().unwrap_or(f64::NAN)))
}

/// Frees a meter. It may be null.
#[unsafe(no_mangle)]
pub extern "C" fn wm_flow_meter_free(meter: Option<Box<WmFlowMeter>>) {
    drop(meter);
}

/// Counts the agents whose centres are within an outline, on its storey.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_crowd_density(
    crowd: Option<&WmCrowd>,
    outline: *const WmPoint,
    count: usize,
    found: Option<&mut MaybeUninit<WmDensity>>,
) -> WmStatus {
    answer("found", found, || {
        // SAFETY: The header's rules bind the caller.
        let (crowd, outline) = (&given("crowd", crowd)?.0, unsafe { slice("outline", outline, count) }?);
        let Density { count, density, speed, .. } = DensityMeter::new(crowd, outline.iter().copied())?.measure(crowd);
        Ok(WmDensity { count, density, speed })
    })
}
