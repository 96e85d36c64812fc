//! A mesh as a whole: its files, its copies and its triangles.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use waymesh::{Importer, NavMesh};

use crate::boundary::{fill, given, make, offer, slice, text};
use crate::point::WmPoint;
use crate::status::{WmStatus, guard};

/// The ground that an agent's centre may be on.
pub struct WmMesh(pub(crate) NavMesh);

/// Reads a .wm file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_mesh_open(path: *const c_char, out: Option<&mut MaybeUninit<*mut WmMesh>>) -> WmStatus {
    make(out, || {
        // SAFETY: The header's rules bind the caller.
        let path = unsafe { text("path", path) }?;
        Ok(WmMesh(NavMesh::open(path)?))
    })
}

/// Takes finished polygons as a mesh: a Detour tile set, a Polyanya mesh, a grid, or a file of any level format.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wm_mesh_import(path: *const c_char, out: Option<&mut MaybeUninit<*mut WmMesh>>) -> WmStatus {
    make(out, || {
        // SAFETY: The header's rules bind the caller.
        let path = unsafe { text("path", path) }?;
        Ok(WmMesh(Importer::new().open(path)?))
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

/// Makes a snapshot that no later edit affects. It is cheap, and is the way to give a mesh to other threads.
#[unsafe(no_mangle)]
pub extern "C" fn wm_mesh_clone(mesh: Option<&WmMesh>, out: Option<&mut MaybeUninit<*mut WmMesh>>) -> WmStatus {
    make(out, || Ok(WmMesh(given("mesh", mesh)?.0.clone())))
}

/// Makes a copy with the path index, which speeds up long paths. Edits keep it up to date.
#[unsafe(no_mangle)]
pub extern "C" fn wm_mesh_with_index(mesh: Option<&WmMesh>, out: Option<&mut MaybeUninit<*mut WmMesh>>) -> WmStatus {
    make(out, || Ok(WmMesh(given("mesh", mesh)?.0.clone().with_index())))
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
