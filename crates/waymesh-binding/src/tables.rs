//! Every setting. Its name is that of the library's `with_` method, whose comment says what it means.

#[cfg(feature = "bake")]
use waymesh::Baker;
use waymesh::crowd::{AgentSettings, Formation};
use waymesh::{Agent, FieldOptions, Importer, Link, Part, PathOptions, Streamer};

use crate::setting::Setter::{Bounds, Filter, Flag, Number, NumberOrNone, Pair, Point, Text, Transform, Whole, Word};
use crate::setting::Table;
#[cfg(feature = "bake")]
use crate::setting::{Given, Setter::Areas, Setter::Points};

const BYTE: u64 = u8::MAX as u64;
const SHORT: u64 = u16::MAX as u64;
const COUNT: u64 = usize::MAX as u64;

/// Who a mesh is baked for. The languages take these among the settings of the bake.
pub const AGENT_SIZE: Table<Agent> = Table {
    name: "AgentSize",
    settings: &[
        ("radius", Number(Agent::with_radius)),
        ("height", Number(Agent::with_height)),
        ("climb", Number(Agent::with_climb)),
        ("slope", Number(Agent::with_slope)),
    ],
};

/// How a level is baked.
#[cfg(feature = "bake")]
pub const BAKE: Table<Baker> = Table {
    name: "BakeSettings",
    settings: &[
        ("method", Word(|baker, word| Ok(baker.with_method(word.parse()?)))),
        ("up", Point(Baker::with_up)),
        ("tile_size", Number(Baker::with_tile_size)),
        ("gap", Number(Baker::with_gap)),
        ("hollow", Flag(Baker::with_hollow)),
        ("keep_near", Points(Baker::with_keep_near)),
        ("areas", Areas(Baker::with_area)),
        ("min_island_area", Number(Baker::with_min_island_area)),
        ("max_vertices", Whole(COUNT, |baker, count| baker.with_max_vertices(count as usize))),
        ("max_cells", Whole(u64::MAX, Baker::with_max_cells)),
        ("threads", Whole(COUNT, |baker, count| baker.with_threads(count as usize))),
        ("cell", Number(Baker::with_cell)),
        ("cell_height", Number(Baker::with_cell_height)),
        ("low_obstacle_filter", Flag(Baker::with_low_obstacle_filter)),
        ("ledge_filter", Flag(Baker::with_ledge_filter)),
        ("low_ceiling_filter", Flag(Baker::with_low_ceiling_filter)),
        ("partition", Word(|baker, word| Ok(baker.with_partition(word.parse()?)))),
        ("merge_region_area", Number(Baker::with_merge_region_area)),
        ("max_error", Number(Baker::with_max_error)),
        ("max_edge_length", Number(Baker::with_max_edge_length)),
        ("detail_spacing", Number(Baker::with_detail_spacing)),
        ("detail_error", Number(Baker::with_detail_error)),
    ],
};

/// The baker for values of [`AGENT_SIZE`] and [`BAKE`] together. What they leave out of the agent is that of `usual`.
///
/// # Errors
/// As [`Table::apply`].
#[cfg(feature = "bake")]
pub fn baker<V: Given>(usual: Agent, values: &[V]) -> Result<Baker, V::Error> {
    match values.iter().find(|&value| !AGENT_SIZE.knows(value) && !BAKE.knows(value)) {
        Some(stray) => Err(stray.unknown()),
        None => BAKE.apply_known(Baker::new(AGENT_SIZE.apply_known(usual, values)?), values),
    }
}

/// What some triangles are to a level.
pub const PART: Table<Part> = Table {
    name: "PartSettings",
    settings: &[
        ("name", Text(Part::with_name)),
        ("area", Whole(BYTE, |part, area| part.with_area(area as u8))),
        ("transform", Transform(Part::with_transform)),
        ("blocks", Flag(|part, blocks| if blocks { part.blocking() } else { part })),
        ("double_sided", Flag(|part, is_double| if is_double { part.double_sided() } else { part })),
    ],
};

/// How finished polygons become a mesh.
pub const IMPORT: Table<Importer> = Table {
    name: "ImportSettings",
    settings: &[
        ("up", Point(Importer::with_up)),
        ("weld", Number(Importer::with_weld)),
        ("merging", Flag(Importer::with_merging)),
        ("tile_size", Number(Importer::with_tile_size)),
    ],
};

/// How a path is found.
pub const PATH: Table<PathOptions> = Table {
    name: "PathOptions",
    settings: &[
        ("algorithm", Word(|options, word| Ok(options.with_algorithm(word.parse()?)))),
        ("filter", Filter(PathOptions::with_filter)),
        ("max_distance", Number(PathOptions::with_max_distance)),
        ("draping", Flag(PathOptions::with_draping)),
        ("partial", Flag(PathOptions::with_partial)),
        ("range", Number(PathOptions::with_range)),
        ("own_heights", Flag(PathOptions::with_own_heights)),
        ("margin", Number(PathOptions::with_margin)),
        ("arcs", Flag(PathOptions::with_arcs)),
        ("turn_radius", Number(PathOptions::with_turn_radius)),
        ("reverse", Flag(PathOptions::with_reverse)),
        ("facing", Point(PathOptions::with_facing)),
        ("goal_facing", Point(PathOptions::with_goal_facing)),
    ],
};

/// How a flow field is found.
pub const FIELD: Table<FieldOptions> = Table {
    name: "FieldOptions",
    settings: &[
        ("filter", Filter(FieldOptions::with_filter)),
        ("max_distance", Number(FieldOptions::with_max_distance)),
        ("max_cost", Number(FieldOptions::with_max_cost)),
        ("region", Bounds(FieldOptions::with_region)),
    ],
};

/// What an off-mesh link is like.
pub const LINK: Table<Link> = Table {
    name: "LinkSettings",
    settings: &[
        ("cost", Number(Link::with_cost)),
        ("snap", Number(Link::with_snap)),
        ("arc", Number(Link::with_arc)),
        ("one_way", Flag(Link::with_one_way)),
        ("kind", Whole(BYTE, |link, kind| link.with_kind(kind as u8))),
        ("flags", Whole(SHORT, |link, flags| link.with_flags(flags as u16))),
        ("id", Whole(u64::MAX, Link::with_id)),
        ("crossings", Whole(SHORT, |link, count| link.with_crossings(count as u16))),
    ],
};

/// What an agent of a crowd is like. `pedestrian` starts afresh from a person's settings, so it comes first.
pub const AGENT: Table<AgentSettings> = Table {
    name: "AgentSettings",
    settings: &[
        ("pedestrian", Flag(|agent, is_person| if is_person { AgentSettings::pedestrian() } else { agent })),
        ("radius", Number(AgentSettings::with_radius)),
        ("height", Number(AgentSettings::with_height)),
        ("speed", Number(AgentSettings::with_speed)),
        ("acceleration", Number(AgentSettings::with_acceleration)),
        ("turn_rate", Number(AgentSettings::with_turn_rate)),
        ("turn_radius", NumberOrNone(AgentSettings::with_turn_radius)),
        ("reverse", Flag(AgentSettings::with_reverse)),
        ("margin", Number(AgentSettings::with_margin)),
        ("time_gap", Number(AgentSettings::with_time_gap)),
        ("stopping_distance", Number(AgentSettings::with_stopping_distance)),
        ("priority", Whole(BYTE, |agent, priority| agent.with_priority(priority as u8))),
        ("avoidance", Word(|agent, word| Ok(agent.with_avoidance(word.parse()?)))),
        ("repulsion", Pair(|agent, [range_radii, blend]| agent.with_repulsion(range_radii, blend))),
        ("fit", Flag(AgentSettings::with_fit)),
        ("partial", Flag(AgentSettings::with_partial)),
        ("waiting_at_links", Flag(AgentSettings::with_waiting_at_links)),
        ("external_position", Flag(AgentSettings::with_external_position)),
        ("filter", Filter(AgentSettings::with_filter)),
    ],
};

/// How a group keeps its shape.
pub const FORMATION: Table<Formation> = Table {
    name: "FormationSettings",
    settings: &[("spacing", Number(Formation::with_spacing)), ("swapping", Flag(Formation::with_swapping))],
};

/// How tiles are streamed.
pub const STREAMER: Table<Streamer> = Table {
    name: "StreamerSettings",
    settings: &[
        ("slack", Number(Streamer::with_slack)),
        ("most_loads", Whole(COUNT, |streamer, count| streamer.with_most_loads(count as usize))),
    ],
};
