//! The meshes that a crowd walks on, one for each size, and the way between plan space and each of them.

use std::sync::Arc;

use super::vector::Vector;
use crate::api::NavMesh;
use crate::error::Result;
use crate::geom::Point;
use crate::mesh::Mesh;
use crate::query::{self, Everywhere, Filter, RayCaster, Site, Spot};

/// One mesh, as agents with one filter see it. Points are in plan space.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub mesh: &'a Mesh,
    /// `None` if all ground is allowed, which is much faster.
    pub filter: Option<&'a Filter>,
    /// The length of a lattice step.
    pub step: f64,
    origin: Point,
}

impl<'a> Ground<'a> {
    #[inline]
    pub(super) fn new(mesh: &'a Mesh, filter: &'a Filter) -> Self {
        let filter = (!filter.ignores_ground()).then_some(filter);
        Self { mesh, filter, step: mesh.layout.frame.step(), origin: mesh.origin() }
    }

    #[inline]
    pub(super) fn position_of(self, spot: Spot) -> Point {
        (spot.point + self.origin) * self.step
    }

    #[inline]
    pub(super) fn to_working(self, point: Point) -> Point {
        point * (1.0 / self.step) - self.origin
    }

    /// The nearest point of allowed ground.
    pub(super) fn nearest(self, point: Point) -> Option<Spot> {
        let site = Site::Loose(self.to_working(point));
        match self.filter {
            Some(filter) => site.snap(self.mesh, filter, f64::INFINITY),
            None => site.snap(self.mesh, Everywhere, f64::INFINITY),
        }
    }

    #[inline]
    pub(super) fn slide(self, from: Spot, by: Vector) -> Spot {
        let target = from.point + (by * (1.0 / self.step)).to_point();
        match self.filter {
            Some(filter) => query::slide(self.mesh, filter, from, target),
            None => query::slide(self.mesh, Everywhere, from, target),
        }
    }

    /// Whether a straight walk leads to a point of the ground.
    pub(super) fn sees(self, caster: &mut RayCaster, from: Spot, to: Point) -> bool {
        let (from, to) = (Site::Located(from), Site::Loose(self.to_working(to)));
        let ending = match self.filter {
            Some(filter) => caster.cast(self.mesh, filter, from, to),
            None => caster.cast(self.mesh, Everywhere, from, to),
        };
        ending.is_some_and(|ending| ending.is_clear)
    }
}

/// The game's own mesh is class 0. Each other class is that mesh for a larger radius.
#[derive(Clone, Debug)]
pub(super) struct Classes {
    /// Each with how many agents are on it. One that has none is dropped, and its place is free.
    pub meshes: Vec<Option<(NavMesh, usize)>>,
    pub own: NavMesh,
}

impl Classes {
    pub(super) fn new(own: &NavMesh) -> Self {
        Self { meshes: vec![None], own: own.clone() }
    }

    #[inline]
    pub(super) fn mesh(&self, class: usize) -> &NavMesh {
        self.meshes[class].as_ref().map_or(&self.own, |(mesh, _)| mesh)
    }

    pub(super) fn count(&self) -> usize {
        self.meshes.len()
    }

    /// The class of an agent that must keep this far from walls.
    pub(super) fn join(&mut self, radius: f64) -> Result<usize> {
        if radius <= self.own.radius() {
            return Ok(0);
        }
        let is_it = |entry: &Option<(NavMesh, usize)>| entry.as_ref().is_some_and(|(mesh, _)| mesh.radius() == radius);
        let free = || (1..self.meshes.len()).find(|&class| self.meshes[class].is_none());
        let class = self.meshes.iter().position(is_it).or_else(free).unwrap_or(self.meshes.len());
        self.meshes.resize(self.meshes.len().max(class + 1), None);
        match &mut self.meshes[class] {
            Some((_, users)) => *users += 1,
            entry => *entry = Some((self.own.for_radius(radius)?, 1)),
        }
        Ok(class)
    }

    pub(super) fn leave(&mut self, class: usize) {
        self.meshes[class].take_if(|(_, users)| {
            *users -= 1;
            *users == 0
        });
    }

    pub(super) fn is_current(&self, mesh: &NavMesh) -> bool {
        Arc::ptr_eq(&self.own.mesh, &mesh.mesh) && self.own.has_links_of(mesh)
    }

    /// The same classes for a mesh that has changed, or for another one.
    pub(super) fn renewed(&self, own: &NavMesh) -> Result<Self> {
        let mut meshes = self.meshes.clone();
        for (wider, _) in meshes.iter_mut().flatten() {
            if wider.follow(own).is_err() {
                *wider = own.for_radius(wider.radius().max(own.radius()))?;
            }
        }
        Ok(Self { meshes, own: own.clone() })
    }
}
