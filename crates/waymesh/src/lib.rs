#![doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
#![warn(missing_debug_implementations)]

mod agent;
#[cfg(feature = "bake")]
pub mod analysis;
mod api;
#[cfg(feature = "bake")]
mod bake;
mod build;
pub mod crowd;
pub mod debug;
mod disk;
#[cfg(feature = "draw")]
mod draw;
mod edit;
mod error;
mod file;
mod foreign;
#[cfg(feature = "formats")]
mod formats;
mod geom;
pub mod grid;
mod level;
mod links;
mod mesh;
mod parallel;
mod path;
mod query;
#[cfg(feature = "bake")]
mod rebake;
mod shared;
mod sort;
mod stream;
pub mod surface;
mod words;

pub use agent::Agent;
pub use api::{Builder, Floor, Tilemap};
pub use api::{Corridor, Edge, EdgeKind, Importer, Location, NavMesh, Place, Polygon, Reach, Search, Triangles};
pub use api::{Field, FieldOptions, Flow, FlowLink, Goal};
#[cfg(feature = "formats")]
pub use api::{LevelOrMesh, Schedule};
pub use api::{NearestWall, RayEnd, SampleRegion, Sampler, Streamed, Streamer};
#[cfg(feature = "bake")]
pub use bake::{Baker, Method, Partition, Progress, Report, Stage, Warning, WarningKind, voxel};
pub use disk::write_file;
#[cfg(feature = "draw")]
pub use draw::Picture;
pub use edit::{Area, Edit, EditKind, Name, Volume};
pub use error::{Error, ErrorKind, Result, Unwalkable};
#[cfg(feature = "formats")]
pub use formats::{ReadOptions, read_pairs, read_points, referenced_files};
pub use geom::{Bounds, Point, Transform};
pub use level::{Level, Part};
pub use links::Link;
pub use mesh::{PolygonId, TileKey};
pub use path::{Algorithm, Follower, Path, PathLink, PathOptions, PathStatus};
pub use query::Filter;
#[cfg(feature = "bake")]
pub use rebake::{Rebake, Rebaked, TileJob, TiledLevel};

/// The manual's examples run as tests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../docs/baking.md")]
    struct Baking;
    #[doc = include_str!("../../../docs/analysis.md")]
    struct Analysis;
    #[doc = include_str!("../../../docs/explaining.md")]
    struct Explaining;
    #[doc = include_str!("../../../docs/recast.md")]
    struct Recast;
    #[doc = include_str!("../../../docs/methods.md")]
    struct Methods;
    #[doc = include_str!("../../../docs/geodesics.md")]
    struct Geodesics;
    #[doc = include_str!("../../../docs/queries.md")]
    struct Queries;
    #[doc = include_str!("../../../docs/grids.md")]
    struct Grids;
    #[doc = include_str!("../../../docs/2d.md")]
    struct TwoDimensions;
    #[doc = include_str!("../../../docs/drawing.md")]
    struct Drawing;
    #[doc = include_str!("../../../docs/crowds.md")]
    struct Crowds;
    #[doc = include_str!("../../../docs/groups.md")]
    struct Groups;
    #[doc = include_str!("../../../docs/vehicles.md")]
    struct Vehicles;
    #[doc = include_str!("../../../docs/pedestrians.md")]
    struct Pedestrians;
    #[doc = include_str!("../../../docs/debugging.md")]
    struct Debugging;
    #[doc = include_str!("../../../docs/editing.md")]
    struct Editing;
    #[doc = include_str!("../../../docs/paths.md")]
    struct Paths;
    #[doc = include_str!("../../../docs/fields.md")]
    struct Fields;
    #[doc = include_str!("../../../docs/recipes.md")]
    struct Recipes;
    #[doc = include_str!("../../../docs/streaming.md")]
    struct Streaming;
    #[doc = include_str!("../../../docs/surfaces.md")]
    struct Surfaces;
}
