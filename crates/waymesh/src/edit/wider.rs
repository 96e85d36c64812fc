//! Which tiles of a wider agent's mesh have to be eroded, at first and after its parent has changed.

use super::erode::{Eroder, reach_of};
use crate::error::{Error, Result};
use crate::geom::Arcs;
use crate::mesh::{Layout, Mesh, TileChange, TileKey};
use crate::parallel;

/// The layout of a mesh that keeps this far from the walls.
pub(crate) fn wider_layout(parent: &Layout, radius: f64) -> Result<Layout> {
    if !(parent.radius..=1e30).contains(&radius) {
        let allowed =
            format_args!("finite, and at least the mesh's own {}; bake again for a smaller agent", parent.radius);
        return Err(Error::setting("radius", radius, allowed));
    }
    Ok(Layout { radius, agent: parent.agent.map(|agent| agent.with_radius(radius)), ..*parent })
}

/// The base tiles that a wider mesh must take to match its parent. It has the tiles of `wider` now, which match `seen`.
pub(crate) fn wider_tiles(parent: &Mesh, seen: Option<&Mesh>, wider: &Mesh) -> Result<Vec<TileChange>> {
    let radius_steps = (wider.layout.radius - parent.layout.radius) / parent.layout.frame.step();
    let all = || parent.tiles().chain(wider.tiles()).map(|(_, linked)| linked.key);
    let mut keys: Vec<_> = match seen {
        None => all().collect(),
        Some(seen) => {
            // A wall's strip ends where the next wall says, and that may be one tile farther away.
            let rings = (1.5 * reach_of(radius_steps, Arcs::FINE) / f64::from(parent.layout.tile_side.max(1)))
                .ceil()
                .min(1e9) as i64
                + 1;
            let changed = changed_keys(parent, seen);
            if (2 * rings + 1).saturating_pow(2).saturating_mul(changed.len() as i64) > parent.tile_count() as i64 {
                let is_near =
                    |a: &TileKey, b: &TileKey| a.east.abs_diff(b.east).max(a.north.abs_diff(b.north)) <= rings as u64;
                all().filter(|key| changed.iter().any(|other| is_near(key, other))).collect()
            } else {
                let offsets = || (-rings..=rings).flat_map(|east| (-rings..=rings).map(move |north| (east, north)));
                changed.iter().flat_map(|key| offsets().map(|(east, north)| key.moved(east, north))).collect()
            }
        }
    };
    keys.sort_unstable();
    keys.dedup();
    let erode = |eroder: &mut Eroder<'_>, &key: &TileKey| {
        let eroded = |slot| if radius_steps == 0.0 { Ok(parent.flat_tile(slot)) } else { eroder.erode(slot) };
        Ok((key, parent.slot_of(key).map(eroded).transpose()?))
    };
    parallel::map_with(&keys, || Eroder::new(parent, radius_steps, Arcs::FINE), erode).into_iter().collect()
}

fn changed_keys(one: &Mesh, other: &Mesh) -> Vec<TileKey> {
    let gone = other.tiles().map(|(_, linked)| linked).filter(|linked| one.slot_of(linked.key).is_none());
    one.tiles_unlike(other).chain(gone).map(|linked| linked.key).collect()
}
