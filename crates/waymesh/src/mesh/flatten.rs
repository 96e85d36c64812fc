//! Tiles with their patches worked in, for what takes a tile as a whole.

use std::sync::Arc;

use super::linked::Source;
use super::{Assembler, Beyond, Border, Mesh, Tile};

impl Mesh {
    /// The same mesh with no patch, whose polygons are numbered in their order.
    #[cfg(feature = "formats")]
    pub(crate) fn flattened(&self) -> std::borrow::Cow<'_, Self> {
        match self.tiles().any(|(_, linked)| linked.patches.is_some()) {
            true => std::borrow::Cow::Owned(self.relinked()),
            false => std::borrow::Cow::Borrowed(self),
        }
    }

    /// The same, with the slots and numbers that it has when all its tiles come at once.
    pub(super) fn relinked(&self) -> Self {
        Self::linked_from(self.layout, self.origin_steps(), self.tiles().map(|(slot, _)| self.flat_tile(slot)))
    }

    /// A mesh of just that tile of it, in the first slot. Its polygons are numbered in their order.
    pub(crate) fn alone(&self, slot: u32) -> Self {
        Self::linked_from(self.layout, self.origin_steps(), std::iter::once(self.flat_tile(slot)))
    }

    /// One tile of the polygons that are present, in their order.
    pub(crate) fn flat_tile(&self, slot: u32) -> Arc<Tile> {
        let linked = self.tile(slot);
        if linked.patches().is_none() {
            return Arc::clone(&linked.tile);
        }
        let (mut assembler, mut outline) = (Assembler::like(&linked.tile, 0), Vec::new());
        for number in linked.polygons_in_order() {
            let Source { tile, polygon, offset } = linked.source_of(number);
            let border = |edge: u32| {
                let own = linked.edge_at(number, edge, tile.start_of(edge).plan());
                match (tile.edges[edge as usize].beyond, linked.edges[own as usize].twin()) {
                    (Beyond::Frontier, _) => Border::Frontier,
                    (_, Some(twin)) => Border::between(own, twin.edge),
                    (_, None) => Border::Wall,
                }
            };
            let shift = offset - linked.offset;
            outline.clear();
            outline.extend(polygon.edges.clone().map(|edge| (tile.start_of(edge) + shift, border(edge))));
            let triangles =
                polygon.triangles.clone().map(|triangle| tile.triangle(triangle).map(|corner| corner + shift));
            assembler.add_polygon(&outline, triangles, polygon.mark);
        }
        Arc::new(assembler.finish())
    }
}
