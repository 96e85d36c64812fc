//! A safe owner of C++ DetourCrowd, over `shim/crowd.cpp`.

use std::marker::PhantomData;
use std::ptr::NonNull;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::detour::{Mesh, RawMesh, single};
use crate::scenes::crowds::{STEP_SECONDS, WALKER, Walker};
use crate::walk::Walkers;

/// What Recast marks plain ground with.
const WALKABLE_AREA: i32 = 63;

#[repr(C)]
struct RawCrowd([u8; 0]);

unsafe extern "C" {
    fn detour_crowd_new(
        mesh: NonNull<RawMesh>,
        walkers: *const Walker,
        starts: *const [f32; 3],
        count: i32,
    ) -> *mut RawCrowd;
    fn detour_crowd_free(crowd: NonNull<RawCrowd>);
    fn detour_crowd_price(crowd: NonNull<RawCrowd>, area: i32, cost: f32);
    fn detour_crowd_send(crowd: NonNull<RawCrowd>, first: i32, goals: *const [f32; 3], count: i32) -> bool;
    fn detour_crowd_step(crowd: NonNull<RawCrowd>, seconds: f32);
    fn detour_crowd_position(crowd: NonNull<RawCrowd>, index: i32, position: &mut [f32; 3]);
    fn detour_crowd_waiting(crowd: NonNull<RawCrowd>) -> i32;
}

pub struct Crowd<'a> {
    raw: NonNull<RawCrowd>,
    count: i32,
    mesh: PhantomData<&'a Mesh>,
}

impl<'a> Crowd<'a> {
    pub fn new(mesh: &'a Mesh, starts: &[[f64; 3]]) -> Result<Self> {
        // SAFETY: The crowd borrows the mesh for as long as it lives.
        unsafe { Self::unbound(mesh, starts, &vec![WALKER; starts.len()]) }
    }

    /// # Safety
    /// The mesh must outlive the crowd, and may change only between calls to that.
    pub unsafe fn unbound(mesh: &Mesh, starts: &[[f64; 3]], walkers: &[Walker]) -> Result<Self> {
        ensure!(starts.len() == walkers.len(), "each agent needs a start");
        // Its grid has four entries for each agent, and numbers them with 16 bits.
        ensure!(4 * starts.len() < usize::from(u16::MAX), "DetourCrowd cannot hold {} agents", starts.len());
        let (count, starts): (_, Vec<_>) = (starts.len().try_into()?, starts.iter().copied().map(single).collect());
        // SAFETY: The count is that of both arrays, and the crowd only reads the mesh.
        let raw = unsafe { detour_crowd_new(mesh.shared(), walkers.as_ptr(), starts.as_ptr(), count) };
        Ok(Self { raw: NonNull::new(raw).context("DetourCrowd cannot place an agent")?, count, mesh: PhantomData })
    }

    /// Takes a cost for each area id, and scales them so that the search's estimate stays true.
    pub fn price(&mut self, costs: &[f64]) {
        let least = costs.iter().copied().fold(f64::INFINITY, f64::min);
        let plain = [(WALKABLE_AREA, &costs[0])];
        for (area, cost) in (0..WALKABLE_AREA).zip(costs).chain(plain) {
            // SAFETY: The crowd lives as long as `self`, and Detour has these areas.
            unsafe { detour_crowd_price(self.raw, area, (cost / least) as f32) };
        }
    }

    /// Gives goals to the agents from this one on. Returns whether each is on a polygon.
    pub fn send(&mut self, first: usize, goals: &[[f32; 3]]) -> bool {
        // SAFETY: The count is that of the array, and Detour refuses an agent that it does not have.
        unsafe { detour_crowd_send(self.raw, first as i32, goals.as_ptr(), goals.len() as i32) }
    }

    pub fn position(&self, index: usize) -> [f32; 3] {
        assert!(index < self.count as usize);
        let mut position = [0.0; 3];
        // SAFETY: The crowd lives as long as `self`, and has this agent.
        unsafe { detour_crowd_position(self.raw, index as i32, &mut position) };
        position
    }

    /// How many have yet to get their whole path.
    pub fn waiting_count(&self) -> usize {
        // SAFETY: The crowd lives as long as `self`.
        unsafe { detour_crowd_waiting(self.raw) as usize }
    }
}

impl Walkers for Crowd<'_> {
    fn step(&mut self, goals: &[[f64; 3]]) -> Result<Duration> {
        let goals: Vec<_> = goals.iter().copied().map(single).collect();
        let start = Instant::now();
        ensure!(self.send(0, &goals), "DetourCrowd cannot place a goal");
        // SAFETY: The crowd and its mesh live as long as `self`, which is borrowed exclusively.
        unsafe { detour_crowd_step(self.raw, STEP_SECONDS as f32) };
        Ok(start.elapsed())
    }

    fn positions(&self) -> Vec<[f64; 3]> {
        (0..self.count as usize).map(|index| self.position(index).map(f64::from)).collect()
    }
}

impl Drop for Crowd<'_> {
    fn drop(&mut self) {
        // SAFETY: This is the only owner.
        unsafe { detour_crowd_free(self.raw) }
    }
}
