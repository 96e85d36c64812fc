//! Waymesh's side of every row, through its public API alone.

use std::collections::HashMap;
use std::path::Path as FilePath;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};
use waymesh::crowd::{self, AgentId, AgentSettings, State};
use waymesh::{Algorithm, Baker, Edit, Importer, Level, NavMesh, Path, PathOptions, PathStatus, Volume};
use waymesh::{Area, Filter, Link, Location, Method, SampleRegion};

use crate::quality::Coverage;
use crate::scenes::crowds::{STEP_SECONDS, WALKER, Walker};
use crate::scenes::flat::FlatMesh;
use crate::scenes::worlds::Furniture;
use crate::scenes::{Agent, Cells, Crate, Pair, Soup};
use crate::walk::Walkers;

const OBSTACLE_NAME: u64 = 0;
/// How many random points vote on which island is the largest.
const ISLAND_SAMPLES: usize = 100;

/// Reads a level for both sides, less the parts of one name. Corners at the same position become one vertex.
pub fn read_level(file: &FilePath, skip: Option<&str>) -> Result<Soup> {
    let mut level = Level::open(file)?;
    skip.into_iter().try_for_each(|name| level.skip(name))?;
    let mut soup = Soup::default();
    let mut indices = HashMap::new();
    for corners in level.triangles() {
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
    default_baker(agent).with_cell(cells.width).with_cell_height(cells.height)
}

pub fn exact_baker(agent: Agent) -> Baker {
    default_baker(agent).with_method(Method::Exact)
}

/// One thread, with default settings but for the agent.
pub fn default_baker(agent: Agent) -> Baker {
    let agent = waymesh::Agent::default()
        .with_radius(agent.radius)
        .with_height(agent.height)
        .with_climb(agent.climb)
        .with_slope(agent.slope_degrees);
    Baker::new(agent).with_threads(1)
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

/// The mesh with all of these, under names that no other function here uses.
pub fn furnished(mesh: &NavMesh, Furniture { patches, links, obstacles }: &Furniture) -> Result<NavMesh> {
    let links = links
        .iter()
        .enumerate()
        .map(|(number, link)| Edit::link(format!("link {number}"), Link::new(link.from, link.to)));
    let patches = patches.iter().enumerate().map(|(number, patch)| {
        Edit::area(format!("patch {number}"), Area::new(Volume::column(patch.corners)).with_id(patch.area))
    });
    let obstacles = obstacles.iter().enumerate().map(|(number, obstacle)| {
        Edit::obstacle(format!("crate {number}"), Volume::cuboid(obstacle.low, obstacle.high))
    });
    let mut mesh = mesh.clone();
    mesh.edit_all(links.chain(patches).chain(obstacles))?;
    Ok(mesh)
}

/// Takes a cost for each area id.
pub fn filter(costs: &[f64]) -> Filter {
    (0..).zip(costs).fold(Filter::new(), |filter, (area, &cost)| filter.with_cost(area, cost))
}

pub fn widen(mesh: &NavMesh, radius: f64) -> Result<NavMesh> {
    Ok(mesh.for_radius(radius)?)
}

pub fn import_file(file: &FilePath) -> Result<NavMesh> {
    Ok(Importer::new().open(file)?)
}

pub fn import_flat(flat: &FlatMesh) -> Result<NavMesh> {
    import_flat_with(Importer::new(), flat)
}

pub fn import_flat_with(importer: Importer, flat: &FlatMesh) -> Result<NavMesh> {
    let vertices: Vec<[f32; 3]> = flat.vertices.iter().map(|&[x, z]| [x, 0.0, z]).collect();
    Ok(importer.with_weld(0.0).polygons(&vertices, &flat.polygons)?)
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

    pub fn with_costs(self, costs: &[f64]) -> Self {
        Self { options: self.options.with_filter(filter(costs)), ..self }
    }

    /// Locates both ends and finds the path. `None` if the goal is not reached.
    pub fn plan_length(&mut self, pair: &Pair) -> Result<Option<f64>> {
        self.plan_length_on(self.mesh, pair)
    }

    /// The same on another mesh than its own.
    pub fn plan_length_on(&mut self, mesh: &NavMesh, pair: &Pair) -> Result<Option<f64>> {
        self.search.find(mesh, pair.from, pair.to, &self.options, &mut self.path)?;
        Ok((self.path.status() == PathStatus::Complete).then(|| self.path.plan_length()))
    }

    pub fn cost(&mut self, pair: &Pair) -> Result<Option<f64>> {
        Ok(self.plan_length(pair)?.map(|_| self.path.cost()))
    }
}

/// A point of the island that has the most ground.
pub fn on_main_island(mesh: &NavMesh) -> Result<Location> {
    let places: Vec<_> = mesh.sampler(SampleRegion::default(), 0)?.take(ISLAND_SAMPLES).collect();
    let island_of = |place: &Location| mesh.polygon(place.polygon()).map(|polygon| polygon.island()).ok();
    let votes = |place: &&Location| places.iter().filter(|other| island_of(other) == island_of(place)).count();
    places.iter().max_by_key(votes).copied().context("the mesh is empty")
}

pub fn settings(Walker { radius, height, speed, acceleration }: Walker) -> AgentSettings {
    let settings = AgentSettings::default().with_radius(radius.into()).with_height(height.into());
    settings.with_speed(speed.into()).with_acceleration(acceleration.into())
}

/// A crowd with the default settings but for its agents' size and speed. It has one thread unless it is given more.
pub struct Crowd<'a> {
    mesh: &'a NavMesh,
    crowd: crowd::Crowd,
    agents: Vec<AgentId>,
    pool: Option<ThreadPool>,
}

impl<'a> Crowd<'a> {
    pub fn new(mesh: &'a NavMesh, starts: &[[f64; 3]]) -> Result<Self> {
        // Like the peers' agents, they walk on the mesh as it was baked.
        let (mut crowd, settings) = (crowd::Crowd::new(mesh), settings(WALKER).with_fit(false));
        crowd.set_parallel(false);
        let agents = starts.iter().map(|&start| crowd.add(start, settings.clone())).collect::<Result<_, _>>()?;
        Ok(Self { mesh, crowd, agents, pool: None })
    }

    pub fn without_budget(mut self) -> Result<Self> {
        self.crowd.set_budget(usize::MAX)?;
        Ok(self)
    }

    pub fn on_threads(mut self, threads: usize) -> Result<Self> {
        self.crowd.set_parallel(true);
        Ok(Self { pool: Some(ThreadPoolBuilder::new().num_threads(threads).build()?), ..self })
    }

    /// How many have yet to get their path.
    pub fn waiting_count(&self) -> usize {
        self.crowd.agents().filter(|agent| agent.state() == State::Pending).count()
    }
}

impl Walkers for Crowd<'_> {
    fn step(&mut self, goals: &[[f64; 3]]) -> Result<Duration> {
        let start = Instant::now();
        self.agents.iter().zip(goals).try_for_each(|(&agent, &goal)| self.crowd.set_destination(agent, goal))?;
        match &self.pool {
            Some(pool) => pool.install(|| self.crowd.step(self.mesh, STEP_SECONDS))?,
            None => self.crowd.step(self.mesh, STEP_SECONDS)?,
        }
        Ok(start.elapsed())
    }

    fn positions(&self) -> Vec<[f64; 3]> {
        self.crowd.agents().map(|agent| agent.position().to_array()).collect()
    }
}
