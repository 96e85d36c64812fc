//! What a flood knows of the polygons that it has come to: their costs, their portals, and where ways may turn.

use crate::base::geom::{PlanPoint, Vector};
use crate::runtime::mesh::{Corner, EdgeRef, HalfEdge, Mesh, PolygonRef};
use crate::runtime::path::any_angle::NONE;
use crate::runtime::path::edge_table::EdgeTable;
use crate::runtime::path::rules::Rules;
use crate::runtime::query::Passable;

/// In place of a number that has not been worked out.
const UNKNOWN: u32 = NONE - 1;

/// A mesh with fewer than so many polygons has few vertices on its borders, and its posts are up to so many times as close.
const MANY_POLYGONS: f64 = 4000.0;
const MOST_FINENESS: f64 = 3.0;

/// The ground that a flood may enter.
#[derive(Clone, Copy)]
pub(crate) struct Domain<'a> {
    pub rules: &'a Rules<'a>,
    /// If it keeps to some polygons, those, in the order of their references.
    pub within: Option<&'a [PolygonRef]>,
}

impl<'a> Domain<'a> {
    pub(crate) fn of(rules: &'a Rules<'a>) -> Self {
        Self { rules, within: None }
    }
}

impl Passable for Domain<'_> {
    #[inline]
    fn admits(self, mesh: &Mesh, polygon: PolygonRef) -> bool {
        self.rules.admits(mesh, polygon) && self.within.is_none_or(|polygons| polygons.binary_search(&polygon).is_ok())
    }
}

/// One way through a portal: twice its number, plus 1 against the way that its first edge is crossed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Way(pub u32);

impl Way {
    pub(super) const SHUT: Self = Self(NONE);

    #[inline]
    pub(super) fn portal(self) -> usize {
        (self.0 >> 1) as usize
    }

    /// Which of the portal's polygons it leaves.
    #[inline]
    pub(super) fn side(self) -> usize {
        (self.0 & 1) as usize
    }

    #[inline]
    pub(super) fn back(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    Untouched,
    /// A window has been carried through it.
    Crossed,
    /// All of it is behind the front, so no other window can be of use there.
    Passed,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Portal {
    /// The first is on its left.
    pub polygons: [PolygonRef; 2],
    pub rates: [f64; 2],
    pub start: Vector,
    /// Of length 1.
    pub direction: Vector,
    pub length: f64,
    /// The latest of the windows that have come to it, from either side.
    pub windows: u32,
    pub progress: Progress,
}

impl Portal {
    #[inline]
    pub(super) fn point_at(&self, steps: f64) -> Vector {
        self.start + self.direction * steps
    }

    #[inline]
    pub(super) fn is_border(&self) -> bool {
        self.rates[0] != self.rates[1]
    }
}

/// A point where a way may turn, with the best way to it so far.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    pub point: Vector,
    pub cost: f64,
    pub parent: u32,
    /// It has not been made a root since it got that cost.
    pub is_waiting: bool,
    pub site: Site,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Site {
    /// At the start of the first edge of a fan. With the directions of its first wall and its last, a way turns only round
    /// those.
    Vertex(EdgeRef, Option<[PlanPoint; 2]>),
    /// On a border, to look on through it this way. It may have been reached along the border itself.
    Post { way: Way, tick: u32, is_along: bool },
}

/// An edge. The first of a polygon also stands for the polygon.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    /// The turn at its start, or [`NONE`].
    pub turn: u32,
    pub way: Way,
    /// The polygon's latest view and its latest seed of ground, or [`NONE`].
    pub views: u32,
    pub insides: u32,
    /// The least cost of any of the polygon's points. Infinite until its edges have been worked out.
    pub least_cost: f64,
}

impl Default for Entry {
    fn default() -> Self {
        Self { turn: UNKNOWN, way: Way(UNKNOWN), views: NONE, insides: NONE, least_cost: f64::INFINITY }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Chart {
    pub edges: EdgeTable<Entry>,
    pub portals: Vec<Portal>,
    pub turns: Vec<Turn>,
    /// How many times as close as usual posts are.
    pub fineness: f64,
    fan: Vec<EdgeRef>,
}

impl Chart {
    pub(super) fn reset(&mut self, mesh: &Mesh) {
        self.edges.reset(mesh);
        self.portals.clear();
        self.turns.clear();
        self.fineness = (MANY_POLYGONS / mesh.polygon_count() as f64).sqrt().clamp(1.0, MOST_FINENESS);
    }

    /// Works out the edges of a polygon, of which the first has this place.
    pub(super) fn survey(&mut self, domain: Domain<'_>, polygon: PolygonRef, first: usize) {
        for (place, edge) in (first..).zip(domain.rules.mesh.edges_of(polygon)) {
            if self.edges.values[place].turn == UNKNOWN {
                self.add_vertex(domain, edge);
            }
            if self.edges.values[place].way == Way(UNKNOWN) {
                self.edges.values[place].way = self.add_portal(domain, polygon, edge);
            }
        }
    }

    fn add_portal(&mut self, domain @ Domain { rules, .. }: Domain<'_>, polygon: PolygonRef, edge: EdgeRef) -> Way {
        let Some(twin) = domain.twin(rules.mesh, edge) else { return Way::SHUT };
        let ([start, end], way) = (rules.mesh.ends(edge).map(Vector::from), Way(2 * self.portals.len() as u32));
        let (polygons, length) = ([polygon, rules.mesh.polygon_of(twin)], start.distance(end));
        let (rates, direction) = (polygons.map(|own| rules.rate(own)), (end - start) * (1.0 / length));
        self.portals.push(Portal {
            polygons,
            rates,
            start,
            direction,
            length,
            windows: NONE,
            progress: Progress::Untouched,
        });
        self.edges.at(rules.mesh, twin).way = way.back();
        way
    }

    fn add_vertex(&mut self, domain @ Domain { rules, .. }: Domain<'_>, edge: EdgeRef) {
        let mesh = rules.mesh;
        let beside_wall = domain.first_of_fan(mesh, edge);
        let first = beside_wall.unwrap_or(edge);
        self.fan.clear();
        self.fan.extend(domain.clockwise_from(mesh, first));
        let rate_at = |edge: EdgeRef| rules.rate(mesh.polygon_of(edge));
        let is_on_border = !rules.cost_model.is_even && self.fan[1..].iter().any(|&own| rate_at(own) != rate_at(first));
        let walls_of = |corner: Corner| (!corner.whole_turn).then_some([corner.first_wall, corner.last_wall]);
        let walls = match beside_wall {
            _ if is_on_border => Some(None),
            Some(_) => Corner::between_walls(mesh, mesh.previous(first), &self.fan).map(walls_of),
            None => (mesh.edge(edge).corner != HalfEdge::NO_CORNER).then_some(None),
        };
        let turn = walls.map_or(NONE, |walls| {
            let (point, site) = (mesh.edge(edge).start.into(), Site::Vertex(first, walls));
            self.turns.push(Turn { point, cost: f64::INFINITY, parent: NONE, is_waiting: false, site });
            self.turns.len() as u32 - 1
        });
        self.fan.iter().for_each(|&edge| self.edges.at(mesh, edge).turn = turn);
    }
}
