//! Every start with every goal. One flood answers for a whole row or column, so it stands in for the searches wherever
//! it is as exact, and there are enough of them to pay for it.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use numpy::PyArrayMethods;
use pyo3::prelude::*;
use waymesh::{EditKind, Field, FieldOptions, Location, Point};

use super::NavMesh;
use crate::filter::Filter;
use crate::geometry::{Array, Pairs, Points, reserved, shaped};
use crate::settings::Keywords;
use crate::waiting;

/// A flood takes about as long as so many searches: with no path index, and with one.
const SEARCHES_PER_FLOOD: [usize; 2] = [100, 300];

/// How far a flood goes on before a start that it had not come to is looked up again.
const FLOOD_STEPS: usize = 1000;

#[pymethods]
impl NavMesh {
    /// The length of the path from each of N starts to each of M goals, as an array of N by M. Lengths are seen from
    /// above, and are `inf` where the goal is not reached.
    #[pyo3(signature = (starts, goals, **options))]
    fn distance_matrix<'py>(
        &self,
        py: Python<'py>,
        starts: Points,
        goals: Points,
        options: Option<&Keywords>,
    ) -> PyResult<Array<'py>> {
        self.matrix(py, [starts, goals], options, waymesh::Path::plan_length, true)
    }

    /// Like `distance_matrix`, but what the paths cost.
    ///
    /// With unequal costs or with links, each pair takes a search. `exact=False` lets one flood answer for a whole row or
    /// column there too. That is far quicker for many points, and its costs may be a few percent too high.
    #[pyo3(signature = (starts, goals, *, exact = true, **options))]
    fn cost_matrix<'py>(
        &self,
        py: Python<'py>,
        starts: Points,
        goals: Points,
        exact: bool,
        options: Option<&Keywords>,
    ) -> PyResult<Array<'py>> {
        self.matrix(py, [starts, goals], options, waymesh::Path::cost, exact)
    }
}

impl NavMesh {
    fn matrix<'py>(
        &self,
        py: Python<'py>,
        [starts, goals]: [Points; 2],
        options: Option<&Keywords>,
        measure: fn(&waymesh::Path) -> f64,
        is_exact: bool,
    ) -> PyResult<Array<'py>> {
        let (starts, goals) = (self.space.admit("starts", starts.list)?, self.space.admit("goals", goals.list)?);
        let shape = [starts.len(), goals.len()];
        self.path_options(options)?;
        let floods = Floods::of(self.snapshot(), options, is_exact)?.filter(|floods| floods.pay_for(shape));
        let Some(floods) = floods else {
            return shaped(py, self.measure(py, &Pairs::crossed(starts, goals), options, measure)?, &shape);
        };
        let (mut costs, by_rows) = (reserved(shape[0], shape[1])?, shape[0] < shape[1]);
        let fill = move |is_stopped: &AtomicBool| {
            let [sources, targets] = if by_rows { [starts, goals] } else { [goals, starts] };
            costs.resize(shape[0] * shape[1], f64::INFINITY);
            floods.fill(&mut costs, [&sources, &targets], by_rows, is_stopped).map(|()| costs)
        };
        let costs = waiting::apart_until_stopped(py, fill, || Ok(()))?;
        if by_rows { shaped(py, costs, &shape) } else { shaped(py, costs, &[shape[1], shape[0]])?.transpose() }
    }
}

struct Floods {
    mesh: Arc<waymesh::NavMesh>,
    filter: waymesh::Filter,
    max_distance: f64,
    /// Without any, a way costs the same in both directions, and none leaves its island.
    has_links: bool,
}

impl Floods {
    /// `None` where they would not give the answers of the searches.
    fn of(mesh: Arc<waymesh::NavMesh>, options: Option<&Keywords>, is_exact: bool) -> PyResult<Option<Self>> {
        let (mut filter, mut max_distance) = (None::<Py<Filter>>, f64::INFINITY);
        for (name, value) in options.into_iter().flatten().filter(|(_, value)| !value.is_none()) {
            match name.extract::<String>()?.as_str() {
                "filter" => filter = Some(value.extract()?),
                "max_distance" => max_distance = value.extract()?,
                "draping" => {}
                _ => return Ok(None),
            }
        }
        let (filter, has_links) = (filter.as_ref().map(Py::get), mesh.edits().any(|(_, kind)| kind == EditKind::Link));
        let is_suited =
            mesh.unloaded_tiles().len() == 0 && (!is_exact || !has_links && filter.is_none_or(Filter::is_even));
        Ok(is_suited.then(|| Self { mesh, filter: Filter::or_default(filter), max_distance, has_links }))
    }

    fn pay_for(&self, [rows, columns]: [usize; 2]) -> bool {
        rows.max(columns) >= SEARCHES_PER_FLOOD[usize::from(self.mesh.index_size().is_some())]
    }

    /// Writes a line for each source, on as many threads as the library uses. Where there is no way, it writes nothing.
    fn fill(
        &self,
        costs: &mut [f64],
        [sources, targets]: [&[Point]; 2],
        are_starts: bool,
        is_stopped: &AtomicBool,
    ) -> waymesh::Result<()> {
        let (sources, targets) = (self.snapped(sources, is_stopped)?, self.snapped(targets, is_stopped)?);
        let lines = Mutex::new(costs.chunks_mut(targets.len().max(1)).zip(&sources));
        let next_line = || lines.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = || {
            for (line, source) in until(is_stopped, std::iter::from_fn(next_line)) {
                let Some(source) = *source else { continue };
                let cells = line.iter_mut().zip(&targets).filter_map(|(cost, target)| Some((cost, (*target)?)));
                match are_starts && self.has_links {
                    true => self.flood_from(source, until(is_stopped, cells))?,
                    false => self.flood_to(source, until(is_stopped, cells))?,
                }
            }
            Ok(())
        };
        // Threads of its own, since those of rayon's pool are gone in a forked process.
        thread::scope(|scope| {
            let count = thread_count().min(sources.len());
            let helpers: Vec<_> = (1..count).flat_map(|_| thread::Builder::new().spawn_scoped(scope, work)).collect();
            work()?;
            helpers
                .into_iter()
                .try_for_each(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }

    /// As the ends of a path snap.
    fn snapped(&self, points: &[Point], is_stopped: &AtomicBool) -> waymesh::Result<Vec<Option<Location>>> {
        until(is_stopped, points.iter())
            .map(|&point| self.mesh.nearest_with(point, self.max_distance, &self.filter))
            .collect()
    }

    /// The flood goes only as far as the farthest start, so points that are near each other cost little on a large mesh.
    fn flood_to<'a>(
        &self,
        goal: Location,
        starts: impl Iterator<Item = (&'a mut f64, Location)>,
    ) -> waymesh::Result<()> {
        let mut field = Field::begin(&self.mesh, [goal], &FieldOptions::default().with_filter(self.filter.clone()))?;
        for (cost, start) in starts {
            if self.has_links || self.mesh.same_island(start, goal)? {
                let mut flow = field.at(start)?;
                while flow.is_none() && !field.is_complete() {
                    field.advance(FLOOD_STEPS);
                    flow = field.at(start)?;
                }
                *cost = flow.map_or(f64::INFINITY, |flow| flow.cost);
            }
        }
        Ok(())
    }

    fn flood_from<'a>(
        &self,
        start: Location,
        mut goals: impl Iterator<Item = (&'a mut f64, Location)>,
    ) -> waymesh::Result<()> {
        let reach = self.mesh.reach_with(start, f64::INFINITY, &self.filter)?;
        goals.try_for_each(|(cost, goal)| reach.distance_to(goal).map(|own| *cost = own.unwrap_or(f64::INFINITY)))
    }
}

/// As rayon counts them. To ask it would start its pool unknown to the library, which then could not tell a fork from its parent.
fn thread_count() -> usize {
    let chosen = std::env::var("RAYON_NUM_THREADS").ok().and_then(|count| count.parse().ok());
    chosen.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZero::get)
}

fn until<T>(is_stopped: &AtomicBool, items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    items.take_while(|_| !is_stopped.load(Ordering::Relaxed))
}
