//! Waymesh's side of every row, through its public API alone.

use std::collections::HashMap;
use std::path::Path as FilePath;

use anyhow::Result;
use waymesh::{Algorithm, Baker, Edit, Importer, Level, NavMesh, Path, PathOptions, PathStatus, Volume};

use crate::quality::Coverage;
use crate::scenes::flat::FlatMesh;
use crate::scenes::{Agent, Cells, Crate, Pair, Soup};

const OBSTACLE_NAME: u64 = 0;

/// Reads a level for both sides. Corners at the same position become one vertex.
pub fn read_level(file: &FilePath) -> Result<Soup> {
    let mut soup = Soup::default();
    let mut indices = HashMap::new();
    for corners in Level::open(file)?.triangles() {
        let triangle = corners.map(<[f32; 3]>::from).map(|position| {
            *indices.entry(position.map(f32::to_bits)).or_insert_with(|| {
                soup.vertices.push(position);
                soup.vertices.len() as u32 - 1
            })
        });
        soup.triangles.push(triangle);
    }
    Ok(soup)
}

/// One thread, with default settings but for the agent and the cells.
pub fn baker(agent: Agent, cells: Cells) -> Baker {
    let agent = waymesh::Agent::default()
        .with_radius(agent.radius)
        .with_height(agent.height)
        .with_climb(agent.climb)
        .with_slope(agent.slope_degrees);
    Baker::new(agent).with_cell(cells.width).with_cell_height(cells.height).with_threads(1)
}

/// Starts from the slices, so that making the level and finding its solids count toward the time.
pub fn bake(baker: &Baker, soup: &Soup) -> Result<NavMesh> {
    Ok(baker.bake(&Level::from_triangles(&soup.vertices, &soup.triangles)?)?)
}

pub fn coverage(mesh: &NavMesh) -> Coverage {
    Coverage { polygons: mesh.polygon_count(), area: mesh.area() }
}

pub fn add_obstacle(mesh: &mut NavMesh, obstacle: Crate) -> Result<()> {
    Ok(mesh.edit(Edit::obstacle(OBSTACLE_NAME, Volume::cuboid(obstacle.low, obstacle.high)))?)
}

pub fn remove_obstacle(mesh: &mut NavMesh) -> Result<()> {
    Ok(mesh.edit(Edit::remove(OBSTACLE_NAME))?)
}

pub fn widen(mesh: &NavMesh, radius: f64) -> Result<NavMesh> {
    Ok(mesh.for_radius(radius)?)
}

pub fn import_file(file: &FilePath) -> Result<NavMesh> {
    Ok(Importer::new().open(file)?)
}

pub fn import_flat(flat: &FlatMesh) -> Result<NavMesh> {
    let vertices: Vec<[f32; 3]> = flat.vertices.iter().map(|&[x, z]| [x, 0.0, z]).collect();
    Ok(Importer::new().with_weld(0.0).polygons(&vertices, &flat.polygons)?)
}

/// A search and a path, reused from one pair to the next.
pub struct Search<'a> {
    mesh: &'a NavMesh,
    options: PathOptions,
    search: waymesh::Search,
    path: Path,
}

impl<'a> Search<'a> {
    /// The peers give only a path's corners, so ours is not draped either.
    pub fn new(mesh: &'a NavMesh) -> Self {
        let options = PathOptions::default().with_draping(false);
        Self { mesh, options, search: waymesh::Search::new(), path: Path::new() }
    }

    /// Limits how far an end may move, as Detour's box does. Otherwise missing ground would still count as reached.
    pub fn within_reach_of(self, agent: Agent) -> Self {
        Self { options: self.options.with_max_distance(agent.height / 2.0), ..self }
    }

    pub fn by(self, algorithm: Algorithm) -> Self {
        Self { options: self.options.with_algorithm(algorithm), ..self }
    }

    /// Locates both ends and finds the path. `None` if the goal is not reached.
    pub fn plan_length(&mut self, pair: &Pair) -> Result<Option<f64>> {
        self.search.find(self.mesh, pair.from, pair.to, &self.options, &mut self.path)?;
        Ok((self.path.status() == PathStatus::Complete).then(|| self.path.plan_length()))
    }
}
