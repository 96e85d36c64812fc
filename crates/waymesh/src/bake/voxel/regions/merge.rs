//! Merges strips into regions, longest shared border first, but never two that clash in plan. Drops small islands.

use std::cmp::Reverse;

use super::NO_REGION;
use super::strips::{Strip, Strips};
use crate::bake::voxel::OpenSpans;
use crate::bake::voxel::grid::{OFFSETS, SOUTH, WEST};
use crate::geom::{DisjointSets, PlanPoint};

/// How the strips of a tile lie to each other.
struct Contacts {
    /// Pairs of linked strips, the longest border first.
    borders: Vec<[u32; 2]>,
    /// For each strip, those that share a cell with it or lie beside it with no link.
    clashes: Vec<Vec<u32>>,
    /// Strips whose ground goes on in another tile.
    at_frontier: Vec<bool>,
}

/// Returns the region of each strip, and how many regions there are.
pub(super) fn regions_of_strips(open: &OpenSpans, strips: &Strips, merge_below: f64) -> (Vec<u32>, usize) {
    let contacts = Contacts::find(open, strips);
    let strips = &strips.strips;
    let is_kept = on_large_islands(&contacts, strips, open.grid.settings.min_island_cells);
    let cells = strips.iter().map(|strip| strip.cells).collect();
    let mut merger = Merger { sets: DisjointSets::new(strips.len()), clashes: contacts.clashes, cells };
    let same_area = |[a, b]: &&[u32; 2]| strips[*a as usize].area == strips[*b as usize].area;
    for &[a, b] in contacts.borders.iter().filter(same_area) {
        if strips[a as usize].group.is_some() && strips[a as usize].group == strips[b as usize].group {
            merger.merge(a, b, f64::INFINITY);
        }
    }
    contacts.borders.iter().filter(same_area).for_each(|&[a, b]| merger.merge(a, b, merge_below));

    let (mut regions, mut count) = (vec![NO_REGION; strips.len()], 0);
    for strip in (0..strips.len()).filter(|&strip| is_kept[strip]) {
        let first = merger.sets.find(strip as u32) as usize;
        regions[strip] = if first == strip { count } else { regions[first] };
        count += u32::from(first == strip);
    }
    (regions, count as usize)
}

fn on_large_islands(contacts: &Contacts, strips: &[Strip], least_cells: f64) -> Vec<bool> {
    let mut islands = DisjointSets::new(strips.len());
    contacts.borders.iter().for_each(|&[a, b]| _ = islands.join(a, b));
    let (islands, count) = islands.into_labels();
    let mut cells = vec![0.0; count];
    for ((strip, &island), &at_frontier) in strips.iter().zip(&islands).zip(&contacts.at_frontier) {
        cells[island as usize] += if at_frontier { f64::INFINITY } else { strip.cells.into() };
    }
    islands.iter().map(|&island| cells[island as usize] >= least_cells).collect()
}

/// Each set of strips has its clashes and its size at the place of its name.
struct Merger {
    sets: DisjointSets,
    clashes: Vec<Vec<u32>>,
    cells: Vec<u32>,
}

impl Merger {
    fn merge(&mut self, a: u32, b: u32, only_below_cells: f64) {
        let mut pair = [a, b].map(|strip| self.sets.find(strip) as usize);
        pair.sort_by_key(|&set| self.clashes[set].len());
        let [fewer, more] = pair;
        if fewer == more
            || f64::from(self.cells[fewer].min(self.cells[more])) >= only_below_cells
            || self.clashes[fewer].iter().any(|&strip| self.sets.find(strip) as usize == more)
        {
            return;
        }
        let mut clashes = std::mem::take(&mut self.clashes[more]);
        clashes.append(&mut self.clashes[fewer]);
        let merged = self.sets.join(a, b) as usize;
        (self.clashes[merged], self.cells[merged]) = (clashes, self.cells[fewer] + self.cells[more]);
    }
}

impl Contacts {
    /// Where two strips meet or overlap, one of them has a western or southern border, so only those are looked at.
    fn find(open: &OpenSpans, strips: &Strips) -> Self {
        let count = strips.strips.len();
        let mut contacts =
            Self { borders: Vec::new(), clashes: vec![Vec::new(); count], at_frontier: vec![false; count] };
        let mut borders = Vec::new();
        for &(cell, span) in &strips.borderland {
            let Some(strip) = strips.strip_of(span) else { continue };
            for side in [WEST, SOUTH] {
                let link = open.link_of(span, side);
                let neighbor = strips.strip_of(link);
                if neighbor != Some(strip) {
                    borders.extend(neighbor.map(|neighbor| [strip.min(neighbor), strip.max(neighbor)]));
                    contacts.clash(open, strips, strip, cell + OFFSETS[side], link);
                }
            }
            contacts.clash(open, strips, strip, cell, span);
        }
        for (cell, side) in open.grid.own_border() {
            let spans = open.range(open.grid.column(cell)).filter(|&span| open.is_frontier(cell, span, side));
            spans
                .filter_map(|span| strips.strip_of(span as u32))
                .for_each(|strip| contacts.at_frontier[strip as usize] = true);
        }
        borders.sort_unstable();
        let mut lengths: Vec<_> = borders.chunk_by(|a, b| a == b).map(|same| (Reverse(same.len()), same[0])).collect();
        lengths.sort_unstable();
        contacts.borders = lengths.into_iter().map(|(_, pair)| pair).collect();
        contacts
    }

    /// Notes that a strip clashes with all in a cell but one span.
    fn clash(&mut self, open: &OpenSpans, strips: &Strips, strip: u32, cell: PlanPoint, except: u32) {
        let spans = open.range(open.grid.column(cell)).filter(|&span| span != except as usize);
        for other in spans.filter_map(|span| strips.strip_of(span as u32)) {
            // A repeat does no harm, and most come in quick succession.
            if !self.clashes[strip as usize].iter().rev().take(8).any(|&known| known == other) {
                self.clashes[strip as usize].push(other);
                self.clashes[other as usize].push(strip);
            }
        }
    }
}
