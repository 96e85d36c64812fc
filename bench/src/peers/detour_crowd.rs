//! A safe owner of C++ DetourCrowd, over `shim/crowd.cpp`.

use std::marker::PhantomData;
use std::ptr::NonNull;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::detour::{Mesh, RawMesh, single};
use crate::scenes::crowds::{STEP_SECONDS, WALKER, Walker};
use crate::walk::Walkers;

#[repr(C)]
struct RawCrowd([u8; 0]);

unsafe extern "C" {
    fn detour_crowd_new(mesh: NonNull<RawMesh>, walker: &Walker, starts: *const [f32; 3], count: i32) -> *mut RawCrowd;
    fn detour_crowd_free(crowd: NonNull<RawCrowd>);
    fn detour_crowd_send(crowd: NonNull<RawCrowd>, goals: *const [f32; 3], count: i32) -> bool;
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
        // Its grid has four entries for each agent, and numbers them with 16 bits.
        ensure!(4 * starts.len() < usize::from(u16::MAX), "DetourCrowd cannot hold {} agents", starts.len());
        let (count, starts): (_, Vec<_>) = (starts.len().try_into()?, starts.iter().copied().map(single).collect());
        // SAFETY: The count is that of the array. The crowd only reads the mesh, and borrows it for as long as it lives.
        let raw = unsafe { detour_crowd_new(mesh.shared(), &WALKER, starts.as_ptr(), count) };
        Ok(Self { raw: NonNull::new(raw).context("DetourCrowd cannot place an agent")?, count, mesh: PhantomData })
    }

    /// How many have yet to get their whole path.
    pub fn waiting_count(&self) -> usize {
        // SAFETY: The crowd lives as long as `self`.
        unsafe { detour_crowd_waiting(self.raw) as usize }
    }
}

impl Walkers for Crowd<'_> {
    fn step(&mut self, goals: &[[f64; 3]]) -> Result<Duration> {
        let (count, goals): (_, Vec<_>) = (goals.len().try_into()?, goals.iter().copied().map(single).collect());
        let start = Instant::now();
        // SAFETY: The count is that of the array, and Detour refuses an agent that it does not have.
        ensure!(unsafe { detour_crowd_send(self.raw, goals.as_ptr(), count) }, "DetourCrowd cannot place a goal");
        // SAFETY: The crowd and its mesh live as long as `self`, which is borrowed exclusively.
        unsafe { detour_crowd_step(self.raw, STEP_SECONDS as f32) };
        Ok(start.elapsed())
    }

    fn positions(&self) -> Vec<[f64; 3]> {
        let position = |index| {
            let mut position = [0.0; 3];
            // SAFETY: The crowd lives as long as `self`, and has this agent.
            unsafe { detour_crowd_position(self.raw, index, &mut position) };
            position.map(f64::from)
        };
        (0..self.count).map(position).collect()
    }
}

impl Drop for Crowd<'_> {
    fn drop(&mut self) {
        // SAFETY: This is the only owner.
        unsafe { detour_crowd_free(self.raw) }
    }
}
