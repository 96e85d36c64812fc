//! The ground that can be walked to within a cost.

use std::mem::MaybeUninit;

use waymesh::Reach;

use crate::boundary::{answer, fill_with, given, make};
use crate::filter::WmFilter;
use crate::mesh::WmMesh;
use crate::point::WmPoint;
use crate::polygon::WmPolygonId;
use crate::status::{WmStatus, guard};

/// The ground that can be walked to from one point within a cost, on the mesh as it was.
pub struct WmReach(pub(crate) Reach);

/// A polygon of which some part is in reach.
#[repr(C)]
pub struct WmReached {
    /// Which.
    pub polygon: WmPolygonId,
    /// To its nearest point.
    pub cost: f64,
}

/// Finds the ground within a cost of a point, which with no filter is a walking distance. `filter` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn wm_reach_new(
    mesh: Option<&WmMesh>,
    from: WmPoint,
    max_cost: f64,
    filter: Option<&WmFilter>,
    out: Option<&mut MaybeUninit<*mut WmReach>>,
) -> WmStatus {
    make(out, || Ok(WmReach(given("mesh", mesh)?.0.reach_with(from, max_cost, &WmFilter::or_all(filter))?)))
}

/// Tells the cost to a point, or INFINITY if it is out of reach. This takes no search.
#[unsafe(no_mangle)]
pub extern "C" fn wm_reach_cost(
    reach: Option<&WmReach>,
    point: WmPoint,
    cost: Option<&mut MaybeUninit<f64>>,
) -> WmStatus {
    answer("cost", cost, || Ok(given("reach", reach)?.0.distance_to(point)?.unwrap_or(f64::INFINITY)))
}

/// Writes its polygons.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_reach_polygons(
    reach: Option<&WmReach>,
    buffer: *mut WmReached,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    guard(|| {
        let reach = &given("reach", reach)?.0;
        let reached = reach.polygons().map(|(polygon, cost)| WmReached { polygon: polygon.id().into(), cost });
        // SAFETY: The header's rules bind the caller.
        unsafe { fill_with((buffer, capacity), count, reach.polygons().count(), reached) }
    })
}

/// Frees a reach. It may be null.
#[unsafe(no_mangle)]
pub extern "C" fn wm_reach_free(reach: Option<Box<WmReach>>) {
    drop(reach);
}
