//! All the ground within a walking distance, as every view that the exact search has of it.

use super::exact::{ExactSearch, Flood, Rays, Root, View, is_between};
use crate::mesh::{Mesh, PolygonRef};
use crate::query::{Anchor, Spot};

/// A part of a polygon that a root sees.
#[derive(Clone, Copy, Debug)]
struct Patch {
    polygon: PolygonRef,
    root: Root,
    rays: Option<Rays>,
    /// The length of the walk to its nearest point, in steps.
    nearest: f64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Patches {
    /// In the order of their polygons.
    patches: Vec<Patch>,
    limit_steps: f64,
}

impl Patches {
    pub(crate) fn within(mesh: &Mesh, start: Spot, limit_steps: f64) -> Self {
        let mut patches = Vec::new();
        let visit = |root: &Root, view: View, rays, nearest| {
            patches.push(Patch { polygon: mesh.polygon_of(view.edge), root: *root, rays, nearest });
        };
        ExactSearch::default().flood(mesh, &anchor(mesh, start), &mut Flood { limit_steps, visit });
        patches.sort_by_key(|patch| patch.polygon);
        Self { patches, limit_steps }
    }

    /// Each polygon, with the length of the walk to its nearest point in steps.
    pub(crate) fn polygons(&self) -> impl Iterator<Item = (PolygonRef, f64)> {
        let by_polygon = self.patches.chunk_by(|a, b| a.polygon == b.polygon);
        by_polygon.map(|patches| {
            (patches[0].polygon, patches.iter().map(|patch| patch.nearest).fold(f64::INFINITY, f64::min))
        })
    }

    /// The length of the walk to a spot in steps, if that is within the limit.
    pub(crate) fn steps_to(&self, mesh: &Mesh, spot: Spot) -> Option<f64> {
        let Anchor { point, polygons, .. } = anchor(mesh, spot);
        let patches = polygons.into_iter().flat_map(|polygon| {
            let first = self.patches.partition_point(|patch| patch.polygon < polygon);
            self.patches[first..].iter().take_while(move |patch| patch.polygon == polygon)
        });
        let seeing = patches.filter(|patch| patch.rays.is_none_or(|rays| is_between(rays, point - patch.root.point)));
        let lengths = seeing.map(|patch| patch.root.walked + (point - patch.root.point).length());
        lengths.filter(|&length| length <= self.limit_steps).min_by(f64::total_cmp)
    }
}

fn anchor(mesh: &Mesh, spot: Spot) -> Anchor {
    let mut anchor = Anchor::default();
    anchor.place(mesh, spot);
    anchor
}
