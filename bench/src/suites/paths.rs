//! The `paths` suite: from two points to a path's corners, beside polyanya and Detour. Times are means over the pairs.

use anyhow::{Context, Result, ensure};
use waymesh::{Method, NavMesh};

use crate::corpus::Corpus;
use crate::ours;
use crate::peers::tiling::{TILE_CELLS, Tiling};
use crate::peers::{detour, polyanya, recast};
use crate::quality::{self, Lengths, PathQuality};
use crate::race::{Race, Standing, Standings};
use crate::report::{Figure, Report, Row};
use crate::scenes::terrain::Terrain;
use crate::scenes::{Cells, Pair, Scene};

/// A flat mesh of the corpus.
struct FlatCase {
    name: &'static str,
    file: &'static str,
    pairs: &'static str,
    /// Whether to join the file's triangles into larger polygons first.
    merge: bool,
}

pub(super) const IRON_HARVEST: &str = "mesh2d/v3/scene_mp_2p_01.mesh";
const FLAT_CASES: [FlatCase; 4] = [
    FlatCase { name: "iron-harvest", file: IRON_HARVEST, pairs: "iron-harvest", merge: false },
    FlatCase { name: "iron-harvest-merged", file: IRON_HARVEST, pairs: "iron-harvest", merge: true },
    FlatCase { name: "aurora", file: "mesh2d/v2/aurora.mesh", pairs: "aurora", merge: false },
    FlatCase { name: "aurora-merged", file: "mesh2d/v2/aurora-merged.mesh", pairs: "aurora", merge: false },
];
/// Each case's name, and its level in the corpus.
const LEVEL_CASES: [(&str, &str); 3] = [("dungeon", "dungeon"), ("nav_test", "nav-test"), ("undulating", "undulating")];
const TERRAIN_PAIR_COUNT: usize = 1000;
/// A length may differ from the reference by the sum of these, since an import moves vertices onto the lattice.
const ABSOLUTE_TOLERANCE: f64 = 1e-4;
const RELATIVE_TOLERANCE: f64 = 1e-6;

pub(super) const OURS: &str = "waymesh";
const POLYANYA: &str = "polyanya";
const DETOUR_LEVELS: &str = "detour-levels";
const VOXEL_MESH: &str = "voxel-mesh";
const DETOUR_TERRAIN: &str = "detour-terrain";

pub fn run(corpus: Option<&Corpus>, report: &mut Report) -> Result<()> {
    if let Some(corpus) = corpus {
        for case in &FLAT_CASES {
            if report.wants(case.name, POLYANYA) {
                report.add(&flat_row(corpus, case).context(case.name)?)?;
            }
        }
        for (case, level) in LEVEL_CASES {
            if report.wants(case, DETOUR_LEVELS) {
                report.add(&level_row(corpus, case, level).context(case)?)?;
            }
            if report.wants(case, VOXEL_MESH) {
                report.add(&default_mesh_row(case, &corpus.scene(level)?, &corpus.joined_pairs(level)?)?)?;
            }
        }
    }
    let case = "terrain";
    if report.wants(case, DETOUR_TERRAIN) {
        report.add(&terrain_row(case).context(case)?)?;
    }
    if report.wants(case, VOXEL_MESH) {
        let pairs: Vec<_> = Terrain::WHOLE.pairs().take(TERRAIN_PAIR_COUNT).collect();
        report.add(&default_mesh_row(case, &Terrain::WHOLE.scene(), &pairs)?)?;
    }
    Ok(())
}

/// The peer is Waymesh itself, on the mesh that voxels give with their default settings.
fn default_mesh_row<'a>(case: &'a str, scene: &Scene, pairs: &[Pair]) -> Result<Row<'a>> {
    let [default, voxel] = [Method::Hybrid, Method::Voxel]
        .map(|method| ours::bake(&ours::default_baker(scene.agent).with_method(method), &scene.soup));
    let (default, voxel) = (default?, voxel?);
    let mut race = race_with_ours(ours::Search::new(&default).within_reach_of(scene.agent), pairs);
    let mut search = ours::Search::new(&voxel).within_reach_of(scene.agent);
    enter(&mut race, VOXEL_MESH, "", pairs, move |pair| search.plan_length(pair));
    row(case, VOXEL_MESH, &race.run(), None)
}

/// Both sides search the same polygons, and are judged by the reference lengths.
fn flat_row(corpus: &Corpus, case: &FlatCase) -> Result<Row<'static>> {
    let (our_mesh, their_mesh) = flat_meshes(corpus, case)?;
    let reference = corpus.pairs_with_lengths(case.pairs)?;
    check_lengths(&our_mesh, &reference)?;
    let (pairs, shortest): (Vec<Pair>, Lengths) = reference.iter().map(|&(pair, length)| (pair, Some(length))).unzip();
    let mut race = race_with_ours(ours::Search::new(&our_mesh), &pairs);
    enter(&mut race, POLYANYA, "", &pairs, |pair| Ok(their_mesh.plan_length(pair)));
    row(case.name, POLYANYA, &race.run(), Some(shortest))
}

fn flat_meshes(corpus: &Corpus, case: &FlatCase) -> Result<(NavMesh, polyanya::Mesh)> {
    let file = corpus.path(case.file);
    let as_filed = polyanya::Mesh::open(&file)?;
    let (ours, theirs) = if case.merge {
        let merged = as_filed.to_flat().rounded().merged(usize::MAX);
        (ours::import_flat(&merged)?, polyanya::Mesh::from_flat(&merged)?)
    } else {
        (ours::import_file(&file)?, as_filed)
    };
    let (our_count, their_count) = (ours.polygon_count(), theirs.polygon_count());
    ensure!(our_count == their_count, "Waymesh has {our_count} polygons, but polyanya has {their_count}");
    Ok((ours, theirs))
}

pub(super) fn check_lengths(mesh: &NavMesh, reference: &[(Pair, f64)]) -> Result<()> {
    let mut search = ours::Search::new(mesh);
    for (pair, shortest) in reference {
        let length = search.plan_length(pair)?.with_context(|| format!("Waymesh finds no path for {pair:?}"))?;
        let is_right = (length - shortest).abs() <= ABSOLUTE_TOLERANCE + RELATIVE_TOLERANCE * shortest;
        ensure!(is_right, "Waymesh's path for {pair:?} has length {length}, but the shortest has {shortest}");
    }
    Ok(())
}

/// Each side searches its own bake of the level.
fn level_row<'a>(corpus: &Corpus, case: &'a str, level: &str) -> Result<Row<'a>> {
    let (scene, pairs) = (corpus.scene(level)?, corpus.joined_pairs(level)?);
    let our_mesh = ours::bake(&ours::baker(scene.agent, Cells::DEMO), &scene.soup)?;
    let bake = |tiling| recast::bake(&scene, Cells::DEMO, tiling);
    let their_meshes = Tiling::FOR_BAKE.into_iter().map(bake).collect::<Result<Vec<_>>>()?;
    let mut race = race_with_ours(ours::Search::new(&our_mesh).within_reach_of(scene.agent), &pairs);
    for (tiling, mesh) in Tiling::FOR_BAKE.into_iter().zip(&their_meshes) {
        let mut search = detour::Search::new(mesh, scene.agent)?;
        enter(&mut race, DETOUR_LEVELS, tiling.name(), &pairs, move |pair| search.plan_length(pair));
    }
    row(case, DETOUR_LEVELS, &race.run(), None)
}

/// Each side's own bake of the terrain, in tiles of the same size.
pub(super) fn terrain_meshes(scene: &Scene) -> Result<(NavMesh, detour::Mesh)> {
    let baker = ours::baker(scene.agent, Cells::DEMO).with_tile_size(f64::from(TILE_CELLS) * Cells::DEMO.width);
    Ok((ours::bake(&baker, &scene.soup)?, recast::bake(scene, Cells::DEMO, Tiling::Cells64)?))
}

fn terrain_row(case: &str) -> Result<Row<'_>> {
    let (scene, tiling) = (Terrain::WHOLE.scene(), Tiling::Cells64);
    let (our_mesh, their_mesh) = terrain_meshes(&scene)?;
    let mut our_search = ours::Search::new(&our_mesh).within_reach_of(scene.agent);
    let mut their_search = detour::Search::new(&their_mesh, scene.agent)?;
    let pairs = terrain_pairs(&mut our_search, &mut their_search)?;
    let mut race = race_with_ours(our_search, &pairs);
    enter(&mut race, DETOUR_TERRAIN, tiling.name(), &pairs, move |pair| their_search.plan_length(pair));
    row(case, DETOUR_TERRAIN, &race.run(), None)
}

/// The first random pairs that both sides join.
pub(super) fn terrain_pairs(ours: &mut ours::Search, theirs: &mut detour::Search) -> Result<Vec<Pair>> {
    let tries = 2 * TERRAIN_PAIR_COUNT;
    let mut pairs = Vec::new();
    for pair in Terrain::WHOLE.pairs().take(tries) {
        if pairs.len() < TERRAIN_PAIR_COUNT && ours.plan_length(&pair)?.and(theirs.plan_length(&pair)?).is_some() {
            pairs.push(pair);
        }
    }
    ensure!(pairs.len() == TERRAIN_PAIR_COUNT, "only {} of {tries} pairs are joined on both meshes", pairs.len());
    Ok(pairs)
}

pub(super) fn race_with_ours<'a>(mut search: ours::Search<'a>, pairs: &'a [Pair]) -> Race<'a, Lengths> {
    let mut race = Race::new();
    enter(&mut race, OURS, "", pairs, move |pair| search.plan_length(pair));
    race
}

/// Enters a contender whose run is one path for each pair.
pub(super) fn enter<'a>(
    race: &mut Race<'a, Lengths>,
    side: &'static str,
    variant: &'static str,
    pairs: &'a [Pair],
    mut plan_length: impl FnMut(&Pair) -> Result<Option<f64>> + 'a,
) {
    race.enter(side, variant, move || pairs.iter().map(&mut plan_length).collect(), Lengths::clone);
}

/// Without reference lengths, each path is judged by the shorter of the two that were found.
pub(super) fn row<'a>(
    case: &'a str,
    peer: &'a str,
    standings: &Standings<Lengths>,
    shortest: Option<Lengths>,
) -> Result<Row<'a>> {
    let (ours, theirs) = (standings.of(OURS)?, standings.of(peer)?);
    let shortest = shortest.unwrap_or_else(|| quality::shorter(&ours.median.outcome, &theirs.median.outcome));
    ensure!(!shortest.is_empty(), "there are no pairs to search");
    Ok(Row { case, peer, unit: "us", ours: figure(ours, &shortest), theirs: figure(theirs, &shortest) })
}

fn figure(standing: &Standing<Lengths>, shortest: &Lengths) -> Figure {
    let microseconds_a_path = 1e3 * standing.median.milliseconds() / shortest.len() as f64;
    Figure {
        value: microseconds_a_path,
        result: standing.describe(PathQuality::new(&standing.median.outcome, shortest)),
    }
}
