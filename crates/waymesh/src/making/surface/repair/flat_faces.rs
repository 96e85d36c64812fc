//! Removes faces that have no area, or next to none.
//!
//! A thin face has a vertex that lies almost on its longest side. The face across that side is split at the vertex and
//! takes the thin one's place. Any thin face that this makes is shorter than the one that went, so the work ends.

use super::measures::{is_between, is_degenerate, is_thin, longest_side, normal};
use super::patchwork::{Patchwork, halves};
use crate::making::surface::edges::{Face, sides};

/// How many tries a call makes for each thin face that it starts with. Two fans of them, back to back, could otherwise
/// pass each vertex through every face.
const TRIES_PER_FACE: usize = 16;

/// Drops the faces without area, and returns them. They leave cracks without width, which are T-junctions.
pub(super) fn drop_degenerate(patchwork: &mut Patchwork) -> Vec<Face> {
    let faces: Vec<u32> =
        patchwork.faces().filter(|&face| is_degenerate(patchwork.points(patchwork.face(face)))).collect();
    let dropped = faces.iter().map(|&face| patchwork.face(face)).collect();
    faces.iter().for_each(|&face| patchwork.remove(face));
    dropped
}

/// Removes the faces that are no higher than this, wherever it opens no crack and folds nothing. Returns how many.
pub(super) fn remove_thin(patchwork: &mut Patchwork, height: f64) -> usize {
    let mut waiting: Vec<u32> = patchwork.faces().filter(|&face| cap(patchwork, face, height).is_some()).collect();
    // The longest goes first, since it is the one that lies between the shorter ones and a sound face.
    waiting.sort_by_cached_key(|&face| longest_side(patchwork.points(patchwork.face(face))).to_bits());
    let mut removed = 0;
    for _ in 0..TRIES_PER_FACE * waiting.len() {
        let Some(face) = waiting.pop() else { break };
        let Some([from, to, middle]) = cap(patchwork, face, height) else { continue };
        // An ear whose tip stayed with another face would leave a T-junction, and mending that could bring the ear back.
        if patchwork.face_count([from, to]) == 1 || patchwork.valence(middle) == 1 {
            patchwork.remove(face);
            waiting.extend(patchwork.only_face([from, to]));
            removed += 1;
        } else if let Some(across) = patchwork.other_face([from, to], face)
            && let Some([one, other]) = split_across(patchwork, patchwork.along(across, [from, to]), middle, height)
        {
            patchwork.replace(face, one);
            patchwork.replace(across, other);
            waiting.extend([face, across]);
            removed += 1;
        }
    }
    removed
}

/// If a face is thin and obtuse, the ends of its longest side and then the vertex between them.
fn cap(patchwork: &Patchwork, face: u32, height: f64) -> Option<Face> {
    let corners = Some(patchwork.face(face)).filter(|&corners| is_thin(patchwork.points(corners), height))?;
    sides(corners).into_iter().map(|side| patchwork.along(face, side)).find(|&corners| {
        let [from, to, middle] = patchwork.points(corners);
        is_between([from, to], middle)
    })
}

/// The halves of the face across a thin one's longest side, if they are better than the two faces that they replace.
fn split_across(patchwork: &Patchwork, across: Face, middle: u32, height: f64) -> Option<[Face; 2]> {
    let ([from, to, tip], whole) = (across, patchwork.points(across));
    let is_better = |half: Face| {
        let half = patchwork.points(half);
        // Which way a thin face looks is mostly noise.
        let is_upright = is_thin(whole, height) || normal(half).dot(normal(whole)) > 0.0;
        let is_gain = !is_thin(half, height) || longest_side(half) < patchwork.length([from, to]);
        is_upright && is_gain && !is_degenerate(half)
    };
    let halves = halves(across, middle);
    (patchwork.face_count([middle, tip]) == 0 && halves.into_iter().all(is_better)).then_some(halves)
}
