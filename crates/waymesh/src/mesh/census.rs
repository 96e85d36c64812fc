//! Which marks a mesh's polygons have. It lets a query see at once that its filter changes nothing, or that all the ground
//! it allows costs the same.

use super::{Mark, Mesh, Tile};

/// Each mark that is in use, in order, with how many polygons have it.
#[derive(Clone, Debug, Default)]
pub(super) struct Census(Vec<(Mark, isize)>);

impl Census {
    pub(super) fn add(&mut self, tile: &Tile) {
        self.count(tile, 1);
    }

    pub(super) fn remove(&mut self, tile: &Tile) {
        self.count(tile, -1);
    }

    fn count(&mut self, tile: &Tile, each: isize) {
        for run in tile.polygons.chunk_by(|a, b| a.mark == b.mark) {
            let (mark, change) = (run[0].mark, each * run.len() as isize);
            match self.0.binary_search_by_key(&(mark.area, mark.flags), |(mark, _)| (mark.area, mark.flags)) {
                Ok(index) if self.0[index].1 + change == 0 => _ = self.0.remove(index),
                Ok(index) => self.0[index].1 += change,
                Err(index) => self.0.insert(index, (mark, change)),
            }
        }
    }
}

impl Mesh {
    /// Each mark that any polygon has, once.
    pub(crate) fn marks(&self) -> impl Iterator<Item = Mark> {
        self.census.0.iter().map(|&(mark, _)| mark)
    }
}
