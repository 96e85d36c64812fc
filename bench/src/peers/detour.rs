//! Safe owners of C++ Detour's mesh and search, over `shim/detour.cpp`.

use std::marker::PhantomData;
use std::ptr::NonNull;

use anyhow::{Context, Result, bail, ensure};

use super::tiling::TileGrid;
use crate::quality::Coverage;
use crate::scenes::flat::FlatMesh;
use crate::scenes::{Agent, Pair};

/// Of one polygon.
pub const MOST_VERTICES: usize = 6;

/// A `dtNavMesh`, seen only through pointers.
#[repr(C)]
pub struct RawMesh([u8; 0]);

#[repr(C)]
struct RawSearch([u8; 0]);

#[repr(i32)]
#[expect(dead_code, reason = "only the shim makes these values")]
enum Ending {
    Complete,
    Unreached,
    PoolTooSmall,
}

unsafe extern "C" {
    safe fn detour_mesh_new(origin: &[f32; 3], tile_width: f32, tile_depth: f32, tile_count: i32) -> *mut RawMesh;
    fn detour_mesh_from_polygons(
        vertices: *const [f32; 2],
        vertex_count: i32,
        polygons: *const u16,
        polygon_count: i32,
    ) -> *mut RawMesh;
    fn detour_mesh_load(bytes: *const u8) -> *mut RawMesh;
    fn detour_mesh_free(mesh: NonNull<RawMesh>);
    fn detour_mesh_coverage(mesh: NonNull<RawMesh>) -> Coverage;
    fn detour_search_new(mesh: NonNull<RawMesh>, reach: &[f32; 3]) -> *mut RawSearch;
    fn detour_search_free(search: NonNull<RawSearch>);
    fn detour_search_price(search: NonNull<RawSearch>, costs: *const f32, count: i32);
    fn detour_search_cost(search: NonNull<RawSearch>) -> f64;
    fn detour_search_find(search: NonNull<RawSearch>, from: &[f32; 3], to: &[f32; 3], length: &mut f64) -> Ending;
}

pub struct Mesh(NonNull<RawMesh>);

impl Mesh {
    /// An empty mesh with room for this many tiles, counting each layer as one.
    pub(super) fn new(grid: &TileGrid, tile_count: i32) -> Result<Self> {
        let [width, depth] = grid.tile_size();
        let raw = detour_mesh_new(&grid.origin(), width, depth, tile_count);
        NonNull::new(raw).map(Self).with_context(|| format!("Detour cannot hold {tile_count} tiles"))
    }

    /// One tile of polygons that have at most [`MOST_VERTICES`] each.
    pub fn from_flat(flat: &FlatMesh) -> Result<Self> {
        let mut polygons = Vec::new();
        for (polygon, neighbours) in flat.polygons.iter().zip(flat.neighbours()) {
            ensure!(polygon.len() <= MOST_VERTICES, "Detour cannot hold a polygon of {} vertices", polygon.len());
            // Detour winds the other way, which also moves each edge to the vertex that it ended at.
            let (count, mut row) = (polygon.len(), [u16::MAX; 2 * MOST_VERTICES]);
            for index in 0..count {
                row[index] = polygon[count - 1 - index].try_into()?;
                row[MOST_VERTICES + index] =
                    neighbours[(2 * count - 2 - index) % count].map_or(Ok(u16::MAX), u16::try_from)?;
            }
            polygons.extend(row);
        }
        let (vertex_count, polygon_count) = (flat.vertices.len().try_into()?, flat.polygons.len().try_into()?);
        // SAFETY: Both arrays are as long as their counts say, and the shim copies them.
        let raw = unsafe {
            detour_mesh_from_polygons(flat.vertices.as_ptr(), vertex_count, polygons.as_ptr(), polygon_count)
        };
        NonNull::new(raw).map(Self).context("Detour refused the polygons")
    }

    /// Loads a tile set that Waymesh wrote, as RecastDemo would.
    pub fn from_tile_set(bytes: &[u8]) -> Result<Self> {
        // SAFETY: The sizes in the file are those of its own tiles, and the shim copies each.
        NonNull::new(unsafe { detour_mesh_load(bytes.as_ptr()) }).map(Self).context("Detour refused the tile set")
    }

    pub(super) fn raw(&mut self) -> *mut RawMesh {
        self.0.as_ptr()
    }

    /// For calls that only read the mesh.
    pub(super) fn shared(&self) -> NonNull<RawMesh> {
        self.0
    }

    pub fn coverage(&self) -> Coverage {
        // SAFETY: The mesh lives as long as `self`.
        unsafe { detour_mesh_coverage(self.0) }
    }
}

impl Drop for Mesh {
    fn drop(&mut self) {
        // SAFETY: This is the only owner, and no search outlives it.
        unsafe { detour_mesh_free(self.0) }
    }
}

/// A query object whose pools are large enough for any path on its mesh.
pub struct Search<'a> {
    raw: NonNull<RawSearch>,
    mesh: PhantomData<&'a Mesh>,
    /// What a cost of 1 stands for.
    least_cost: f64,
}

impl<'a> Search<'a> {
    /// Ends are looked for in a box about as large as the agent. RecastDemo's larger box would slow Detour down.
    pub fn new(mesh: &'a Mesh, agent: Agent) -> Result<Self> {
        let reach = single([agent.radius, agent.height / 2.0, agent.radius]);
        // SAFETY: The search borrows the mesh for as long as it lives.
        let raw = unsafe { detour_search_new(mesh.0, &reach) };
        Ok(Self {
            raw: NonNull::new(raw).context("Detour could not allocate its pools")?,
            mesh: PhantomData,
            least_cost: 1.0,
        })
    }

    /// Takes a cost for each area id. They are scaled so that the least is 1, since Detour's estimate counts on that.
    pub fn with_costs(mut self, costs: &[f64]) -> Self {
        self.least_cost = costs.iter().copied().fold(f64::INFINITY, f64::min);
        let scaled: Vec<_> = costs.iter().map(|cost| (cost / self.least_cost) as f32).collect();
        // SAFETY: The search lives as long as `self`, and the count is that of the list.
        unsafe { detour_search_price(self.raw, scaled.as_ptr(), scaled.len() as i32) };
        self
    }

    /// Like [`Self::plan_length`], but it goes over the path once more to price it, so it is not for timing.
    pub fn cost(&mut self, pair: &Pair) -> Result<Option<f64>> {
        // SAFETY: The search and its mesh live as long as `self`, and its last path is complete.
        Ok(self.plan_length(pair)?.map(|_| self.least_cost * unsafe { detour_search_cost(self.raw) }))
    }

    /// Calls `findNearestPoly` for each end, `findPath` and `findStraightPath`. `None` if the goal is not reached.
    pub fn plan_length(&mut self, pair: &Pair) -> Result<Option<f64>> {
        let mut length = 0.0;
        // SAFETY: The search and its mesh live as long as `self`, which is borrowed exclusively.
        match unsafe { detour_search_find(self.raw, &single(pair.from), &single(pair.to), &mut length) } {
            Ending::Complete => Ok(Some(length)),
            Ending::Unreached => Ok(None),
            Ending::PoolTooSmall => bail!("Detour's pools are too small for {pair:?}"),
        }
    }
}

impl Search<'_> {
    /// A search that borrows nothing, for a mesh that changes while it lives.
    ///
    /// # Safety
    /// The mesh must outlive the search, and must not change during one of its calls.
    pub(super) unsafe fn unbound(self) -> Search<'static> {
        let search = std::mem::ManuallyDrop::new(self);
        Search { raw: search.raw, mesh: PhantomData, least_cost: search.least_cost }
    }
}

impl Drop for Search<'_> {
    fn drop(&mut self) {
        // SAFETY: This is the only owner.
        unsafe { detour_search_free(self.raw) }
    }
}

pub(super) fn single(point: [f64; 3]) -> [f32; 3] {
    point.map(|coordinate| coordinate as f32)
}
