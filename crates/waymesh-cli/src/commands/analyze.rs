//! `waymesh analyze`: clearance, regions, chokes, cover, waypoints and jumps, each as JSON and as a picture.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use clap::Args;
use serde::Serialize;
use serde_json::{Value, json};
use waymesh::analysis::{Analysis, Cell, Choke, Cover, CoverKind, Jump, JumpKind, JumpOptions, RegionBorder};
use waymesh::{Picture, Point};

use crate::console::Console;
use crate::failure::Outcome;
use crate::flags::{LevelFlags, ViewFlags};
use crate::output_folder::FolderFlags;

/// By default, a large level has no more cells than this.
const MOST_CELLS: f64 = 250_000.0;

#[derive(Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    folder: FolderFlags,
    /// The side of a cell of the clearance grid [default: an 8th of the height, or more on a large level]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    spacing: Option<f64>,
    /// The widest choke [default: the height and twice the radius]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    max_width: Option<f64>,
    /// The widest gap that the agent jumps [default: its height]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    jump_distance: Option<f64>,
    /// How high it jumps [default: 60% of its height]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    jump_rise: Option<f64>,
    /// How deep it drops [default: twice its height]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    jump_drop: Option<f64>,
    /// How far apart the jumps along an edge are [default: its height]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    jump_spacing: Option<f64>,
    #[command(flatten)]
    view: ViewFlags,
    #[command(flatten)]
    source: LevelFlags,
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Outcome {
    let Arguments { folder, view, source, .. } = arguments;
    let (level, baker) = source.open()?;
    let analysis = Analysis::new(&level, &baker).map_err(|error| source.blame(error))?;
    let (mesh, agent) = (analysis.mesh(), analysis.mesh().agent().unwrap_or_default());
    if mesh.polygon_count() == 0 {
        // A plain bake says why.
        baker.bake(&level).map_err(|error| source.blame(error))?;
    }
    let spacing = arguments.spacing.unwrap_or((agent.height() / 8.0).max((mesh.area() / MOST_CELLS).sqrt()));
    let (standing, regions) = (analysis.standing(spacing)?, analysis.region_borders()?);
    let chokes = analysis.chokes(arguments.max_width.unwrap_or(agent.height() + 2.0 * agent.radius()))?;
    let (cover, graph, jumps) = (analysis.cover(), analysis.waypoints()?, analysis.jumps(&arguments.jump_options())?);

    let (mut folder, mut counts) = (folder.create(&source.file)?, BTreeMap::new());
    let base = || view.apply(Picture::of_mesh(mesh).with_level(&level));
    let mut write = |name: &'static str, count: usize, value: Value, picture: Picture| {
        counts.insert(name, count);
        folder.json(name, &value).and_then(|()| folder.picture(name, &picture.with_title(format!("{name}: {count}"))))
    };
    let cells = json!({"spacing": spacing, "cells": list(&standing.cells, cell)});
    write("cells", standing.cells.len(), cells, base().with_standing(&standing))?;
    write("borders", regions.len(), list(&regions, border), base().with_borders(&regions))?;
    write("chokes", chokes.len(), list(&chokes, choke), base().with_chokes(&chokes))?;
    write("cover", cover.len(), list(&cover, stretch), base().with_cover(&cover))?;
    let waypoints = json!({"points": points(graph.points()), "edges": graph.edges()});
    write("waypoints", graph.points().len(), waypoints, base().with_waypoints(&graph))?;
    write("jumps", jumps.len(), list(&jumps, link), base().with_jumps(&jumps))?;
    console.answer(&Answer { counts, files: folder.files })
}

impl Arguments {
    fn jump_options(&self) -> JumpOptions {
        let options = self.jump_distance.into_iter().fold(JumpOptions::default(), JumpOptions::with_distance);
        let options = self.jump_rise.into_iter().fold(options, JumpOptions::with_rise);
        let options = self.jump_drop.into_iter().fold(options, JumpOptions::with_drop);
        self.jump_spacing.into_iter().fold(options, JumpOptions::with_spacing)
    }
}

fn list<T>(items: &[T], value: impl Fn(&T) -> Value) -> Value {
    items.iter().map(value).collect()
}

fn points(points: &[Point]) -> Value {
    list(points, |point| json!(point.to_array()))
}

fn cell(&Cell { index, position, clearance, headroom, area, island, .. }: &Cell) -> Value {
    json!({"index": index, "at": position.to_array(), "clearance": clearance, "headroom": headroom, "area": area, "island": island})
}

fn border(border: &RegionBorder) -> Value {
    json!({"region": border.region, "area": border.area, "points": points(&border.points)})
}

fn choke(choke: &Choke) -> Value {
    json!({"ends": points(&choke.ends), "width": choke.width})
}

fn stretch(cover: &Cover) -> Value {
    let kind = if cover.kind == CoverKind::Low { "low" } else { "high" };
    json!({"ends": points(&cover.ends), "facing": cover.facing.to_array(), "kind": kind})
}

/// As a step for `waymesh edit`.
fn link(jump: &Jump) -> Value {
    let is_drop = jump.kind == JumpKind::Drop;
    let (from, to, kind) = (jump.from.to_array(), jump.to.to_array(), 1 + u8::from(is_drop));
    json!({"link": {"from": from, "to": to, "arc": jump.arc, "one_way": is_drop, "kind": kind}})
}

#[derive(Serialize)]
struct Answer {
    #[serde(flatten)]
    counts: BTreeMap<&'static str, usize>,
    files: Vec<String>,
}

impl Display for Answer {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.counts.iter().try_for_each(|(name, count)| writeln!(out, "{name:10}{count:8}"))?;
        write!(out, "Wrote {}", self.files.join(", "))
    }
}
