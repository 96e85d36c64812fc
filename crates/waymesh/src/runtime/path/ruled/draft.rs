//! A path from post to post, before it is tightened.
//!
//! Posts serve worst near the ends of a path, which lie anywhere between them: from deep in mud, the way to the nearest
//! post may cost far more than that to the nearest firm ground. So a short stretch at such an end is searched again.

use super::weighted::WeightedSearch;
use crate::runtime::path::posts::{Site, Stride, Target};
use crate::runtime::path::rules::Rules;
use crate::runtime::query::Anchor;

/// An end is searched again if the whole path costs less than so many spacings on the ground there.
const MOST_SPACINGS: f64 = 20.0;

/// The stretch reaches to the first post that is so many spacings away.
const STRETCH_SPACINGS: f64 = 2.0;

#[derive(Debug, Default)]
pub(super) struct Draft {
    /// From last to first.
    pub strides: Vec<Stride>,
    /// In the search's units, as it was found.
    pub cost: f64,
    pub spacing_steps: f64,
    /// The end to look at next: 0 for the start, and 1 for the goal.
    next_end: usize,
    /// How many strides, from the last, are as they were found. The points of the others need not be on their portals.
    unmended: usize,
    /// The stride that ends at the post where the stretch that is being searched meets the rest.
    junction: usize,
    post: Anchor,
    spare: Vec<Stride>,
}

impl Draft {
    /// Takes in the strides that it has been given.
    pub(super) fn begin(&mut self, cost: f64, spacing_steps: f64) {
        (self.cost, self.spacing_steps, self.next_end, self.unmended) = (cost, spacing_steps, 0, self.strides.len());
    }

    /// Its cost, in spacings on the dearest ground at an end of any of its links. It is infinite if there is no link.
    pub(super) fn spacings_at_links(&self, rules: &Rules<'_>) -> f64 {
        let beside_links = self.strides.windows(2).filter(|pair| matches!(pair[1].to, Target::Link(_))).flatten();
        self.cost / (self.spacing_steps * beside_links.map(|stride| rules.rate(stride.polygon)).fold(0.0, f64::max))
    }

    /// Begins the search of the next stretch that needs one. Returns whether there is any.
    pub(super) fn search_next_end(
        &mut self,
        rules: &Rules<'_>,
        anchors: &[Anchor; 2],
        search: &mut WeightedSearch,
    ) -> bool {
        while let Some(end) = anchors.get(self.next_end) {
            let is_start = self.next_end == 0;
            self.next_end += 1;
            if let Some((junction, site)) = self.find_junction(rules, end, is_start) {
                (self.junction, self.post.point) = (junction, self.strides[junction - 1].from);
                self.post.polygons.clear();
                site.polygons(rules, |polygon| self.post.polygons.push(polygon));
                search.begin(rules, if is_start { [end, &self.post] } else { [&self.post, end] }, f64::INFINITY);
                search.space_samples_for(MOST_SPACINGS * self.spacing_steps);
                return true;
            }
        }
        false
    }

    /// Puts what that search has found in place of the stretch. It must have found a path.
    pub(super) fn mend(&mut self, rules: &Rules<'_>, search: &WeightedSearch) {
        let Self { strides, spare, junction, .. } = self;
        if self.next_end == 1 {
            let post = strides[*junction].to.clone();
            strides.truncate(*junction);
            self.unmended = *junction;
            search.unwind(rules, post, strides);
        } else {
            spare.clear();
            search.unwind(rules, Target::Goal, spare);
            spare.extend_from_slice(&strides[*junction..]);
            strides.clone_from(spare);
        }
    }

    /// `None` if this end is good enough, or the path takes a link or ends before it is far enough from there.
    fn find_junction(&self, rules: &Rules<'_>, end: &Anchor, is_start: bool) -> Option<(usize, Site)> {
        let (strides, count) = (&self.strides, self.unmended);
        let rate = rules.rate(strides[if is_start { count - 1 } else { 0 }].polygon);
        if rate <= 1.0 || self.cost >= MOST_SPACINGS * self.spacing_steps * rate {
            return None;
        }
        let mut posts = (1..count).map(|rank| if is_start { count - rank } else { rank }).map_while(|place| {
            match strides[place].to {
                Target::Post(site) => Some((place, site)),
                Target::Link(_) | Target::Goal => None,
            }
        });
        posts
            .find(|&(place, _)| (strides[place - 1].from - end.point).length() >= STRETCH_SPACINGS * self.spacing_steps)
    }
}
