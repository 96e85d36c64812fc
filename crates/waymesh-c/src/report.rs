//! What a bake has to tell.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;
use std::time::Duration;

use waymesh::{Stage, Warning};

use crate::boundary::{fill, given};
use crate::status::{WmStatus, c_text, guard};

/// The warnings and times of a bake. Its texts last until it is freed.
pub struct WmReport {
    warnings: Vec<[CString; 2]>,
    stages: Vec<(CString, f64)>,
}

impl WmReport {
    pub(crate) fn new(warnings: &[Warning], times: impl IntoIterator<Item = (Stage, Duration)>) -> Self {
        Self {
            warnings: warnings.iter().map(|warning| [c_text(warning.kind().name()), c_text(warning)]).collect(),
            stages: times.into_iter().map(|(stage, time)| (c_text(stage), time.as_secs_f64())).collect(),
        }
    }
}

/// Something that did not stop a bake, but is likely a mistake.
#[repr(C)]
pub struct WmWarning {
    /// A word for programs, such as "up_direction".
    pub kind: *const c_char,
    /// A sentence for people.
    pub message: *const c_char,
}

/// What a stage of a bake took.
#[repr(C)]
pub struct WmStageTime {
    /// Such as "erosion".
    pub name: *const c_char,
    /// Added up over all tiles.
    pub seconds: f64,
}

/// Writes the warnings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_report_warnings(
    report: Option<&WmReport>,
    buffer: *mut WmWarning,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    let warning = |[kind, message]: &[CString; 2]| WmWarning { kind: kind.as_ptr(), message: message.as_ptr() };
    // SAFETY: The header's rules bind the caller.
    guard(|| unsafe { fill((buffer, capacity), count, given("report", report)?.warnings.iter().map(warning)) })
}

/// Writes the stages that ran, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_report_stages(
    report: Option<&WmReport>,
    buffer: *mut WmStageTime,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    let time = |(name, seconds): &(CString, f64)| WmStageTime { name: name.as_ptr(), seconds: *seconds };
    // SAFETY: The header's rules bind the caller.
    guard(|| unsafe { fill((buffer, capacity), count, given("report", report)?.stages.iter().map(time)) })
}

/// Frees a report. It may be null.
#[unsafe(no_mangle)]
pub extern "C" fn wm_report_free(report: Option<Box<WmReport>>) {
    drop(report);
}
