//! Makes the components known to inspectors and scenes.

use bevy_app::{App, Propagate};

use crate::agent::{NavAgent, NavBody, NavHeightOffset, NavPaused, NavState, NavTurning};
use crate::destination::{NavDestination, NavFacing, NavUrgent};
use crate::editors::{NavArea, NavLink, NavObstacle};
use crate::geometry::NavGeometry;
use crate::group::{GroupMembers, InGroup, NavGroup};
use crate::inquiry::NavInquiry;
use crate::settings::NavSettings;
use crate::streaming::{NavAnchor, NavStreaming, SurfaceStreaming};
use crate::surface::{NavSurface, OnSurface};

/// A tuple registers each of its types, and each of those the types of its fields.
pub(crate) fn register(app: &mut App) {
    app.register_type::<(NavAgent, NavSettings, NavBody, NavHeightOffset, NavTurning, NavPaused, NavState)>();
    app.register_type::<(NavDestination, NavFacing, NavUrgent, NavGroup, InGroup, GroupMembers)>();
    app.register_type::<(NavGeometry, Propagate<NavGeometry>, NavObstacle, NavArea, NavLink, NavInquiry)>();
    app.register_type::<(NavSurface, OnSurface, Propagate<OnSurface>, NavAnchor, NavStreaming, SurfaceStreaming)>();
}
