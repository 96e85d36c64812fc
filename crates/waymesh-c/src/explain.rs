//! Why a spot is not walkable, or why two are not joined.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use waymesh::analysis::{Analysis, Finding};

use crate::bake_settings::WmBakeSettings;
use crate::boundary;
use crate::boundary::{answer, given, make};
use crate::level::WmLevel;
use crate::mesh::WmMesh;
use crate::point::WmPoint;
use crate::status::{WmStatus, c_text};

/// A copy of a level, and its bake. It keeps the texts of its last finding.
pub struct WmAnalysis {
    inner: Analysis<'static>,
    texts: [CString; 2],
}

/// What stops the agent. The texts last until the analysis is asked again or freed, and are never null.
#[repr(C)]
pub struct WmFinding {
    /// Where it is.
    pub point: WmPoint,
    /// A word for programs, such as "too_steep".
    pub reason: *const c_char,
    /// A sentence with the measures.
    pub message: *const c_char,
    /// If it is false, nothing stops the agent.
    pub found: bool,
}

impl WmAnalysis {
    fn keep(&mut self, finding: Option<&Finding>) -> WmFinding {
        self.texts = finding.map(|own| [c_text(own.reason().name()), c_text(own)]).unwrap_or_default();
        let [reason, message] = self.texts.each_ref().map(|text| text.as_ptr());
        WmFinding {
            point: finding.map(Finding::point).unwrap_or_default().into(),
            reason,
            message,
            found: finding.is_some(),
        }
    }
}

/// Bakes a copy of a level, to explain it. With `mesh`, which may be null, answers heed that one's obstacles and links.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_analysis_new(
    level: Option<&WmLevel>,
    settings: *const WmBakeSettings,
    mesh: Option<&WmMesh>,
    out: Option<&mut MaybeUninit<*mut WmAnalysis>>,
) -> WmStatus {
    make(out, || {
        let level = &given("level", level)?.0;
        // SAFETY: The header's rules bind the caller.
        let baked = Analysis::new(level.clone(), &unsafe { boundary::settings(settings)?.baker(level) }?)?;
        Ok(WmAnalysis { inner: mesh.iter().fold(baked, |own, mesh| own.with_mesh(&mesh.0)), texts: Default::default() })
    })
}

/// Tells why the agent cannot stand at a point.
#[unsafe(no_mangle)]
pub extern "C" fn wm_explain(
    analysis: Option<&mut WmAnalysis>,
    point: WmPoint,
    finding: Option<&mut MaybeUninit<WmFinding>>,
) -> WmStatus {
    answer("finding", finding, || {
        let analysis = given("analysis", analysis)?;
        Ok(analysis.keep(analysis.inner.explain(point)?.as_ref()))
    })
}

/// Tells why it cannot walk from one point to another.
#[unsafe(no_mangle)]
pub extern "C" fn wm_explain_between(
    analysis: Option<&mut WmAnalysis>,
    from: WmPoint,
    to: WmPoint,
    finding: Option<&mut MaybeUninit<WmFinding>>,
) -> WmStatus {
    answer("finding", finding, || {
        let analysis = given("analysis", analysis)?;
        Ok(analysis.keep(analysis.inner.explain_between(from, to)?.as_ref()))
    })
}

/// Frees an analysis. It may be null.
#[unsafe(no_mangle)]
pub extern "C" fn wm_analysis_free(analysis: Option<Box<WmAnalysis>>) {
    drop(analysis);
}
