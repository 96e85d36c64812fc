//! Asking for geodesics: in one call, or with memory that the caller keeps from one query to the next.

use std::cell::RefCell;
use std::fmt;

use super::front::{Finish, Memory, search};
use super::path::{Geodesic, GeodesicStatus};
use super::sheet::Sheet;
use super::trace::Tracer;
use crate::base::error::{Error, Result};
use crate::base::geom::{Point, remove_collinear};
use crate::making::surface::{Surface, SurfacePoint};

/// A bend by no more than this fraction of the distance between a path's ends is rounding.
const STRAIGHT_FRACTION: f64 = 1e-10;

/// A surface that is ready to be asked for exactly shortest paths. It has no up direction, and may be closed.
///
/// It is a copy, which no later change of the surface or mesh affects. Any number of threads can share one.
#[derive(Clone)]
pub struct Geodesics {
    sheet: Sheet,
    /// How far the vertices may have been moved by rounding them to a lattice.
    resolution: f64,
    max_distance: f64,
}

impl Geodesics {
    /// Prepares a surface, in time that grows in step with its size.
    ///
    /// Paths cross only the edges that two faces share by their vertices' numbers, so [weld](Surface::weld_equal) a soup
    /// first. They do not pass a vertex where two sheets merely touch.
    ///
    /// # Errors
    /// [`NotManifold`](crate::ErrorKind::NotManifold), naming the first edge that has more than two faces, or two that
    /// are wound against each other.
    pub fn new(surface: &Surface) -> Result<Self> {
        surface.check_edges()?;
        Ok(Self::on_lattice(surface, 0.0))
    }

    /// For a surface whose vertices were rounded to steps of this length. Bends of no more than that are left out.
    pub(crate) fn on_lattice(surface: &Surface, resolution: f64) -> Self {
        let sheet = Sheet::new(surface);
        // Built now, so that no query allocates.
        sheet.surface.tree();
        Self { sheet, resolution, max_distance: f64::INFINITY }
    }

    /// Sets how far an end may be from the surface. By default there is no limit.
    ///
    /// # Errors
    /// If the distance is negative or not a number.
    pub fn with_max_distance(self, max_distance: f64) -> Result<Self> {
        if !(0.0..=f64::INFINITY).contains(&max_distance) {
            return Err(Error::setting("max_distance", max_distance, "a length of 0 or more"));
        }
        Ok(Self { max_distance, ..self })
    }

    /// The shortest path over the surface between two points. Each snaps to the nearest point of any face.
    ///
    /// That there is no path is an answer, not an error: see [`Geodesic::status`].
    ///
    /// # Errors
    /// If a coordinate is not finite, or is beyond 10<sup>60</sup>.
    pub fn path(&self, from: impl Into<Point>, to: impl Into<Point>) -> Result<Geodesic> {
        thread_local!(static SEARCH: RefCell<GeodesicSearch> = RefCell::default());
        let (from, to, mut path) = (from.into(), to.into(), Geodesic::new());
        SEARCH.with_borrow_mut(|search| search.find(self, from, to, &mut path))?;
        Ok(path)
    }

    fn snap(&self, point: Point) -> Result<Option<SurfacePoint>> {
        Ok(self.sheet.surface.nearest(point)?.filter(|near| near.distance <= self.max_distance))
    }
}

impl fmt::Debug for Geodesics {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Geodesics").field("faces", &self.sheet.surface.faces().len()).finish_non_exhaustive()
    }
}

/// The memory of a search for geodesics. Keep one for each thread and write into the same [`Geodesic`], and once both
/// have grown to fit, a query allocates nothing. It serves any surface.
#[derive(Debug, Default)]
pub struct GeodesicSearch {
    memory: Memory,
    tracer: Tracer,
    /// The points since the path last turned at the boundary.
    leg: Vec<Point>,
}

impl GeodesicSearch {
    /// A search that has no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Writes the shortest path between two points into `path`, as [`Geodesics::path`] describes.
    ///
    /// # Errors
    /// As for [`Geodesics::path`]. The path is then left as it was.
    pub fn find(
        &mut self,
        geodesics: &Geodesics,
        from: impl Into<Point>,
        to: impl Into<Point>,
        path: &mut Geodesic,
    ) -> Result<()> {
        match geodesics.snap(from.into())?.zip(geodesics.snap(to.into())?) {
            None => path.reset(GeodesicStatus::OffSurface),
            Some((start, goal)) => match search(&geodesics.sheet, [start, goal], &mut self.memory) {
                None => path.reset(GeodesicStatus::Unreachable),
                Some(finish) => self.write(geodesics, [start.point, goal.point], finish, path),
            },
        }
        Ok(())
    }

    /// Each leg is straightened by itself, so that no corner of the boundary is cut.
    fn write(&mut self, geodesics: &Geodesics, [start, goal]: [Point; 2], finish: Finish, path: &mut Geodesic) {
        let rounding =
            STRAIGHT_FRACTION * start.distance(goal) + 4.0 * f64::EPSILON * start.length().max(goal.length());
        path.reset(GeodesicStatus::Complete);
        path.extend(goal, rounding);
        self.leg.clear();
        self.leg.push(goal);
        let mut add = |point: Point, ends_leg: bool| {
            self.leg.push(point);
            if ends_leg {
                if geodesics.resolution > rounding {
                    remove_collinear(&mut self.leg, geodesics.resolution, std::iter::empty());
                }
                self.leg.drain(..).skip(1).for_each(|point| path.extend(point, rounding));
                self.leg.push(point);
            }
        };
        add(finish.point, false);
        self.tracer.trace(&geodesics.sheet, &self.memory.labels, finish.run, &mut add);
        add(start, true);
        path.finish();
    }
}
