//! The whole bake in one call: the stages in order for each tile, and then the tiles into a mesh.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::voxel::{BakedTile, Canvas, MarkedTriangles, Settings, TileTriangles};
use super::{Baker, Partition, Progress, Report, Stage, WarningKind, diagnosis};
use crate::error::{Error, ErrorKind, Result};
use crate::level::Level;
use crate::mesh::{Mesh, PolygonRef, subset};
use crate::{parallel, query};

pub(crate) fn bake(
    baker: &Baker,
    level: &Level,
    observer: &(dyn Fn(Progress) -> ControlFlow<()> + Sync),
) -> Result<(Mesh, Report)> {
    let settings = Settings::new(baker)?;
    parallel::with_threads(baker.threads, || {
        let mut report = Report::default();
        let radius = baker.agent.radius();
        if let Some(cell) = baker.cell.filter(|&cell| cell > radius && radius > 0.0) {
            let message = format!(
                "the cell of {cell} is wider than the radius of {radius}, so doorways may close; try a quarter of the radius"
            );
            report.warn(WarningKind::CoarseCell, message);
        }
        let marked = report.time(Stage::Triangles, || MarkedTriangles::with_settings(level, settings))?;
        let jobs = report.time(Stage::Triangles, || marked.tiles())?;

        let monitor =
            Monitor { observer, total: jobs.len(), done: AtomicUsize::new(0), cancelled: AtomicBool::new(false) };
        let mut tiles = Vec::with_capacity(jobs.len());
        for result in parallel::map_with(&jobs, Canvas::default, |canvas, job| bake_tile(job, canvas, &monitor)) {
            let (tile, times) = result?;
            tiles.push(tile);
            report.absorb(times);
        }

        let mut warnings = Report::default();
        let mesh = report.time(Stage::Assembly, || assemble(baker, tiles, &mut warnings))?;
        if mesh.polygon_count() == 0 {
            return Err(diagnosis::nothing_walkable(level, baker, &jobs));
        }
        report.absorb(warnings);
        diagnosis::warn_if_little_is_walkable(&mesh, level, baker, &jobs, &mut report);
        report.stage_times().for_each(|(stage, time)| log::debug!("{stage}: {time:.1?}"));
        Ok((mesh, report))
    })
}

fn bake_tile(triangles: &TileTriangles<'_>, canvas: &mut Canvas, monitor: &Monitor<'_>) -> Result<(BakedTile, Report)> {
    let mut times = Report::default();
    monitor.tell(0)?;
    let heightfield = times.time(Stage::Heightfield, || triangles.rasterize_on(canvas));
    let filtered = times.time(Stage::Filters, || heightfield.filter());
    monitor.tell(0)?;
    let open = times.time(Stage::OpenSpans, || filtered.open_spans());
    let eroded = times.time(Stage::Erosion, || open.erode());
    let regions = if eroded.settings().partition == Partition::Watershed {
        let distances = times.time(Stage::DistanceField, || eroded.distance_field());
        times.time(Stage::Regions, || distances.regions())
    } else {
        times.time(Stage::Regions, || eroded.regions())
    };
    monitor.tell(0)?;
    let contours = times.time(Stage::Contours, || regions.contours());
    let polygons = times.time(Stage::Polygons, || contours.polygons())?;
    let tile = times.time(Stage::Detail, || polygons.detail());
    monitor.tell(1)?;
    Ok((tile, times))
}

/// Passes progress to the observer, and its wish to stop to every thread.
struct Monitor<'a> {
    observer: &'a (dyn Fn(Progress) -> ControlFlow<()> + Sync),
    total: usize,
    done: AtomicUsize,
    cancelled: AtomicBool,
}

impl Monitor<'_> {
    fn tell(&self, newly_done: usize) -> Result<()> {
        let done = self.done.fetch_add(newly_done, Ordering::Relaxed) + newly_done;
        if self.cancelled.load(Ordering::Relaxed) || (self.observer)(Progress { done, total: self.total }).is_break() {
            self.cancelled.store(true, Ordering::Relaxed);
            return Err(Error::new(ErrorKind::Cancelled, "the bake was cancelled"));
        }
        Ok(())
    }
}

/// Joins tiles into a mesh, and drops the islands that the baker does not want.
pub(crate) fn assemble(baker: &Baker, tiles: Vec<BakedTile>, report: &mut Report) -> Result<Mesh> {
    let layout = Settings::new(baker)?.layout();
    let mesh = Mesh::new(layout, tiles.into_iter().map(|tile| tile.into_tile(&layout)).collect::<Result<_>>()?)?;
    if baker.keep_near.is_empty() {
        return Ok(mesh);
    }
    let mut is_wanted = vec![false; mesh.island_count()];
    for &point in &baker.keep_near {
        let Some(spot) = query::nearest(&mesh, mesh.to_working(point), f64::INFINITY) else { continue };
        is_wanted[mesh.island_of(spot.polygon) as usize] = true;
        let ground = mesh.to_level(spot.point);
        if ground.distance(point) > baker.agent.height() + baker.agent.radius() {
            let message = format!("there is no ground near {point}, so the island at {ground:.2} is kept instead");
            report.warn(WarningKind::FarFromGround, message);
        }
    }
    let kept = mesh.tiles().map(|(tile, linked)| {
        subset(&linked.tile, |index| is_wanted[mesh.island_of(PolygonRef { tile, polygon: index as u32 }) as usize])
    });
    Mesh::new(layout, kept.collect())
}
