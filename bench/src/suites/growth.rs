//! How each method's time and memory grow with the triangles of a scan, and with the storeys of a tower.

use anyhow::Result;
use waymesh::Method;

use super::bake::target;
use crate::race::Race;
use crate::report::{Figure, Report, Row};
use crate::scenes::{Scene, growing};
use crate::{memory, ours};

const PEER: &str = "size-target";
/// How many times more ten times the input may take.
const TARGET_FACTOR: f64 = 12.0;

/// Each kind of level, with its two sizes.
const SIZES: [(&str, [u32; 2]); 2] = [("scan", [100, 316]), ("storeys", [40, 400])];

pub fn run(report: &mut Report) -> Result<()> {
    for ((kind, sizes), method) in
        SIZES.into_iter().flat_map(|kind| [Method::Hybrid, Method::Voxel, Method::Exact].map(|method| (kind, method)))
    {
        let case = &format!("ten times the {kind}, {}", method.name());
        if !report.wants(case, PEER) {
            continue;
        }
        let (scenes, mut race) = (sizes.map(|size| growing::named(kind, size)), Race::new());
        for (side, Scene { soup, agent }) in ["less", "more"].into_iter().zip(&scenes) {
            let baker = ours::default_baker(*agent).with_method(method);
            race.enter(side, "", move || ours::bake(&baker, soup), |_| ());
        }
        let standings = race.run();
        let times = [standings.of("less")?.median.milliseconds(), standings.of("more")?.median.milliseconds()];
        report.add(&row(case, times, "ms"))?;
        if memory::IS_MEASURABLE {
            let [less, more] = sizes.map(|size| memory::growing_megabytes(kind, size, method));
            report.add(&row(&format!("{case}, memory"), [less?, more?], "MB"))?;
        }
    }
    Ok(())
}

fn row<'a>(case: &'a str, [less, more]: [f64; 2], unit: &str) -> Row<'a> {
    let ours = Figure { value: more / less, result: format!("{more:.1} {unit} against {less:.1} {unit}") };
    Row { case, peer: PEER, unit: "times", ours, theirs: target(TARGET_FACTOR) }
}
