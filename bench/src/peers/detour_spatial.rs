//! A safe owner of C++ Detour's nearest point and ray, over `shim/detour_spatial.cpp`.

use std::marker::PhantomData;
use std::ptr::NonNull;

use anyhow::{Context, Result};

use super::detour::{Mesh, RawMesh, single};
use crate::scenes::{Agent, Pair};

#[repr(C)]
struct RawProbe([u8; 0]);

unsafe extern "C" {
    fn detour_probe_new(mesh: *mut RawMesh, reach: &[f32; 3]) -> *mut RawProbe;
    fn detour_probe_free(probe: NonNull<RawProbe>);
    fn detour_probe_finds(probe: NonNull<RawProbe>, point: &[f32; 3]) -> bool;
    fn detour_probe_is_clear(probe: NonNull<RawProbe>, from: &[f32; 3], to: &[f32; 3]) -> bool;
}

pub struct Probe<'a> {
    raw: NonNull<RawProbe>,
    mesh: PhantomData<&'a Mesh>,
}

impl<'a> Probe<'a> {
    /// Points are looked for in a box about as large as the agent, as for a path.
    pub fn new(mesh: &'a mut Mesh, agent: Agent) -> Result<Self> {
        let reach = single([agent.radius, agent.height / 2.0, agent.radius]);
        // SAFETY: The probe borrows the mesh for as long as it lives.
        let raw = unsafe { detour_probe_new(mesh.raw(), &reach) };
        Ok(Self { raw: NonNull::new(raw).context("Detour could not allocate its pools")?, mesh: PhantomData })
    }

    /// Calls `findNearestPoly`.
    pub fn finds(&self, point: [f64; 3]) -> bool {
        // SAFETY: The probe and its mesh live as long as `self`.
        unsafe { detour_probe_finds(self.raw, &single(point)) }
    }

    /// Calls `findNearestPoly` for each end, and `raycast`.
    pub fn is_clear(&self, pair: &Pair) -> bool {
        // SAFETY: The probe and its mesh live as long as `self`.
        unsafe { detour_probe_is_clear(self.raw, &single(pair.from), &single(pair.to)) }
    }
}

impl Drop for Probe<'_> {
    fn drop(&mut self) {
        // SAFETY: This is the only owner.
        unsafe { detour_probe_free(self.raw) }
    }
}
