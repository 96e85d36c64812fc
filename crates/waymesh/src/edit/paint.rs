//! Areas that a bake makes part of its tiles.

use std::sync::Arc;

use super::Area;
use super::footprint::Footprint;
use super::shape::{Role, Shape, apply};
use crate::error::Result;
use crate::mesh::{Layout, Tile, mix};

/// Areas that are checked and ready to become part of base tiles.
#[derive(Clone, Debug)]
pub(crate) struct Paint(Vec<Arc<Shape>>);

impl Paint {
    /// An error names an area by its place in the list, counted from 0.
    pub(crate) fn new(areas: &[Area], layout: &Layout) -> Result<Self> {
        let shape = |(area, rank): (&Area, u64)| {
            let role = Role::Area { id: area.id, flags: area.flags };
            Shape::new(rank.into(), rank, role, area.volume.clone(), layout).map(Arc::new)
        };
        areas.iter().zip(0..).map(shape).collect::<Result<_>>().map(Self)
    }

    /// Adds all that decides what is painted to a hash.
    pub(crate) fn mix_into(&self, hash: u64) -> u64 {
        self.0.iter().fold(hash, |hash, shape| {
            let id = if let Role::Area { id: Some(id), .. } = shape.role { u64::from(id) + 1 } else { 0 };
            let Footprint { ring, bounds } = &*shape.footprint;
            let numbers = ring.iter().chain([&bounds.low, &bounds.high]).flat_map(|point| point.to_array());
            numbers.map(f64::to_bits).chain([id, shape.flags().into()]).fold(hash, mix)
        })
    }

    pub(crate) fn on(&self, tile: Tile, layout: &Layout) -> Result<Tile> {
        let near: Vec<_> = self.0.iter().filter(|shape| shape.footprint.is_over(tile.key, layout)).cloned().collect();
        Ok(apply(&tile, layout, &near)?.map_or(tile, |(painted, _)| painted))
    }
}
