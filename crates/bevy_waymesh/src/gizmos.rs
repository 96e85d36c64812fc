//! The meshes and the agents as gizmo lines.

use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_gizmos::gizmos::Gizmos;
use bevy_reflect::prelude::*;
use waymesh::debug::Shapes;

use crate::convert::to_vec3;
use crate::navigation::Navigation;
use crate::sites::{PerSite, Sites};

/// What is drawn with gizmos, of every mesh. At first nothing is.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Resource, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct NavGizmos {
    /// Walls, portals and links.
    pub mesh: bool,
    /// Each agent, its path and its destination.
    pub agents: bool,
}

impl NavGizmos {
    /// Everything.
    pub const ALL: Self = Self { mesh: true, agents: true };
}

#[derive(Default)]
pub(crate) struct Drawn {
    mesh: Shapes,
    revision: u64,
    agents: Shapes,
}

pub(crate) fn draw(switch: Res<NavGizmos>, mut sites: Sites, mut drawn: PerSite<Drawn>, mut gizmos: Gizmos) {
    sites.each_with(&mut drawn, |site, drawn| draw_one(*switch, site.navigation, drawn, &mut gizmos));
}

fn draw_one(switch: NavGizmos, navigation: &Navigation, drawn: &mut Drawn, gizmos: &mut Gizmos) {
    if switch.mesh && std::mem::replace(&mut drawn.revision, navigation.revision) != navigation.revision {
        drawn.mesh.clear();
        drawn.mesh.add_mesh(&navigation.mesh);
    }
    drawn.agents.clear();
    if switch.agents {
        drawn.agents.add_crowd(&navigation.crowd);
    }
    for line in switch.mesh.then_some(&drawn.mesh).into_iter().chain([&drawn.agents]).flat_map(Shapes::all_as_lines) {
        let [red, green, blue, opacity] = line.role.color();
        gizmos.line(to_vec3(line.from), to_vec3(line.to), Color::srgba_u8(red, green, blue, opacity));
    }
}
