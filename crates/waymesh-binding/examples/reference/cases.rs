//! A case for each setting. The last of a case is the one that it is for, and any before it give that an effect.

use waymesh_binding::{Table, tables};

use crate::value::{Types, type_of};

/// No result may depend on these.
pub(crate) const WITHOUT_EFFECT: [&str; 3] = ["name", "threads", "max_cells"];

const BAKE: &[&str] = &[
    "radius=0.6",
    "height=1.2",
    "climb=0.1",
    "slope=10",
    "method=exact",
    "method=voxel",
    "up=0,1,0.125",
    "tile_size=12",
    "gap=0.5",
    "hollow=true",
    "keep_near=1,0,1",
    "areas=2,-1,2,9,3,9,3",
    "min_island_area=20",
    "max_vertices=3",
    "max_cells=100000000000",
    "threads=1",
    "cell=0.25",
    "cell=0.25 cell_height=0.5",
    "cell=0.25 low_obstacle_filter=false",
    "cell=0.25 ledge_filter=false",
    "cell=0.25 low_ceiling_filter=false",
    "cell=0.25 partition=monotone",
    "cell=0.25 partition=watershed merge_region_area=1",
    "cell=0.25 max_error=1",
    "cell=0.25 max_edge_length=2",
    "cell=0.25 detail_spacing=0",
    "cell=0.25 detail_error=1",
];

const PART: &[&str] = &[
    "name=awning",
    "double_sided=true",
    "double_sided=true area=7",
    "double_sided=true blocks=true",
    "double_sided=true transform=2,0,0,0,0,1,0,0,0,0,1,0,3,1,2,1",
];

const PATH: &[&str] = &[
    "algorithm=astar",
    "algorithm=dijkstra",
    "algorithm=greedy",
    "filter=4",
    "max_distance=0.125",
    "draping=false",
    "partial=true",
    "range=2",
    "own_heights=true",
    "margin=0.5",
    "margin=0.5 arcs=true",
    "turn_radius=1",
    "turn_radius=1 facing=1,0,0",
    "turn_radius=1 goal_facing=0,0,1",
    "turn_radius=1 facing=1,0,0 reverse=false",
];

const AGENT: &[&str] = &[
    "pedestrian=true",
    "radius=0.3",
    "pedestrian=true height=1.5",
    "speed=3",
    "acceleration=5",
    "turn_rate=90",
    "turn_radius=0",
    "turn_radius=2 reverse=false",
    "margin=0.25",
    "time_gap=1",
    "pedestrian=true time_gap=0",
    "stopping_distance=1",
    "priority=9",
    "avoidance=none",
    "avoidance=repulsion repulsion=3,0.5",
    "fit=false",
    "partial=true",
    "waiting_at_links=true",
    "external_position=true",
    "filter=4",
];

const LINK: &[&str] = &["cost=1", "snap=2", "arc=1", "one_way=true", "kind=3", "flags=5", "id=77", "crossings=3"];

/// Each job, with the types of its settings and its cases.
pub(crate) fn all() -> [(&'static str, Types, &'static [&'static str]); 10] {
    [
        ("bake", [types(&tables::AGENT_SIZE), types(&tables::BAKE)].concat(), BAKE),
        ("part", types(&tables::PART), PART),
        ("import", types(&tables::IMPORT), &["up=0,1,0.125", "weld=0.125", "merging=true", "tile_size=2"]),
        ("path", types(&tables::PATH), PATH),
        ("field", types(&tables::FIELD), &["filter=4", "max_distance=0.125", "max_cost=9", "region=0,-9,0,9,9,9"]),
        ("link", types(&tables::LINK), LINK),
        ("agent", types(&tables::AGENT), AGENT),
        ("formation", types(&tables::FORMATION), &["spacing=2", "swapping=false"]),
        ("streamer", types(&tables::STREAMER), &["slack=50", "most_loads=1"]),
        ("walk", Vec::new(), &[]),
    ]
}

fn types<T>(table: &Table<T>) -> Types {
    table.settings.iter().map(|(name, setter)| (*name, type_of(setter))).collect()
}
