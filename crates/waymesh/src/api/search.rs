//! Asking for paths: in one call, in a batch, or with memory that the caller keeps from one query or frame to the next.

use std::cell::RefCell;

use super::unloaded::Doubt;
use super::{NavMesh, Place};
use crate::error::Result;
use crate::geom::Point;
use crate::path::{End, Path, PathFinder, PathOptions, PathStatus, Searchable};
use crate::{parallel, query};

/// The memory of a search. Keep one for each thread and write into the same [`Path`], and once both have grown to
/// fit, a query allocates nothing. It serves any mesh.
#[derive(Debug, Default)]
pub struct Search {
    pub(super) finder: PathFinder,
    /// The mesh of the search that was begun, and whether its ends are on it.
    pending: Option<(NavMesh, bool)>,
    doubt: Doubt,
    /// For [`Self::find_nearest`]: each goal with its straight distance, and the path to the latest.
    goals: Vec<(f64, usize, End)>,
    candidate: Path,
}

impl Search {
    /// A search that has no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Writes a path between two places into `path`, as [`NavMesh::path`] describes.
    ///
    /// # Errors
    /// As for [`NavMesh::path`], or if an option is out of range. The path is then left as it was.
    pub fn find(
        &mut self,
        mesh: &NavMesh,
        from: impl Into<Place>,
        to: impl Into<Place>,
        options: &PathOptions,
        path: &mut Path,
    ) -> Result<()> {
        let (from, to) = (from.into(), to.into());
        let ends = mesh.ends(from, to, options)?;
        match ends {
            Some(ends) => {
                self.run(mesh.searchable(), ends, options);
                self.finder.finish(mesh.searchable(), path);
            }
            None => path.reset(PathStatus::OffMesh),
        }
        mesh.doubt([from, to], ends, options).judge(mesh, path);
        Ok(())
    }

    /// Writes the path to whichever goal has the cheapest, and returns that goal's place in the list. Goals that are
    /// off the mesh or cannot be reached are passed over, and if all are, the path says so and the answer is `None`.
    ///
    /// # Errors
    /// As for [`Self::find`], for any of the goals.
    pub fn find_nearest(
        &mut self,
        mesh: &NavMesh,
        from: impl Into<Place>,
        goals: &[impl Into<Place> + Copy],
        options: &PathOptions,
        path: &mut Path,
    ) -> Result<Option<usize>> {
        let (from, mut is_in_doubt) = (from.into(), false);
        let start = mesh.end("start", from, options)?;
        let least_cost = mesh.rules(&options.filter).least_cost();
        self.goals.clear();
        for (number, &goal) in goals.iter().enumerate() {
            let ends = start.zip(mesh.end("goal", goal.into(), options)?).map(Into::into);
            let doubt = mesh.doubt([from, goal.into()], ends, options);
            is_in_doubt = is_in_doubt || doubt.explains_failure(mesh);
            if let Some([start, goal]) = ends.filter(|_| !doubt.lacks_an_end) {
                let distance = |point: Point| Point { z: 0.0, ..point - start.spot.point }.length() * mesh.resolution();
                let least = if options.range > 0.0 {
                    distance(goal.spot.point).min(distance(goal.given) - options.range)
                } else {
                    distance(goal.spot.point)
                };
                self.goals.push((least, number, goal));
            }
        }
        path.reset(if is_in_doubt {
            PathStatus::Unloaded
        } else if self.goals.is_empty() && !goals.is_empty() {
            PathStatus::OffMesh
        } else {
            PathStatus::Unreachable
        });
        self.goals.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let (mut nearest, options) = (None, options.clone().with_partial(false));
        for rank in 0..self.goals.len() {
            let (least, number, goal) = self.goals[rank];
            // No path costs less than the straight line at the lowest rate, so the rest need no search.
            let Some(start) = start.filter(|_| nearest.is_none() || least * least_cost < path.cost()) else { break };
            self.run(mesh.searchable(), [start, goal], &options);
            self.finder.finish(mesh.searchable(), &mut self.candidate);
            if self.candidate.is_complete() && (nearest.is_none() || self.candidate.cost() < path.cost()) {
                path.copy_from(&self.candidate);
                nearest = Some(number);
            } else if rank == 0 && self.candidate.status() == path.status() {
                // It tells how far the ends moved.
                path.copy_from(&self.candidate);
            }
        }
        Ok(nearest)
    }

    /// Starts a search that [`Self::advance`] carries on, so that it can be spread over frames. Any other use of this
    /// `Search` ends it. It keeps the mesh as it is now.
    ///
    /// # Errors
    /// As for [`Self::find`].
    pub fn begin(
        &mut self,
        mesh: &NavMesh,
        from: impl Into<Place>,
        to: impl Into<Place>,
        options: &PathOptions,
    ) -> Result<()> {
        self.pending = None;
        let (from, to) = (from.into(), to.into());
        let ends = mesh.ends(from, to, options)?;
        self.doubt = mesh.doubt([from, to], ends, options);
        ends.into_iter().for_each(|ends| self.finder.begin(mesh.searchable(), ends, options));
        self.pending = Some((mesh.clone(), ends.is_some()));
        Ok(())
    }

    /// Carries on the search that was begun, for about `budget` steps. A step costs about a tenth of a microsecond, in
    /// any search and in draping. Work that takes longer counts as several steps.
    ///
    /// Returns `true` if no search is under way any more. The call that ends one writes the same path that
    /// [`Self::find`] would have, and no other call touches it.
    pub fn advance(&mut self, budget: usize, path: &mut Path) -> bool {
        match &self.pending {
            Some((mesh, true)) if !self.finder.advance(mesh.searchable(), budget) => return false,
            Some((mesh, true)) => self.finder.finish(mesh.searchable(), path),
            Some((_, false)) => path.reset(PathStatus::OffMesh),
            None => {}
        }
        self.pending.take().into_iter().for_each(|(mesh, _)| self.doubt.judge(&mesh, path));
        true
    }

    pub(super) fn run(&mut self, searchable: Searchable<'_>, ends: [End; 2], options: &PathOptions) {
        self.pending = None;
        self.finder.begin(searchable, ends, options);
        self.finder.advance(searchable, usize::MAX);
    }

    /// Lends out this thread's own search.
    pub(super) fn with_shared<R>(work: impl FnOnce(&mut Self) -> R) -> R {
        thread_local!(static SEARCH: RefCell<Search> = RefCell::default());
        SEARCH.with_borrow_mut(work)
    }
}

impl NavMesh {
    /// The shortest path between two places, measured from above, or with links the cheapest. Each end snaps to the nearest surface.
    ///
    /// That there is no path is an answer, not an error: see [`Path::status`].
    ///
    /// # Errors
    /// If a coordinate is not a finite number, or a location is from another mesh.
    pub fn path(&self, from: impl Into<Place>, to: impl Into<Place>) -> Result<Path> {
        self.path_with(from, to, &PathOptions::default())
    }

    /// Like [`Self::path`], with options.
    ///
    /// # Errors
    /// As for [`Self::path`], or if an option is out of range.
    pub fn path_with(&self, from: impl Into<Place>, to: impl Into<Place>, options: &PathOptions) -> Result<Path> {
        let (from, to, mut path) = (from.into(), to.into(), Path::new());
        Search::with_shared(|search| search.find(self, from, to, options, &mut path))?;
        Ok(path)
    }

    /// A path for each start and goal, in the same order, found on all of rayon's threads.
    ///
    /// # Errors
    /// The first that [`Self::path_with`] has for any pair.
    pub fn paths(&self, pairs: &[[impl Into<Place> + Copy + Sync; 2]], options: &PathOptions) -> Result<Vec<Path>> {
        parallel::map(pairs, |&[from, to]| self.path_with(from, to, options)).into_iter().collect()
    }

    /// Whether a walk joins two places, which takes no search and heeds no link or filter. It is `false` on an empty mesh.
    ///
    /// # Errors
    /// As for [`Self::path`].
    pub fn same_island(&self, one: impl Into<Place>, other: impl Into<Place>) -> Result<bool> {
        let ends = self.ends(one.into(), other.into(), &PathOptions::default())?;
        Ok(ends
            .map(|ends| ends.map(|end| self.mesh.island_of(end.spot.polygon)))
            .is_some_and(|[one, other]| one == other))
    }

    pub(super) fn ends(&self, from: Place, to: Place, options: &PathOptions) -> Result<Option<[End; 2]>> {
        Ok(self.end("start", from, options)?.zip(self.end("goal", to, options)?).map(Into::into))
    }

    pub(super) fn end(&self, role: &str, place: Place, options: &PathOptions) -> Result<Option<End>> {
        options.validate()?;
        let given = self.mesh.to_working(place.point);
        let spot = match options.filter.ignores_ground() {
            true => self.locate(role, place, options.max_distance)?,
            false => self.locate_on(&options.filter, role, place, options.max_distance)?,
        };
        Ok(spot.map(|spot| End {
            given,
            spot: if options.own_heights { query::slide(&self.mesh, &options.filter, spot, given) } else { spot },
        }))
    }
}
