//! The posts and their arcs as they are kept, and how a change brings them up to date.
//!
//! Costs here are the caller's, in steps, since a search's unit changes as kinds of ground come and go.

use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashMap;

use crate::base::geom::PlanPoint;
use crate::base::shared::SharedList;
use crate::base::sort::LeanSort;
use crate::runtime::mesh::{EdgeRef, Mesh, PolygonRef};
use crate::runtime::path::index::landmarks::{Graph, Landmarks};
use crate::runtime::path::index::link_ends::LinkEnds;
use crate::runtime::path::index::register::{Identity, Numbers, recognize};
use crate::runtime::path::index::scope::{PerPolygon, Scope};
use crate::runtime::path::posts::{Site, along, fineness};
use crate::runtime::path::rules::Rules;
use crate::runtime::query::{Anchor, Passable};

/// How far apart posts are, as a fraction of the side of a square that has the mean area of a polygon.
const SPACING: f64 = 0.9;

/// On a small mesh that would be too much for its short paths, so at least this many fit across a square of its area.
const LEAST_ACROSS: f64 = 90.0;

/// Posts that suit one tile would be far too many for a whole world that is loaded later.
const MOST_GROWTH: usize = 4;

/// A repair ignores what is less than this fraction of the spacing. Carving moves posts, which changes distances by as much.
const TOLERANCE: f64 = 1.0 / 16.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Post {
    identity: Identity,
    pub point: PlanPoint,
    pub site: Site,
}

/// A search mostly waits for these to come from memory, so they are packed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Hop {
    /// Twice the node, and one more if that is a link's end.
    target: u32,
    pub cost: f32,
}

impl Hop {
    #[inline]
    pub(super) fn to(self) -> u32 {
        self.target >> 1
    }

    #[inline]
    pub(super) fn is_to_link(self) -> bool {
        self.target & 1 == 1
    }
}

#[derive(Clone, Debug)]
pub(crate) struct PostGraph {
    pub(super) spacing_steps: f64,
    /// How many polygons the mesh had that the spacing suits.
    polygon_count: usize,
    /// The posts, with their nodes.
    plots: PerPolygon<(u32, PlanPoint)>,
    /// By node, as far as the last that is one.
    posts: SharedList<Option<Post>, 64>,
    /// By node: the walks to all the others of its polygons.
    pub(super) hops: SharedList<Arc<[Hop]>, 128>,
    pub(super) link_ends: LinkEnds,
    numbers: Numbers,
}

/// The posts of some polygons, each once.
#[derive(Default)]
struct Found {
    posts: Vec<Post>,
    /// Places in `posts`: by each edge that starts at a vertex, and by the half of a portal that runs east or else north.
    vertices: HashMap<EdgeRef, Range<usize>>,
    portals: HashMap<EdgeRef, Range<usize>>,
}

impl PostGraph {
    /// One with no tiles yet, whose posts are spaced to suit this mesh's polygons.
    pub(in crate::runtime::path::index) fn empty(rules: &Rules<'_>) -> (Self, Landmarks) {
        let mesh = rules.mesh;
        let area: f64 = mesh.polygons().map(|own| mesh.square_steps(own)).sum();
        let widest =
            if mesh.layout.tile_side > 0 { f64::from(mesh.layout.tile_side) / 2.0 } else { f64::from(i32::MAX) };
        let spacing_steps = match mesh.polygon_count() {
            0 => widest,
            count => {
                widest.min(area.sqrt() * (SPACING / (count as f64).sqrt()).min(1.0 / (LEAST_ACROSS * fineness(mesh))))
            }
        };
        let (plots, posts, hops, link_ends, numbers) = Default::default();
        let landmarks = Landmarks::with_tolerance(TOLERANCE * spacing_steps * rules.cost_model.least);
        (Self { spacing_steps, polygon_count: mesh.polygon_count(), plots, posts, hops, link_ends, numbers }, landmarks)
    }

    /// Whether the mesh has grown so much that its posts should be spaced anew.
    pub(in crate::runtime::path::index) fn is_outgrown(&self, mesh: &Mesh) -> bool {
        mesh.polygon_count() > MOST_GROWTH * self.polygon_count
    }

    pub(in crate::runtime::path::index) fn survey(
        &mut self,
        rules: &Rules<'_>,
        scope: &Scope,
        landmarks: &mut Landmarks,
    ) {
        let (mesh, mut old, mut found) = (rules.mesh, self.take_posts(rules.mesh, scope), Found::default());
        let (mut polygons, mut places) = (Vec::from_iter(scope.polygons(mesh)), Vec::new());
        polygons.iter().for_each(|&polygon| found.add_polygon(rules, polygon, self.spacing_steps, &mut places));
        let known = recognize(&mut old, found.posts.iter().map(|post| post.identity));
        old.into_iter().for_each(|(_, node)| {
            (self.posts[node as usize], self.hops[node as usize]) = Default::default();
            self.numbers.give_back(node, landmarks);
        });
        let mut nodes: Vec<_> =
            known.into_iter().map(|node| node.unwrap_or_else(|| self.numbers.take(landmarks))).collect();
        nodes.iter().zip(&found.posts).for_each(|(&node, &post)| self.posts.set(node as usize, Some(post)));
        for own in places.chunk_by(|a, b| a.0 == b.0) {
            self.plots.set(own[0].0, own.iter().map(|&(_, place)| (nodes[place], found.posts[place].point)).collect());
        }
        let turnover = self.link_ends.survey(rules, scope, &mut self.numbers, landmarks);
        turnover.gone.iter().for_each(|&(node, _)| self.hops[node as usize] = Arc::default());
        nodes.extend(turnover.polygons.iter().flat_map(|&polygon| self.plots.of(polygon)).map(|post| post.0));
        polygons.extend(turnover.polygons);
        nodes.extend(polygons.into_iter().flat_map(|own| self.link_ends.in_polygon(own)).map(|stop| stop.node));
        nodes.lean_sort_unstable();
        nodes.dedup();

        let (mut hops, mut anchor) = (Vec::new(), Anchor::default());
        for node in nodes {
            self.find_hops(rules, node, &mut anchor, &mut hops);
            if self.hops.get(node as usize).is_none_or(|old| old[..] != hops) {
                self.hops.set(node as usize, hops[..].into());
                landmarks.suspect(node);
            }
        }
        turnover.come.iter().for_each(|&(node, _)| landmarks.suspect(node));
    }

    pub(in crate::runtime::path::index) fn under<'a>(&'a self, rules: &'a Rules<'a>) -> impl Graph {
        Priced { graph: self, rules }
    }

    pub(in crate::runtime::path::index) fn bytes(&self) -> usize {
        let hops = self.hops.iter().map(|hops| size_of::<(Option<Post>, Arc<[Hop]>)>() + size_of_val(&hops[..]));
        hops.sum::<usize>() + self.plots.bytes(0) + self.link_ends.bytes()
    }

    /// `None` for a link's end.
    pub(super) fn post(&self, node: u32) -> Option<&Post> {
        self.posts.get(node as usize)?.as_ref()
    }

    pub(super) fn point_of(&self, node: u32) -> PlanPoint {
        let of_link = || self.link_ends.get(node).map(|end| end.anchor);
        self.post(node).map(|post| post.point).or_else(of_link).unwrap_or_default()
    }

    /// The walks from a point of a polygon to each of its nodes.
    pub(super) fn hops_in(&self, rules: &Rules<'_>, polygon: PolygonRef, from: PlanPoint) -> impl Iterator<Item = Hop> {
        let rate = rules.filter.cost_of(rules.mesh.mark(polygon));
        let hop = move |to: u32, point: PlanPoint, is_to_link: bool| Hop {
            target: to << 1 | u32::from(is_to_link),
            cost: (rate * (point - from).length()) as f32,
        };
        let posts = self.plots.of(polygon).iter();
        let link_ends = self.link_ends.in_polygon(polygon).iter().map(move |stop| hop(stop.node, stop.point, true));
        posts.map(move |&(node, point)| hop(node, point, false)).chain(link_ends)
    }

    /// Makes the anchor's point and polygons those of a node.
    pub(super) fn locate(&self, rules: &Rules<'_>, node: u32, anchor: &mut Anchor) {
        anchor.polygons.clear();
        if let Some(post) = self.post(node) {
            anchor.point = post.point;
            post.site.polygons(rules, |polygon| anchor.polygons.push(polygon));
        } else if let Some(end) = self.link_ends.get(node) {
            rules.anchor(&end.terminal, anchor);
        }
    }

    /// A node that lies in two of the polygons is reached through the cheaper.
    fn find_hops(&self, rules: &Rules<'_>, node: u32, anchor: &mut Anchor, hops: &mut Vec<Hop>) {
        self.locate(rules, node, anchor);
        hops.clear();
        anchor.polygons.iter().for_each(|&own| {
            hops.extend(self.hops_in(rules, own, anchor.point).filter(|hop| hop.to() != node || hop.is_to_link()));
        });
        hops.lean_sort_unstable_by_key(|hop| u64::from(hop.to()) << 32 | u64::from(hop.cost.to_bits()));
        hops.dedup_by_key(|hop| hop.to());
    }

    fn take_posts(&mut self, mesh: &Mesh, scope: &Scope) -> Vec<(Identity, u32)> {
        let plots = self.plots.take(mesh, scope);
        let mut nodes: Vec<_> = plots.iter().flat_map(|plot| plot.iter()).map(|&(node, _)| node).collect();
        nodes.lean_sort_unstable();
        nodes.dedup();
        nodes.into_iter().filter_map(|node| Some((self.post(node)?.identity, node))).collect()
    }
}

impl Found {
    /// Lists the polygon with the place of each of its posts.
    fn add_polygon(
        &mut self,
        rules @ &Rules { mesh, filter, .. }: &Rules<'_>,
        polygon: PolygonRef,
        spacing_steps: f64,
        places: &mut Vec<(PolygonRef, usize)>,
    ) {
        for edge in mesh.edges_of(polygon).filter(|_| filter.admits(mesh, polygon)) {
            let on_portal =
                filter.twin(mesh, edge).map_or(0..0, |twin| self.add_portal(rules, [edge, twin], spacing_steps));
            places.extend(self.add_vertex(rules, edge).chain(on_portal).map(|place| (polygon, place)));
        }
    }

    /// A vertex that is the end of no portal has no post.
    fn add_vertex(&mut self, &Rules { mesh, filter, .. }: &Rules<'_>, edge: EdgeRef) -> Range<usize> {
        if let Some(places) = self.vertices.get(&edge) {
            return places.clone();
        }
        let (beside_wall, point, place) = (filter.first_of_fan(mesh, edge), mesh.edge(edge).start, self.posts.len());
        let fan = filter.clockwise_from(mesh, beside_wall.unwrap_or(edge));
        if fan.clone().nth(1).is_some() {
            // Two vertices may be in one place, but not beside one wall.
            let wall = beside_wall.map_or(point, |first| mesh.edge(mesh.previous(first)).start);
            let height = fan.clone().map(|edge| mesh.height_at(edge)).fold(i32::MAX, i32::min);
            let site = Site::Vertex(beside_wall.unwrap_or(edge));
            self.posts.push(Post { identity: Identity { plan: [point, point, wall], height }, point, site });
            self.vertices.extend(fan.map(|edge| (edge, place..place + 1)));
        }
        place..self.posts.len()
    }

    fn add_portal(
        &mut self,
        &Rules { mesh, filter, .. }: &Rules<'_>,
        halves: [EdgeRef; 2],
        spacing_steps: f64,
    ) -> Range<usize> {
        let [half, _] =
            if mesh.edge(halves[0]).start < mesh.edge(halves[1]).start { halves } else { [halves[1], halves[0]] };
        let ([start, end], costs) =
            (mesh.ends(half), halves.map(|half| filter.cost_of(mesh.mark(mesh.polygon_of(half)))));
        let mut points = along([start, end], costs, spacing_steps).peekable();
        if points.peek().is_none() {
            return 0..0;
        }
        let add = || {
            let (height, first) = (mesh.height_at(half), self.posts.len());
            let post = |point| Post {
                identity: Identity { plan: [start, end, point], height },
                point,
                site: Site::Portal(half),
            };
            self.posts.extend(points.map(post));
            first..self.posts.len()
        };
        self.portals.entry(half).or_insert_with(add).clone()
    }
}

struct Priced<'a> {
    graph: &'a PostGraph,
    rules: &'a Rules<'a>,
}

impl Graph for Priced<'_> {
    #[inline]
    fn arcs(&self, node: u32, mut visit: impl FnMut(u32, f64)) {
        let Self { graph: PostGraph { hops, link_ends, .. }, rules } = self;
        hops[node as usize].iter().for_each(|hop| visit(hop.to(), hop.cost.into()));
        if let Some((far, fare)) = link_ends.arc_of(rules, node) {
            visit(far, fare * rules.cost_model.unit());
        }
    }
}
