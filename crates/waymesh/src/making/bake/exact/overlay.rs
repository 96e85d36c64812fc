//! Lays the outlines of some floors, on any storeys, into one arrangement, and reads the ground from it.
//!
//! Each face of the arrangement holds a short stack of *stands*: the floors that the agent fits on there, from the top
//! down. Stands in neighbouring faces are joined if they are on one floor, or within the climb of each other.

use std::ops::Range;

use super::Settings;
use super::faces::snapped;
use super::floors::{BRIDGE_CLEARANCE_STEPS, COPLANAR_STEPS, Floor, Kind};
use super::ground::{Beyond, Edge, Facet, Facets};
use super::settings::CRACK_STEPS;
use crate::base::geom::{Arrangement, DisjointSets, Piece, PlanPoint, Point, Span, Stroke};
use crate::base::sort::LeanSort;

/// Floor `n` has layer `2n` for its outline and `2n + 1` for what is blocked. These two come after all of them.
const TILE_LAYER: u32 = u32::MAX - 1;
const CROSSING_LAYER: u32 = u32::MAX;

/// Two floors that are this near in height meet without a step.
const LEVEL_STEPS: f64 = CRACK_STEPS;

/// Of the floors with these numbers, which are in order. Any stroke that passes one of `stops` is split there.
pub(super) fn overlay(
    floors: &[Floor],
    numbers: &[u32],
    crossings: &[Span],
    stops: &[PlanPoint],
    settings: &Settings,
) -> Facets {
    let mut strokes = Vec::new();
    for &number in numbers {
        let Floor { outline, blocked, .. } = &floors[number as usize];
        strokes.extend(outline.iter().map(|&stroke| Stroke { layer: 2 * number, ..stroke }));
        strokes.extend(blocked.iter().map(|&stroke| Stroke { layer: 2 * number + 1, ..stroke }));
    }
    strokes.extend(crossings.iter().map(|&span| Stroke::new(span, CROSSING_LAYER)));
    Stroke::draw(settings.tile_corners().into_iter().flatten(), TILE_LAYER, &mut strokes);
    Stroke::settle(&mut strokes);

    let arrangement = Arrangement::new(&strokes, stops);
    let windings = Windings::of(&arrangement);
    let mut overlay = Overlay { floors, settings, windings, stands: Vec::new(), stacks: Vec::new() };
    let mut candidates = Vec::new();
    (0..).zip(middles(&arrangement)).for_each(|(face, middle)| overlay.stack(face, middle, &mut candidates));
    let mut joints = Joints { facets: DisjointSets::new(overlay.stands.len()), edges: Vec::new(), stops: Vec::new() };
    arrangement.pieces.iter().for_each(|piece| overlay.join(piece, &mut joints));
    overlay.into_ground(joints)
}

/// The mean of each face's vertices. It may lie outside the face, but what is linear and holds all over a face holds there.
fn middles(arrangement: &Arrangement) -> impl Iterator<Item = Point> {
    let mut sums = vec![(Point::default(), 0.0); arrangement.face_count()];
    for Piece { span: [start, end], faces } in &arrangement.pieces {
        for &face in faces {
            let (sum, count) = &mut sums[face as usize];
            (*sum, *count) = (*sum + start.to_point() + end.to_point(), *count + 2.0);
        }
    }
    sums.into_iter().map(|(sum, count)| sum * (1.0 / count))
}

/// For each face, the layers in which its winding number is not 0, in order.
struct Windings {
    entries: Vec<(u32, i32)>,
    faces: Vec<Range<usize>>,
}

impl Windings {
    fn of(arrangement: &Arrangement) -> Self {
        let mut faces = Vec::with_capacity(arrangement.face_count());
        let mut entries: Vec<(u32, i32)> = Vec::with_capacity(4 * arrangement.face_count());
        faces.push(0..0);
        for (beside, strokes) in arrangement.births() {
            let first = entries.len();
            entries.extend_from_within(faces[beside as usize].clone());
            for &Stroke { layer, winding, .. } in strokes.iter().filter(|stroke| stroke.layer != CROSSING_LAYER) {
                match entries[first..].binary_search_by_key(&layer, |entry| entry.0) {
                    Ok(place) if entries[first + place].1 == -winding => _ = entries.remove(first + place),
                    Ok(place) => entries[first + place].1 += winding,
                    Err(place) => entries.insert(first + place, (layer, winding)),
                }
            }
            faces.push(first..entries.len());
        }
        Self { entries, faces }
    }

    fn at(&self, face: u32) -> &[(u32, i32)] {
        &self.entries[self.faces[face as usize].clone()]
    }

    fn is_in(&self, face: u32, layer: u32) -> bool {
        self.at(face).iter().any(|&(other, winding)| other == layer && winding > 0)
    }

    fn is_in_tile(&self, face: u32) -> bool {
        self.at(face).last() == Some(&(TILE_LAYER, 1))
    }
}

/// A floor that lies in a face.
#[derive(Clone, Copy)]
struct Candidate {
    floor: u32,
    height: f64,
    is_blocked: bool,
}

struct Overlay<'a> {
    floors: &'a [Floor],
    settings: &'a Settings,
    windings: Windings,
    /// The floor of each.
    stands: Vec<u32>,
    /// The stands of each face.
    stacks: Vec<Range<u32>>,
}

/// What the pieces of the arrangement tell. Until the facets are numbered, the edges name stands.
struct Joints {
    facets: DisjointSets,
    edges: Vec<Edge>,
    stops: Vec<(u32, PlanPoint)>,
}

impl Overlay<'_> {
    /// Of floors that are too near for the agent to fit between them, only the upper one is stood on, if any is.
    fn stack(&mut self, face: u32, middle: Point, candidates: &mut Vec<Candidate>) {
        let (floors, layers) = (self.floors, self.windings.at(face));
        candidates.clear();
        for (place, &(layer, winding)) in layers.iter().enumerate() {
            let Some(floor) = floors.get(layer as usize / 2).filter(|_| layer % 2 == 0 && winding > 0) else {
                continue;
            };
            let is_blocked = layers.get(place + 1).is_some_and(|&(next, winding)| next == layer + 1 && winding > 0);
            let height = floor.plane.height_at(middle) - if floor.is_bridge() { BRIDGE_CLEARANCE_STEPS } else { 0.0 };
            if !(is_blocked && floor.is_bridge()) {
                candidates.push(Candidate { floor: layer / 2, height, is_blocked });
            }
        }
        candidates.lean_sort_by(|a, b| b.height.total_cmp(&a.height));
        let (first, mut rest) = (self.stands.len() as u32, &candidates[..]);
        while let Some(top) = rest.first() {
            let in_plane = rest.iter().take_while(|other| top.height - other.height < COPLANAR_STEPS);
            // Of floors in one plane, the higher area id wins, and then the one with the larger face.
            let rank = |other: &&Candidate| (!other.is_blocked, floors[other.floor as usize].area, !other.floor);
            let winner = in_plane.max_by_key(rank).unwrap_or(top);
            self.stands.extend((!winner.is_blocked).then_some(winner.floor));
            rest = self.clear_of(top, &rest[1..]);
        }
        self.stacks.push(first..self.stands.len() as u32);
    }

    /// What is left of some lower floors without those that one hides. A hidden floor hides others in its turn, unless it is
    /// a bridge. Any floor hides a bridge as one of the level's own does.
    fn clear_of<'c>(&self, mut upper: &'c Candidate, mut lower: &'c [Candidate]) -> &'c [Candidate] {
        let is_bridge = |own: &Candidate| self.floors[own.floor as usize].is_bridge();
        while let [next, rest @ ..] = lower {
            let kind = if is_bridge(next) { Kind::Faces } else { self.floors[upper.floor as usize].kind };
            if upper.height - next.height >= kind.hiding_steps(self.settings) {
                break;
            }
            (upper, lower) = (if is_bridge(next) { upper } else { next }, rest);
        }
        lower
    }

    /// Goes down the stacks on both sides of a piece, and pairs their stands.
    fn join(&self, piece: &Piece, joints: &mut Joints) {
        let [mut left, mut right] = piece.faces.map(|face| self.stacks[face as usize].clone());
        let is_on_border = self.windings.is_in_tile(piece.faces[0]) != self.windings.is_in_tile(piece.faces[1]);
        while !left.is_empty() && !right.is_empty() {
            let stands = [left.start, right.start];
            let [one, other] = stands.map(|stand| self.stands[stand as usize]);
            if one == other && !is_on_border {
                joints.facets.join(left.start, right.start);
            } else {
                let height = |floor: u32, end: PlanPoint| self.floors[floor as usize].plane.height_at(end.to_point());
                let rises = piece.span.map(|end| height(one, end) - height(other, end));
                joints.stops.extend(self.stops(piece.span, rises).flat_map(|stop| [(one, stop), (other, stop)]));
                let rise = rises[0].midpoint(rises[1]);
                // Where a bridge overlaps a stop, it could leave a speck of a wall, which erosion would make a wide hole.
                let is_speck = (piece.span[1] - piece.span[0]).length() <= CRACK_STEPS;
                if rise.abs() > self.settings.climb_steps + if is_speck { CRACK_STEPS } else { 0.0 } {
                    let (side, higher) = if rise > 0.0 { (0, &mut left) } else { (1, &mut right) };
                    joints.edges.extend(higher.next().map(|stand| self.wall(piece, side, stand)));
                    continue;
                }
                let is_level = rises.iter().all(|rise| rise.abs() <= LEVEL_STEPS);
                let beyond = if is_level { Beyond::Level } else { Beyond::Step };
                joints.edges.extend([0, 1].map(|side| edge(piece, side, stands[side], beyond(stands[1 - side]))));
            }
            (left.start, right.start) = (left.start + 1, right.start + 1);
        }
        joints.edges.extend(left.map(|stand| self.wall(piece, 0, stand)));
        joints.edges.extend(right.map(|stand| self.wall(piece, 1, stand)));
    }

    fn stops(&self, span: Span, [first, last]: [f64; 2]) -> impl Iterator<Item = PlanPoint> {
        let is_passed =
            move |limit: &f64| (first - limit).min(last - limit) < -1.0 && (first - limit).max(last - limit) > 1.0;
        let ([start, end], limits) =
            (span.map(PlanPoint::to_point), [-self.settings.climb_steps, self.settings.climb_steps]);
        limits
            .into_iter()
            .filter(is_passed)
            .map(move |limit| snapped(start + (end - start) * ((limit - first) / (last - first))))
    }

    fn wall(&self, piece: &Piece, side: usize, stand: u32) -> Edge {
        let goes_on = self.windings.is_in(piece.faces[1 - side], 2 * self.stands[stand as usize]);
        edge(piece, side, stand, if goes_on { Beyond::Blocked } else { Beyond::Drop })
    }

    fn into_ground(self, Joints { facets, mut edges, stops }: Joints) -> Facets {
        let (labels, count) = facets.into_labels();
        let (mut facets, mut cover) = (Vec::with_capacity(count), Vec::with_capacity(labels.len()));
        for (stack, face) in self.stacks.iter().zip(0..) {
            for stand in stack.clone().map(|stand| stand as usize) {
                if labels[stand] as usize == facets.len() {
                    let is_own = self.settings.tile_corners().is_none() || self.windings.is_in_tile(face);
                    facets.push(Facet { floor: self.stands[stand], is_own });
                }
                cover.push((labels[stand], face));
            }
        }
        for edge in &mut edges {
            edge.facet = labels[edge.facet as usize];
            if let Beyond::Level(other) | Beyond::Step(other) = &mut edge.beyond {
                *other = labels[*other as usize];
            }
        }
        Facets { facets, edges, cover, face_count: self.stacks.len(), stops }
    }
}

/// Side 0 is the piece's left.
fn edge(&Piece { span, faces }: &Piece, side: usize, stand: u32, beyond: Beyond) -> Edge {
    Edge { ends: [span[side], span[1 - side]], facet: stand, beyond, far_face: faces[1 - side] }
}
