//! Long use in the `edits` suite: seeded random edits of every kind must leave a valid mesh and a steady heap.

use anyhow::{Context, Result};
use fastrand::Rng;
use waymesh::{Area, Edit, Link, NavMesh, Point, SampleRegion, Volume};

use super::bake::target;
use crate::corpus::Corpus;
use crate::report::{Figure, Report, Row};
use crate::scenes::terrain::Terrain;
use crate::scenes::{Cells, Scene};
use crate::{memory, ours};

/// The heap is measured after each round, and its mean is taken over each stage.
const STAGES: usize = 10;
const ROUNDS_PER_STAGE: usize = 100;
const EDITS_PER_ROUND: usize = 100;
/// The most things on the mesh at once.
const SLOT_COUNT: usize = 96;
/// What is on the mesh is random, so even the mean of a steady heap wanders a little.
const GROWTH_ALLOWANCE: f64 = 1.02;

const GROWTH_TARGET: &str = "growth-target";

pub fn run(corpus: Option<&Corpus>, report: &mut Report) -> Result<()> {
    if let Some(corpus) = corpus {
        measure(report, "dungeon-churn", || corpus.scene("dungeon")).context("dungeon")?;
    }
    measure(report, "terrain-churn", || Ok(Terrain::HUNDREDTH.scene())).context("terrain")
}

fn measure(report: &mut Report, case: &str, load: impl Fn() -> Result<Scene>) -> Result<()> {
    if !report.wants(case, GROWTH_TARGET) || memory::heap_bytes().is_none() {
        return Ok(());
    }
    let Scene { soup, agent } = load()?;
    let before = memory::heap_bytes().unwrap_or(0) as f64;
    let mut churn = Churn::new(ours::bake(&ours::baker(agent, Cells::DEMO), &soup)?)?;
    let heaps = (0..STAGES).map(|_| churn.stage()).collect::<Result<Vec<_>>>()?;
    // The first stage fills the mesh.
    let [early, late] = [heaps[1], heaps[STAGES - 1]].map(|bytes| (bytes - before) / 1e3);
    let ours = Figure { value: late / early, result: format!("valid; {early:.0} kB, then {late:.0} kB") };
    report.add(&Row { case, peer: GROWTH_TARGET, unit: "times", ours, theirs: target(GROWTH_ALLOWANCE) })
}

struct Churn {
    mesh: NavMesh,
    places: Vec<Point>,
    random: Rng,
    /// The name in each slot. None is used twice, so whatever a name leaves behind adds up.
    names: [u64; SLOT_COUNT],
}

impl Churn {
    fn new(mesh: NavMesh) -> Result<Self> {
        let places = mesh.sampler(SampleRegion::default(), 0)?.take(1000).map(|place| place.point()).collect();
        Ok(Self { mesh, places, random: Rng::with_seed(1), names: std::array::from_fn(|slot| slot as u64) })
    }

    /// Returns the mean of the bytes in use. A snapshot lives through each round, and a path is found after it.
    fn stage(&mut self) -> Result<f64> {
        let mut total = 0;
        for _ in 0..ROUNDS_PER_STAGE {
            let snapshot = self.mesh.clone();
            for _ in 0..EDITS_PER_ROUND {
                let edit = self.next_edit()?;
                self.mesh.edit(edit)?;
            }
            let [from, to] = [self.place(), self.place()];
            self.mesh.path(from, to)?;
            self.mesh.validate()?;
            snapshot.validate()?;
            drop(snapshot);
            total += memory::heap_bytes().unwrap_or(0);
        }
        Ok(total as f64 / ROUNDS_PER_STAGE as f64)
    }

    /// Half of the slots are for obstacles, a quarter for areas and a quarter for links.
    fn next_edit(&mut self) -> Result<Edit> {
        let slot = self.random.usize(..SLOT_COUNT);
        let name = self.names[slot];
        Ok(match (self.mesh.has(name), slot % 4, self.random.u8(..3)) {
            (false, 0, _) => Edit::link(name, Link::new(self.ground()?, self.ground()?)),
            (false, 1, id) => Edit::area(name, Area::new(self.volume()).with_id(id)),
            (false, ..) => Edit::obstacle(name, self.volume()),
            (true, _, 0) => {
                self.names[slot] += SLOT_COUNT as u64;
                Edit::remove(name)
            }
            (true, 0, _) => Edit::enable(name, self.random.bool()),
            (true, 1, 1) => Edit::flags(name, self.random.u16(..)),
            (true, ..) => Edit::shift(name, [self.random.f64() - 0.5, 0.0, self.random.f64() - 0.5]),
        })
    }

    fn place(&mut self) -> Point {
        self.places[self.random.usize(..self.places.len())]
    }

    fn ground(&mut self) -> Result<Point> {
        let place = self.place();
        Ok(self.mesh.nearest(place)?.context("no ground is left")?.point())
    }

    fn volume(&mut self) -> Volume {
        let (middle, half) = (self.place(), Point::from([(); 3].map(|()| 0.2 + 1.5 * self.random.f64())));
        match self.random.bool() {
            true => Volume::cuboid(middle - half, middle + half).turned(360.0 * self.random.f64()),
            false => Volume::cylinder(middle - Point::Y * half.y, half.x, 2.0 * half.y),
        }
    }
}
