//! What a search found, in brief.

use waymesh::{Path, PathLink, PathStatus};

use crate::point::WmPoint;

/// How a search ended.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum WmPathStatus {
    /// The path reaches the goal.
    Complete,
    /// It ends as near to the goal as can be reached.
    Partial,
    /// There is no way.
    Unreachable,
    /// An end is too far from the mesh.
    OffMesh,
    /// The way may lead through tiles that are not loaded. It has points only if a partial path was asked for.
    Unloaded,
}

/// What a search found.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WmPath {
    /// How it ended. With no path, the numbers are 0.
    pub status: WmPathStatus,
    /// Seen from above.
    pub plan_length: f64,
    /// Along its points.
    pub length: f64,
    /// What the search made least.
    pub cost: f64,
}

/// A link that a path takes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WmPathLink {
    /// The link's id.
    pub id: u64,
    /// Where the path leaves the ground.
    pub from: WmPoint,
    /// Where it lands.
    pub to: WmPoint,
    /// The number of the corner at which it starts.
    pub corner: usize,
    /// The link's kind.
    pub kind: u8,
}

impl From<PathStatus> for WmPathStatus {
    fn from(status: PathStatus) -> Self {
        match status {
            PathStatus::Complete => Self::Complete,
            PathStatus::Partial => Self::Partial,
            PathStatus::OffMesh => Self::OffMesh,
            PathStatus::Unloaded => Self::Unloaded,
            _ => Self::Unreachable,
        }
    }
}

impl From<&Path> for WmPath {
    fn from(path: &Path) -> Self {
        Self { status: path.status().into(), plan_length: path.plan_length(), length: path.length(), cost: path.cost() }
    }
}

impl From<PathLink> for WmPathLink {
    fn from(PathLink { id, kind, from, to, corner, .. }: PathLink) -> Self {
        Self { id, from: from.into(), to: to.into(), corner, kind }
    }
}
