//! A warm search or step allocates nothing, and edits leak nothing.
//!
//! This is a program of its own because it replaces the allocator.
#![allow(unsafe_code, reason = "an allocator can only be replaced through an unsafe trait")]

#[expect(dead_code, reason = "the other program uses the rest")]
mod support;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use fastrand::Rng;
use support::{baker, between, pile};
use waymesh::crowd::{AgentSettings, Avoidance, Crowd, State};
use waymesh::grid::{self, Grid};
use waymesh::surface::{Geodesic, GeodesicSearch};
use waymesh::{Algorithm, Area, Edit, Filter, Link, NavMesh, Path, PathOptions, Point, SampleRegion, Search, Volume};

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
    /// What this thread has allocated, less what it has freed.
    static LIVE_BYTES: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes on to the system's allocator unchanged. Growing goes through `alloc` by default.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        LIVE_BYTES.set(LIVE_BYTES.get() + layout.size() as isize);
        // SAFETY: the caller has made the same promises.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE_BYTES.set(LIVE_BYTES.get() - layout.size() as isize);
        // SAFETY: the pointer came from `alloc` above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_warm_search_allocates_nothing() {
    let mut random = Rng::with_seed(5);
    let mesh = baker().with_tile_size(5.0).bake(&pile(&mut random, 40.0, 25)).unwrap();
    let indexed = mesh.clone().with_index();
    let options = PathOptions::default().with_partial(true);
    let (mut linked, on_mesh) = (mesh.clone(), |x| mesh.nearest([x, 0.0, x]).unwrap().unwrap().point());
    linked.edit(Edit::link("lift", Link::new(on_mesh(5.0), on_mesh(30.0)).with_cost(3.0))).unwrap();
    let (priced, larger) =
        (Filter::new().with_cost(1, 0.5), baker().with_tile_size(2.0).bake(&pile(&mut random, 40.0, 25)).unwrap());
    let (prepared, mut unrepaired) = (larger.clone().with_index_for(&priced).unwrap(), linked.clone().with_index());
    unrepaired.set_index_budget(0);
    unrepaired.edit(Edit::obstacle("crate", Volume::cylinder(on_mesh(20.0), 1.0, 2.0))).unwrap();
    let filtered = |filter| options.clone().with_filter(filter);
    let ways = [
        (&mesh, options.clone()),
        (&indexed, options.clone().with_range(0.5)),
        (&mesh, options.clone().with_algorithm(Algorithm::AStar)),
        (&linked, filtered(Filter::new().avoiding_area(1))),
        (&linked, filtered(priced.clone())),
        (&linked, filtered(priced.clone()).with_algorithm(Algorithm::AStar)),
        (&larger, filtered(priced.clone())),
        (&prepared, filtered(priced)),
        (&unrepaired, options.clone()),
    ];
    let mut point = || [between(&mut random, -2.0..42.0), 0.0, between(&mut random, -2.0..42.0)];
    let pairs: Vec<_> = (0..300).map(|_| (point(), point())).collect();
    let (mut search, mut path) = (Search::new(), Path::new());
    let mut round = || {
        let (before, mut corners) = (ALLOCATIONS.get(), 0);
        for (&(from, to), (mesh, options)) in pairs.iter().zip(ways.iter().cycle()) {
            search.find_nearest(mesh, from, &[to, to], options, &mut path).unwrap();
            search.begin(mesh, from, to, options).unwrap();
            while !search.advance(10, &mut path) {}
            search.find(mesh, from, to, options, &mut path).unwrap();
            corners += path.corners().len();
        }
        assert!(corners > 3 * pairs.len(), "the paths are too simple to prove anything");
        ALLOCATIONS.get() - before
    };
    assert!(round() > 0);
    assert_eq!(round(), 0);
}

#[test]
fn a_warm_search_for_geodesics_allocates_nothing() {
    let mut random = Rng::with_seed(5);
    let mesh = baker().with_tile_size(5.0).bake(&pile(&mut random, 40.0, 25)).unwrap();
    let geodesics = mesh.geodesics().unwrap();
    let pairs: Vec<_> = (0..100)
        .map(|_| [(); 2].map(|()| [between(&mut random, 0.0..40.0), 0.0, between(&mut random, 0.0..40.0)]))
        .collect();
    let (mut search, mut path) = (GeodesicSearch::new(), Geodesic::new());
    let mut round = || {
        let (before, mut points) = (ALLOCATIONS.get(), 0);
        for &[from, to] in &pairs {
            search.find(&geodesics, from, to, &mut path).unwrap();
            points += path.points().len();
        }
        assert!(points > 2 * pairs.len(), "the paths are too simple to prove anything");
        ALLOCATIONS.get() - before
    };
    assert!(round() > 0);
    assert_eq!(round(), 0);
}

#[test]
fn a_warm_grid_search_allocates_nothing() {
    let mut random = Rng::with_seed(5);
    let values: Vec<_> = (0..60 * 60).map(|_| random.u8(..6)).collect();
    let grid = Grid::from_values(60, 60, &values, 0).unwrap();
    let pairs: Vec<_> = (0..100).map(|_| [(); 2].map(|()| [random.i32(0..60), random.i32(0..60)])).collect();
    for algorithm in [grid::Algorithm::JumpPoint, grid::Algorithm::AStar, grid::Algorithm::BreadthFirst] {
        let options = grid::Options::default().with_algorithm(algorithm);
        let (mut search, mut path) = (grid::Search::new(), grid::Path::new());
        let mut round = || {
            let before = ALLOCATIONS.get();
            pairs.iter().for_each(|&[from, to]| search.find(&grid, from, to, &options, &mut path).unwrap());
            ALLOCATIONS.get() - before
        };
        assert!(round() > 0);
        assert_eq!(round(), 0);
    }
}

#[test]
fn sliding_allocates_nothing_and_nor_do_warm_rays_and_walls() {
    let mut random = Rng::with_seed(5);
    let mesh = baker().with_tile_size(5.0).bake(&pile(&mut random, 40.0, 25)).unwrap();
    let mut point = || Point::new(between(&mut random, -2.0..42.0), 0.0, between(&mut random, -2.0..42.0));
    let pairs: Vec<_> = (0..300).map(|_| (mesh.nearest(point()).unwrap().unwrap(), point())).collect();
    let count = |ask: &dyn Fn(_, _) -> bool| {
        let before = ALLOCATIONS.get();
        assert!(pairs.iter().all(|&(from, to)| ask(from, to)));
        ALLOCATIONS.get() - before
    };
    assert_eq!(count(&|from, to| mesh.slide(from, to).is_ok()), 0);
    let ray_and_wall = |from, to| mesh.ray(from, to).is_ok() && mesh.nearest_wall(to, f64::INFINITY).is_ok();
    count(&ray_and_wall);
    assert_eq!(count(&ray_and_wall), 0);
}

/// Adds, changes and removes an obstacle, an area and a link many times over, under names that start at `name`.
fn churn(mesh: &mut NavMesh, name: u64) {
    let mut random = Rng::with_seed(5);
    for first in (name..).step_by(3).take(40) {
        let [obstacle, area, link] = [first, first + 1, first + 2];
        let mut point = || Point::new(between(&mut random, 0.0..20.0), 0.0, between(&mut random, 0.0..20.0));
        let [from, to] = [point(), point()].map(|point| mesh.nearest(point).unwrap().unwrap().point());
        let edits = [
            Edit::link(link, Link::new(from, to)),
            Edit::obstacle(obstacle, Volume::cylinder(point(), 1.0, 2.0)),
            Edit::area(area, Area::new(Volume::cylinder(point(), 2.0, 2.0)).with_id(2)),
            Edit::shift(obstacle, point() * 0.1),
            Edit::flags(area, first as u16),
        ];
        edits.into_iter().for_each(|edit| mesh.edit(edit).unwrap());
        let snapshot = mesh.clone();
        snapshot.path(from, to).unwrap();
        mesh.edit(Edit::enable(link, false)).unwrap();
        [area, obstacle, link].into_iter().for_each(|name| mesh.edit(Edit::remove(name)).unwrap());
    }
}

#[test]
fn edits_leave_no_memory_behind() {
    let mut mesh = baker().with_tile_size(5.0).with_threads(1).bake(&pile(&mut Rng::with_seed(5), 20.0, 10)).unwrap();
    // The room that tiles keep for patches rises and falls. Loading them again gives it back, so that a word can be seen.
    let mut live_after = |rounds: std::ops::Range<u64>| {
        let live_after_round = |round| {
            churn(&mut mesh, 1000 * round);
            LIVE_BYTES.get()
        };
        let most = rounds.map(live_after_round).max().unwrap();
        mesh.validate().unwrap();
        let tiles: Vec<_> = mesh.loaded_tiles().filter_map(|key| mesh.tile_bytes(key)).collect();
        mesh.unload_tiles(Vec::from_iter(mesh.loaded_tiles())).unwrap();
        mesh.load_tiles(tiles).unwrap();
        [most, LIVE_BYTES.get()]
    };
    let [early, late] = [0..10, 10..40].map(&mut live_after);
    // That is 1,200 of each kind of edit, so a word left by any of them would show.
    assert!(late[0] < early[0] + early[0] / 10 && late[1] - early[1] < 2000, "{early:?} bytes, then {late:?}");
}

/// Agents of every kind that have crossed a pile, and have just been given their paths across it again. They are too thin to
/// need ways round each other.
fn walking_crowd() -> (NavMesh, Crowd) {
    let mesh = baker().with_cell(0.2).with_tile_size(10.0).bake(&pile(&mut Rng::with_seed(5), 60.0, 25)).unwrap();
    let usual = AgentSettings::default().with_radius(0.12).with_speed(3.0);
    let kinds = [
        usual.clone(),
        usual.clone().with_avoidance(Avoidance::Repulsion),
        usual.clone().with_filter(Filter::new().avoiding_area(1)),
    ];
    let (mut crowd, wide) = (Crowd::new(&mesh), usual.with_radius(0.6));
    let mut places = mesh.sampler(SampleRegion::default(), 1).unwrap().map(|place| place.point());
    let trip = |settings: &AgentSettings| {
        let [from, to] = [(); 2].map(|()| places.next().unwrap());
        (crowd.add(from, settings.clone()).unwrap(), from, to)
    };
    let trips = Vec::from_iter(kinds.iter().cycle().take(600).chain([&wide]).map(trip));
    for is_warm in [false, true] {
        for &(agent, from, to) in &trips {
            crowd.teleport(agent, from).unwrap();
            crowd.set_destination(agent, to).unwrap();
        }
        while crowd.agents().any(|agent| agent.state() == State::Pending) {
            crowd.step(&mesh, 0.05).unwrap();
        }
        if !is_warm {
            walk_on(&mesh, &mut crowd);
        }
    }
    (mesh, crowd)
}

/// Agents are pushed off their paths, plan again and arrive within these steps.
fn walk_on(mesh: &NavMesh, crowd: &mut Crowd) {
    let mut event_count = 0;
    for _ in 0..300 {
        crowd.step(mesh, 0.05).unwrap();
        event_count += crowd.events().len();
    }
    assert!(event_count > 100, "too little happens to prove anything");
}

#[test]
fn a_warm_step_with_no_new_destinations_allocates_nothing() {
    let (mesh, mut crowd) = walking_crowd();
    crowd.set_parallel(false);
    let before = ALLOCATIONS.get();
    walk_on(&mesh, &mut crowd);
    assert_eq!(ALLOCATIONS.get() - before, 0);
}

/// From outside the pool, rayon's own queue takes a new block of memory every few dozen steps.
#[cfg(feature = "threads")]
#[test]
fn nor_does_one_within_a_pool_of_threads() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let (mesh, mut crowd) = pool.install(walking_crowd);
    let count = || pool.broadcast(|_| ALLOCATIONS.get()).into_iter().sum::<usize>();
    let before = count();
    pool.install(|| walk_on(&mesh, &mut crowd));
    assert_eq!(count() - before, 0);
}
