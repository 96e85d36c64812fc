//! One flag for each setting of a [`Baker`]. A flag's name is its setting's name with dashes, which errors rely on.

use clap::builder::BoolishValueParser;
use clap::{ArgAction, Args, ValueEnum};
use waymesh::{Agent, Area, Baker, Level, Method, Partition, Point};

use super::values;

#[derive(Args)]
pub(crate) struct BakeFlags {
    #[arg(help = "The up direction: an axis such as z or -y, or X,Y,Z [default: y, or z for a Quake map]")]
    #[arg(long, value_name = "DIRECTION", value_parser = values::direction, allow_hyphen_values = true)]
    up: Option<Point>,
    #[arg(help = "Keep only what can be reached from here. Repeatable [default: keep all]")]
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    keep_near: Vec<Point>,
    /// Give the ground in the box between two corners an area id. Repeatable
    #[arg(long, value_name = "X,Y,Z:X,Y,Z=ID", value_parser = values::boxed_area, allow_hyphen_values = true)]
    area_box: Vec<Area>,
    #[arg(help = "Keep the ground inside closed solids [default: solids are filled]")]
    #[arg(long)]
    hollow: bool,
    #[arg(help = "How the ground is found [default: hybrid, or voxel if a flag that only voxels use is given]")]
    #[arg(long, value_enum)]
    method: Option<MethodName>,
    #[arg(help = "Bridge gaps in the ground up to this wide [default: 0.44 radii, or 0 for voxels]")]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    gap: Option<f64>,
    #[arg(help = "How many threads bake. The result never depends on it [default: all]")]
    #[arg(long, value_name = "COUNT", allow_hyphen_values = true)]
    threads: Option<usize>,
    #[command(flatten)]
    agent: AgentFlags,
    #[command(flatten)]
    cells: CellFlags,
    #[command(flatten)]
    polygons: PolygonFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum MethodName {
    Hybrid,
    Voxel,
    Exact,
}

impl BakeFlags {
    pub(crate) fn rules_out_voxels(&self) -> bool {
        matches!(self.method, Some(MethodName::Hybrid | MethodName::Exact))
    }

    pub(crate) fn baker(&self, level: &Level) -> Baker {
        let method = self.method.map(|name| match name {
            MethodName::Hybrid => Method::Hybrid,
            MethodName::Voxel => Method::Voxel,
            MethodName::Exact => Method::Exact,
        });
        let baker =
            Baker::new(self.agent.apply(level.agent())).set(method, Baker::with_method).set(self.gap, Baker::with_gap);
        let baker = baker.set(self.up, Baker::with_up);
        let baker = baker.with_hollow(self.hollow).set(self.threads, Baker::with_threads);
        let baker = self.keep_near.iter().copied().fold(baker, Baker::with_keep_near);
        let baker = self.area_box.iter().cloned().fold(baker, Baker::with_area);
        self.polygons.apply(self.cells.apply(baker))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Agent")]
struct AgentFlags {
    #[arg(help = "How far it keeps from walls and drops. May be 0 [default: 0.4, or a Quake map's player's]")]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    radius: Option<f64>,
    #[arg(help = "The headroom that it needs [default: 1.8, or a Quake map's player's]")]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    height: Option<f64>,
    #[arg(help = "The highest step that it takes [default: 0.4, or a Quake map's player's]")]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    climb: Option<f64>,
    #[arg(help = "The steepest ground that it walks on [default: 45]")]
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true)]
    slope: Option<f64>,
}

impl AgentFlags {
    fn apply(&self, agent: Agent) -> Agent {
        agent
            .set(self.radius, Agent::with_radius)
            .set(self.height, Agent::with_height)
            .set(self.climb, Agent::with_climb)
            .set(self.slope, Agent::with_slope)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Cells")]
struct CellFlags {
    #[arg(help = "A cell's side [default: a quarter of the radius, but from a 32nd to an 8th of the height]")]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    cell: Option<f64>,
    #[arg(help = "The thinnest gap between two solids that is told apart [default: half a cell]")]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    cell_height: Option<f64>,
    #[arg(
        help = "A tile's side, or 0 for one tile [default: about 77 radii, 32 for voxels and 64 for the exact method]"
    )]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    tile_size: Option<f64>,
    #[arg(help = "Refuse a level with more cells than this [default: 2^34]")]
    #[arg(long, value_name = "COUNT", allow_hyphen_values = true)]
    max_cells: Option<u64>,
    /// Step onto steep things that are within the climb of the ground
    #[arg(long, value_name = "on|off", default_value = "on", action = ArgAction::Set)]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    low_obstacle_filter: bool,
    /// Take away the cells at the edge of a drop
    #[arg(long, value_name = "on|off", default_value = "on", action = ArgAction::Set)]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    ledge_filter: bool,
    /// Take away ground without headroom
    #[arg(long, value_name = "on|off", default_value = "on", action = ArgAction::Set)]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    low_ceiling_filter: bool,
}

impl CellFlags {
    fn apply(&self, baker: Baker) -> Baker {
        baker
            .set(self.cell, Baker::with_cell)
            .set(self.cell_height, Baker::with_cell_height)
            .set(self.tile_size, Baker::with_tile_size)
            .set(self.max_cells, Baker::with_max_cells)
            .with_low_obstacle_filter(self.low_obstacle_filter)
            .with_ledge_filter(self.ledge_filter)
            .with_low_ceiling_filter(self.low_ceiling_filter)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Polygons")]
struct PolygonFlags {
    #[arg(help = "How the ground is divided into regions [default: layers]")]
    #[arg(long, value_enum)]
    partition: Option<PartitionName>,
    #[arg(
        help = "Drop islands that are smaller than this [default: about the square of the radius, or 0 for the exact method]"
    )]
    #[arg(long, value_name = "AREA", allow_hyphen_values = true)]
    min_island_area: Option<f64>,
    #[arg(help = "Join smaller watershed or monotone regions to a neighbour [default: 400 cells]")]
    #[arg(long, value_name = "AREA", allow_hyphen_values = true)]
    merge_region_area: Option<f64>,
    #[arg(help = "How far an outline may stray [default: half a cell toward a wall, 0.71 to 1.2 away from it]")]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    max_error: Option<f64>,
    #[arg(help = "The longest edge along a wall [default: no limit]")]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    max_edge_length: Option<f64>,
    #[arg(help = "The most vertices of a polygon [default: no limit]")]
    #[arg(long, value_name = "COUNT", allow_hyphen_values = true)]
    max_vertices: Option<usize>,
    #[arg(help = "The distance between samples of the height, or 0 for none [default: 4 cells]")]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    detail_spacing: Option<f64>,
    #[arg(help = "How far the surface may be from a sample [default: the cell height]")]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    detail_error: Option<f64>,
}

impl PolygonFlags {
    fn apply(&self, baker: Baker) -> Baker {
        baker
            .set(self.partition.map(Partition::from), Baker::with_partition)
            .set(self.min_island_area, Baker::with_min_island_area)
            .set(self.merge_region_area, Baker::with_merge_region_area)
            .set(self.max_error, Baker::with_max_error)
            .set(self.max_edge_length, Baker::with_max_edge_length)
            .set(self.max_vertices, Baker::with_max_vertices)
            .set(self.detail_spacing, Baker::with_detail_spacing)
            .set(self.detail_error, Baker::with_detail_error)
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum PartitionName {
    Layers,
    Watershed,
    Monotone,
}

impl From<PartitionName> for Partition {
    fn from(name: PartitionName) -> Self {
        match name {
            PartitionName::Layers => Self::Layers,
            PartitionName::Watershed => Self::Watershed,
            PartitionName::Monotone => Self::Monotone,
        }
    }
}

/// Leaves the library's default in force unless a flag was given.
trait SetIfGiven: Sized {
    fn set<T>(self, value: Option<T>, setter: fn(Self, T) -> Self) -> Self {
        value.into_iter().fold(self, setter)
    }
}

impl SetIfGiven for Agent {}
impl SetIfGiven for Baker {}
