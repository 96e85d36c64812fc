//! A baker whose settings are checked, as code that works tile by tile sees it. This is all that such code knows of
//! how the ground is found.

use super::voxel::{BakedTile, Canvas, MarkedTriangles, Settings};
use super::{Baker, Report, Snapped};
use crate::edit::Paint;
use crate::error::{Error, Result};
use crate::level::Level;
use crate::mesh::{Layout, Tile, TileKey, mix};
use crate::stream::Source;

#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    pub(super) baker: Baker,
    pub(super) settings: Settings,
    paint: Paint,
    /// Of all that decides a tile, besides the level and the layout.
    hash: u64,
}

/// Memory that a thread keeps from one tile to the next.
#[derive(Debug, Default)]
pub(crate) struct Scratch(Canvas);

impl Recipe {
    pub(crate) fn new(baker: &Baker) -> Result<Self> {
        let settings = Settings::new(baker)?;
        let paint = Paint::new(&baker.areas, &settings.layout())?;
        let points = baker.keep_near.iter().flat_map(|point| point.to_array().map(f64::to_bits));
        let hash = paint.mix_into(points.fold(settings.hash(), mix));
        Ok(Self { baker: baker.clone(), settings, paint, hash })
    }

    /// A recipe under which each tile follows from the triangles round it alone.
    pub(crate) fn local(baker: &Baker) -> Result<Self> {
        if let Some(point) = baker.keep_near.first() {
            let allowed = "left out of a bake by shares or tiles, because it takes the whole level to know an island";
            return Err(Error::setting("keep_near", point.to_array(), allowed));
        }
        Self::new(baker)
    }

    pub(crate) fn layout(&self) -> Layout {
        self.settings.layout()
    }

    pub(crate) fn threads(&self) -> usize {
        self.baker.threads
    }

    pub(crate) fn source(&self) -> Source {
        Source { layout: self.layout(), settings: Some(self.hash) }
    }

    /// How far round a tile its triangles must be known.
    pub(crate) fn margin_steps(&self) -> i32 {
        self.settings.margin_steps()
    }

    /// A level on the lattice, and the tiles in which it has ground, in order.
    pub(crate) fn survey(&self, level: &Level) -> Result<(Snapped, Vec<TileKey>)> {
        let marked = MarkedTriangles::with_solids_settled(level, self.settings)?;
        let keys = marked.places_with_ground()?.into_iter().map(|place| marked.snapped.key(place)).collect();
        Ok((marked.snapped, keys))
    }

    pub(crate) fn check_tile_count(&self, count: usize) -> Result<()> {
        if count > self.settings.max_tiles() { Err(self.settings.too_many_tiles()) } else { Ok(()) }
    }

    /// Bakes a tile from an [excerpt](Level::excerpt) of the triangles that come within the margin of it.
    pub(crate) fn bake_tile(&self, key: TileKey, excerpt: &Level, Scratch(canvas): &mut Scratch) -> Result<Tile> {
        if excerpt.triangle_count() == 0 {
            return Ok(Tile { key, ..Tile::default() });
        }
        let marked = MarkedTriangles::with_solids_settled(excerpt, self.settings)?;
        let tiles = marked.tiles_at(&[marked.snapped.place(key)])?;
        self.finish(tiles[0].bake(canvas, &mut Report::default(), || Ok(()))?)
    }

    /// Paints a tile's areas.
    pub(crate) fn finish(&self, tile: BakedTile) -> Result<Tile> {
        let layout = self.layout();
        self.paint.on(tile.into_tile(&layout)?, &layout)
    }
}
