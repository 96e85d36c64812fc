//! The `files` suite: reading a level beside baking it, and real Detour on the tile sets that Waymesh writes.

use anyhow::{Context, Result, ensure};
use waymesh::{Edit, Level, Link, NavMesh, Part, SampleRegion};

use super::bake::target;
use crate::corpus::Corpus;
use crate::peers::detour;
use crate::race::Race;
use crate::report::{Figure, Report, Row};
use crate::scenes::terrain::Terrain;
use crate::scenes::{Cells, Pair, Scene};
use crate::{memory, ours};

/// How many times more ten times the file may take.
const SIZE_TARGET_FACTOR: f64 = 12.0;

const PAIR_COUNT: usize = 300;

const BAKE: &str = "own-bake";
const SIZE: &str = "size-target";
const EXPORT: &str = "detour-export";

pub fn run(corpus: Option<&Corpus>, report: &mut Report) -> Result<()> {
    reading(report)?;
    if report.wants("links", EXPORT) {
        let (mesh, scene) = linked_decks()?;
        routes(report, "links", &mesh, &scene)?;
    }
    for (corpus, name) in
        corpus.iter().flat_map(|corpus| ["dungeon", "nav-test", "undulating", "zdm2"].map(|name| (corpus, name)))
    {
        for (case, is_exact) in [(name.to_owned(), false), (format!("{name}, exact"), true)] {
            if report.wants(&case, EXPORT) {
                let scene = corpus.scene(name)?;
                let baker =
                    if is_exact { ours::exact_baker(scene.agent) } else { ours::baker(scene.agent, Cells::FINE) };
                routes(report, &case, &ours::bake(&baker, &scene.soup)?, &scene).context(case)?;
            }
        }
    }
    Ok(())
}

/// With six decimals, as exporters write.
fn obj(scene: &Scene) -> String {
    let vertices = scene.soup.vertices.iter().map(|[x, y, z]| format!("v {x:.6} {y:.6} {z:.6}\n"));
    vertices.chain(scene.soup.triangles.iter().map(|[a, b, c]| format!("f {} {} {}\n", a + 1, b + 1, c + 1))).collect()
}

fn reading(report: &mut Report) -> Result<()> {
    let rows = [
        ("terrain, OBJ", BAKE),
        ("terrain, .wm", BAKE),
        ("ten times the OBJ, time", SIZE),
        ("ten times the OBJ, memory", SIZE),
    ];
    if !rows.iter().any(|(case, peer)| report.wants(case, peer)) {
        return Ok(());
    }
    let scene = Terrain::WHOLE.scene();
    let baker = ours::baker(scene.agent, Cells::DEMO);
    let (texts, file) = ([obj(&scene), obj(&Terrain::TENTH.scene())], ours::bake(&baker, &scene.soup)?.to_bytes());
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let mut race = Race::new();
    for (side, text) in ["whole", "tenth"].into_iter().zip(&texts) {
        race.enter(side, "", || Ok(one_thread.install(|| Level::from_bytes(text.as_bytes()))?), Level::triangle_count);
    }
    race.enter("open", "", || Ok(one_thread.install(|| NavMesh::from_bytes(&file))?), NavMesh::polygon_count);
    race.enter("bake", "", || ours::bake(&baker, &scene.soup), NavMesh::polygon_count);
    let standings = race.run();
    let figure = |side: &str, things: &str| {
        standings
            .of(side)
            .map(|it| Figure { value: it.median.milliseconds(), result: format!("{} {things}", it.median.outcome) })
    };
    let factor = |[whole, tenth]: [f64; 2], unit: &str| Figure {
        value: whole / tenth,
        result: format!("{whole:.0} against {tenth:.0} {unit}"),
    };
    let mut figures = vec![
        ("ms", figure("whole", "triangles")?, figure("bake", "polygons")?),
        ("ms", figure("open", "polygons")?, figure("bake", "polygons")?),
        ("times", factor([figure("whole", "")?.value, figure("tenth", "")?.value], "ms"), target(SIZE_TARGET_FACTOR)),
    ];
    if memory::IS_MEASURABLE {
        let peaks = [memory::reading_megabytes(&texts[0])?, memory::reading_megabytes(&texts[1])?];
        figures.push(("times", factor(peaks, "MB"), target(SIZE_TARGET_FACTOR)));
    }
    for ((case, peer), (unit, ours, theirs)) in rows.into_iter().zip(figures) {
        if report.wants(case, peer) {
            report.add(&Row { case, peer, unit, ours, theirs })?;
        }
    }
    Ok(())
}

/// Three decks in a row: a link that runs both ways within a tile, and one that runs one way into the next.
fn linked_decks() -> Result<(NavMesh, Scene)> {
    let (mut level, scene) = (Level::new(), Terrain::HUNDREDTH.scene());
    [0.0, 7.0, 15.0].iter().try_for_each(|&x| level.add(Part::cuboid([x, -1.0, 1.0], [x + 6.0, 0.0, 7.0])))?;
    let mut mesh = ours::baker(scene.agent, Cells::FINE).with_tile_size(14.0).bake(&level)?;
    let link = |x: f64| Link::new([x, 0.0, 4.0], [x + 5.0, 0.0, 4.0]);
    mesh.edit_all([Edit::link(0, link(4.0)), Edit::link(1, link(11.5).with_one_way(true))])?;
    Ok((mesh, scene))
}

/// Detour must join just the pairs that Waymesh joins, and no path of its may be shorter than the shortest.
fn routes(report: &mut Report, case: &str, mesh: &NavMesh, scene: &Scene) -> Result<()> {
    let loaded = detour::Mesh::from_tile_set(&mesh.to_detour()?)?;
    let (mut ours, mut theirs) = (ours::Search::new(mesh), detour::Search::new(&loaded, scene.agent)?);
    let points: Vec<_> =
        mesh.sampler(SampleRegion::default(), 1)?.take(2 * PAIR_COUNT).map(|at| at.point().to_array()).collect();
    let (mut sums, mut joined) = ([0.0; 2], 0);
    for pair in points.chunks(2).map(|ends| Pair { from: ends[0], to: ends[1] }) {
        let lengths = [ours.plan_length(&pair)?, theirs.plan_length(&pair)?];
        ensure!(lengths[0].is_some() == lengths[1].is_some(), "for {pair:?}, ours and Detour's are {lengths:?}");
        if let [Some(shortest), Some(length)] = lengths {
            ensure!(length > shortest - 0.01, "for {pair:?}, Detour's {length} is under the shortest, {shortest}");
            (sums, joined) = ([sums[0] + shortest, sums[1] + length], joined + 1);
        }
    }
    let [ours, theirs] = sums
        .map(|sum| Figure { value: sum / f64::from(joined), result: format!("{joined} of {PAIR_COUNT} pairs joined") });
    report.add(&Row { case, peer: EXPORT, unit: "long", ours, theirs })
}
