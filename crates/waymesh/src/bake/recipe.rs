//! A baker whose settings are checked, as code that works tile by tile sees it. This is all that such code knows of
//! how the ground is found.

use super::method::{Scratch, Settings};
use super::scope::Closed;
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

impl Recipe {
    pub(crate) fn new(baker: &Baker) -> Result<Self> {
        let settings = Settings::new(baker)?;
        let paint = Paint::new(&baker.areas, &settings.scope().layout)?;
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
        self.settings.scope().layout
    }

    pub(crate) fn threads(&self) -> usize {
        self.baker.threads
    }

    pub(crate) fn source(&self) -> Source {
        Source { layout: self.layout(), settings: Some(self.hash) }
    }

    /// How far round a tile its triangles must be known.
    pub(crate) fn margin_steps(&self) -> i32 {
        self.settings.scope().margin_steps
    }

    /// A level on the lattice, and the tiles in which it has ground, in order.
    pub(crate) fn survey(&self, level: &Level) -> Result<(Snapped, Vec<TileKey>)> {
        let survey = self.settings.survey(level, Closed::Settled)?;
        let keys = survey.places_with_ground()?.into_iter().map(|place| survey.snapped().key(place)).collect();
        Ok((survey.into_snapped(), keys))
    }

    pub(crate) fn check_tile_count(&self, count: usize) -> Result<()> {
        self.settings.scope().check_tile_count(count)
    }

    /// Bakes a tile from an [excerpt](Level::excerpt) of the triangles that come within the margin of it.
    pub(crate) fn bake_tile(&self, key: TileKey, excerpt: &Level, scratch: &mut Scratch) -> Result<Tile> {
        if excerpt.triangle_count() == 0 {
            return Ok(Tile { key, ..Tile::default() });
        }
        let survey = self.settings.survey(excerpt, Closed::Settled)?;
        let jobs = survey.jobs_at(&[survey.snapped().place(key)])?;
        self.finish(jobs[0].bake(scratch, &mut Report::default(), || Ok(()))?)
    }

    /// Paints a tile's areas.
    pub(crate) fn finish(&self, tile: Tile) -> Result<Tile> {
        self.paint.on(tile, &self.layout())
    }
}
