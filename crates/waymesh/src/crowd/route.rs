//! The path that an agent follows, as corners in plan space.

use super::Crossing;
use super::vector::Vector;
use crate::geom::{Frame, Point};
use crate::path::Path;

/// A new route has room for twice its corners, and for this many more.
const SPARE_CORNERS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Corner {
    pub point: Point,
    /// The length from here to the end, seen from above.
    pub left: f64,
    /// The id and the kind of the link that leads from here to the next corner.
    pub link: Option<(u64, u8)>,
}

/// It is empty, or begins where the agent was when it was planned.
#[derive(Clone, Debug, Default)]
pub(super) struct Route {
    pub corners: Vec<Corner>,
    /// The corner that the agent is heading for, from 1.
    pub next: usize,
    /// It reaches the destination, and does not just come near it.
    pub is_complete: bool,
}

impl Route {
    pub(super) fn clear(&mut self) {
        self.corners.clear();
        self.next = 0;
    }

    pub(super) fn take(&mut self, path: &Path, frame: Frame) {
        let corners = path.corners().iter().map(|&point| Corner { point: frame.to_plan(point), left: 0.0, link: None });
        self.begin(corners, path.is_complete());
        path.links().iter().for_each(|link| self.corners[link.corner].link = Some((link.id, link.kind)));
        // An agent takes a link from the corner that it is heading for, which the first never is.
        if let Some(&first @ Corner { link: Some(_), .. }) = self.corners.first() {
            self.corners.insert(0, Corner { link: None, ..first });
        }
    }

    /// Goes straight from a point to a corner of another route, and then along it.
    pub(super) fn join(&mut self, from: Point, other: &Self, corner: usize) {
        let first = Corner { point: from, left: 0.0, link: None };
        self.begin(std::iter::once(first).chain(other.corners[corner..].iter().copied()), other.is_complete);
    }

    /// So that an agent that is pushed off its way can plan again without allocating.
    pub(super) fn make_room(&mut self) {
        self.corners.reserve(self.corners.len() + SPARE_CORNERS);
    }

    fn begin(&mut self, corners: impl Iterator<Item = Corner>, is_complete: bool) {
        self.clear();
        self.corners.extend(corners);
        for at in (1..self.corners.len()).rev() {
            let Corner { point, left, .. } = self.corners[at];
            self.corners[at - 1].left = left + Vector::of(point - self.corners[at - 1].point).length();
        }
        (self.next, self.is_complete) = (self.corners.len().min(1), is_complete);
    }

    #[inline]
    pub(super) fn ahead(&self) -> &[Corner] {
        &self.corners[self.next..]
    }

    #[inline]
    pub(super) fn has_link(&self) -> bool {
        self.ahead().iter().any(|corner| corner.link.is_some())
    }

    /// The length of all its legs but the links.
    pub(super) fn walked_length(&self) -> f64 {
        self.corners.windows(2).filter(|leg| leg[0].link.is_none()).map(|leg| leg[0].left - leg[1].left).sum()
    }

    /// A corner with those before and after it, if it has both.
    #[inline]
    pub(super) fn round(&self, corner: usize) -> Option<[Corner; 3]> {
        self.corners.get(corner.checked_sub(1)?..)?.first_chunk().copied()
    }

    /// The link that starts at the next corner.
    pub(super) fn crossing(&self, frame: Frame) -> Option<Crossing> {
        let [start, end, ..] = self.ahead() else { return None };
        let [from, to] = [start, end].map(|corner| frame.plan_to_level(corner.point));
        start.link.map(|(id, kind)| Crossing { id, kind, from, to })
    }

    /// The length that is left to one who is at this point.
    #[inline]
    pub(super) fn left_from(&self, point: Point) -> f64 {
        self.ahead().first().map_or(0.0, |next| next.left + Vector::of(next.point - point).length())
    }
}
