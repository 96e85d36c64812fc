//! An off-mesh link as a path, a field or an agent takes it.

use waymesh::crowd::Crossing;
use waymesh::{FlowLink, PathLink};

use crate::point::WmPoint;

/// An off-mesh link as a path, a field or an agent takes it.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WmCrossing {
    /// The link's id.
    pub id: u64,
    /// Where the way leaves the ground.
    pub from: WmPoint,
    /// Where it lands.
    pub to: WmPoint,
    /// For a jump, how far its top is over its higher end. Otherwise it is NAN.
    pub arc: f64,
    /// The link's kind.
    pub kind: u8,
}

macro_rules! from_links {
    ($($link:ty),+) => {$(
        impl From<$link> for WmCrossing {
            fn from(link: $link) -> Self {
                let arc = link.arc.unwrap_or(f64::NAN);
                Self { id: link.id, from: link.from.into(), to: link.to.into(), arc, kind: link.kind }
            }
        }
    )+};
}

from_links!(Crossing, FlowLink, PathLink);
