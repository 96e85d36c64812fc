//! A mesh as a whole: its files, its copies and its triangles.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use waymesh::NavMesh;

use crate::boundary::{answer, fill, fill_from, given, make, offer, slice, text};
use crate::point::{WmBounds, WmPoint};
use crate::status::{WmStatus, guard};

/// A navmesh: the ground that an agent's centre may be on.
pub struct WmMesh(pub(crate) NavMesh);

/// What a mesh is like.
#[repr(C)]
pub struct WmMeshInfo {
    /// Round its surface. It is zero if there is none.
    pub bounds: WmBounds,
    /// The up direction, of length 1.
    pub up: WmPoint,
    /// How far it keeps from walls.
    pub radius: f64,
    /// The headroom of the agent that it was baked for, or 0 if it was not baked.
    pub height: f64,
    /// The spacing of the lattice that all vertices lie on.
    pub resolution: f64,
    /// A tile's side, or 0 if it is one tile.
    pub tile_size: f64,
    /// The memory that its path index takes, or 0 if it has none.
    pub index_bytes: usize,
}

/// Reads a .wm file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_mesh_open(path: *const c_char, out: Option<&mut MaybeUninit<*mut WmMesh>>) -> WmStatus {
    make(out, || {
        // SAFETY: The header's rules bind the caller.
        let path = unsafe { text("path", path) }?;
        Ok(WmMesh(NavMesh::open(path)?))
    })
}

/// Reads a .wm file's content.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_mesh_from_bytes(
    bytes: *const u8,
    length: usize,
    out: Option<&mut MaybeUninit<*mut WmMesh>>,
) -> WmStatus {
    make(out, || {
        // SAFETY: The header's rules bind the caller.
        let bytes = unsafe { slice("bytes", bytes, length) }?;
        Ok(WmMesh(NavMesh::from_bytes(bytes)?))
    })
}

/// Writes a .wm file, whole or not at all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_mesh_save(mesh: Option<&WmMesh>, path: *const c_char) -> WmStatus {
    guard(|| {
        // SAFETY: The header's rules bind the caller.
        let path = unsafe { text("path", path) }?;
        Ok(given("mesh", mesh)?.0.save(path)?)
    })
}

/// Writes a .wm file's content.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_mesh_to_bytes(
    mesh: Option<&WmMesh>,
    buffer: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    guard(|| unsafe { fill((buffer, capacity), count, given("mesh", mesh)?.0.to_bytes().into_iter()) })
}

/// Writes the content of a tile set that RecastDemo opens, and whose tiles dtNavMesh::addTile takes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_mesh_to_detour(
    mesh: Option<&WmMesh>,
    buffer: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    // SAFETY: The header's rules bind the caller.
    guard(|| unsafe { fill_from((buffer, capacity), count, &given("mesh", mesh)?.0.to_detour()?) })
}

/// Makes a snapshot that no later edit affects. It is cheap, and is the way to give a mesh to other threads.
#[unsafe(no_mangle)]
pub extern "C" fn wm_mesh_clone(mesh: Option<&WmMesh>, out: Option<&mut MaybeUninit<*mut WmMesh>>) -> WmStatus {
    make(out, || Ok(WmMesh(given("mesh", mesh)?.0.clone())))
}

/// Makes the mesh for a wider agent.
#[unsafe(no_mangle)]
pub extern "C" fn wm_mesh_for_radius(
    mesh: Option<&WmMesh>,
    radius: f64,
    out: Option<&mut MaybeUninit<*mut WmMesh>>,
) -> WmStatus {
    make(out, || Ok(WmMesh(given("mesh", mesh)?.0.for_radius(radius)?)))
}

/// Brings a mesh for a wider agent up to date with the one that it was made from. With no change, this costs nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_mesh_follow(mesh: *mut WmMesh, parent: *const WmMesh) -> WmStatus {
    // SAFETY: The header's rules bind the caller. The parent is copied first, for it may be the mesh itself.
    guard(|| unsafe {
        let parent = given("parent", parent.as_ref())?.0.clone();
        Ok(given("mesh", mesh.as_mut())?.0.follow(&parent)?)
    })
}

/// Tells what it is like.
#[unsafe(no_mangle)]
pub extern "C" fn wm_mesh_info(mesh: Option<&WmMesh>, info: Option<&mut MaybeUninit<WmMeshInfo>>) -> WmStatus {
    answer("info", info, || {
        let mesh = &given("mesh", mesh)?.0;
        Ok(WmMeshInfo {
            bounds: mesh
                .bounds()
                .map(|all| WmBounds { low: all.low.into(), high: all.high.into() })
                .unwrap_or_default(),
            up: mesh.up().into(),
            radius: mesh.radius(),
            height: mesh.agent().map_or(0.0, |agent| agent.height()),
            resolution: mesh.resolution(),
            tile_size: mesh.tile_size().unwrap_or(0.0),
            index_bytes: mesh.index_size().unwrap_or(0),
        })
    })
}

/// Tells how large a mesh is. The area is seen from above. Each result may be null.
#[unsafe(no_mangle)]
pub extern "C" fn wm_mesh_measure(
    mesh: Option<&WmMesh>,
    polygons: Option<&mut MaybeUninit<usize>>,
    islands: Option<&mut MaybeUninit<usize>>,
    area: Option<&mut MaybeUninit<f64>>,
) -> WmStatus {
    guard(|| {
        let mesh = &given("mesh", mesh)?.0;
        offer(polygons, mesh.polygon_count());
        offer(islands, mesh.island_count());
        offer(area, mesh.area());
        Ok(())
    })
}

/// Writes its surface for drawing: three points for each triangle. The count is of points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_mesh_triangles(
    mesh: Option<&WmMesh>,
    buffer: *mut WmPoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> WmStatus {
    guard(|| {
        let all = given("mesh", mesh)?.0.triangles();
        let corners = all.indices.as_flattened().iter().map(|&corner| all.vertices[corner as usize].into());
        // SAFETY: The header's rules bind the caller.
        unsafe { fill((buffer, capacity), count, corners) }
    })
}

/// Frees a mesh. It may be null.
#[unsafe(no_mangle)]
pub extern "C" fn wm_mesh_free(mesh: Option<Box<WmMesh>>) {
    drop(mesh);
}
