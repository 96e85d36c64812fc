//! Makes one tile of a whole tile set, since Detour's grid of tiles need not be anchored at the world's zero.

use super::patch::{Neighbour, cut_to, pieces};
use super::read::read;
use super::seams::{Frontier, Seams, axis_of, seams};
use super::{Beyond, Body, Connection, Polygon, TileSet, Vertex};
use crate::agent::Agent;
use crate::error::{Error, Result};
use crate::geom::{Bounds, Frame, LatticePoint, Point, round};
use crate::links::Link;
use crate::mesh::{Assembler, Border, Layout, Mark, Mesh, TileKey};

/// Detour takes an edge to be on a tile's border if it is within this many level units of it.
const BORDER_SLACK: f64 = 0.01;

/// Height triangles that fall short of their outline by rounding cover it once they have grown by this share.
const GROWTH: f64 = 1.0 / 1024.0;

pub(crate) struct Imported {
    pub mesh: Mesh,
    /// Each with whether it is switched on.
    pub links: Vec<(Link, bool)>,
}

pub(crate) fn import(bytes: &[u8]) -> Result<Imported> {
    let set = read(bytes)?;
    let lattice = Lattice::of(&set)?;
    let is_possible = |agent: &Agent| agent.validate().is_ok() && agent.radius() <= 100.0 * agent.height();
    let agent = set.tiles.first().map(|tile| agent(tile.body)).filter(is_possible);
    let radius = agent.map_or(0.0, |agent| agent.radius());
    let layout = Layout { frame: lattice.frame, tile_side: 0, seam_reach: 0, agent, radius };

    let (mut polygons, mut frontiers) = (Vec::new(), Vec::new());
    for tile in &set.tiles {
        let (first, climb_steps) = (polygons.len() as u32, f64::from(tile.body.climb) / lattice.frame.step());
        for (polygon, number) in tile.polygons.iter().zip(first..) {
            let outward =
                lattice.edges(polygon).enumerate().filter(|(_, (_, beyond))| matches!(beyond, Beyond::Side(_)));
            let outward = outward.map(|(edge, (ends, _))| Frontier { ends, polygon: number, edge, climb_steps });
            frontiers.extend(outward.filter(|frontier| axis_of(frontier.ends).is_some()));
            polygons.push((polygon, first));
        }
    }
    let seams = seams(frontiers)?;
    let mut assembler = Assembler::new(TileKey::default(), lattice.origin);
    for (&(polygon, first), number) in polygons.iter().zip(0..) {
        let outline = outline(lattice.edges(polygon), number, first, &seams);
        let detail: Vec<_> =
            polygon.detail.iter().map(|corners| corners.map(|at| lattice.snap(at).to_point())).collect();
        add(&outline, &detail, (number, Mark { area: polygon.area, flags: polygon.flags }), &layout, &mut assembler);
    }
    let links = set.tiles.iter().flat_map(|tile| tile.connections.iter().map(|connection| link(connection, tile.body)));
    Ok(Imported { mesh: Mesh::new(layout, vec![assembler.finish()])?, links: links.collect() })
}

fn agent(Body { height, radius, climb }: Body) -> Agent {
    Agent::default().with_height(height.into()).with_radius(radius.into()).with_climb(climb.into())
}

fn link(connection: &Connection, body: Body) -> (Link, bool) {
    let &Connection { ends: [from, to], radius, is_two_way, area, flags, id, .. } = connection;
    let link = Link::new(from, to).with_one_way(!is_two_way).with_kind(area).with_id(id.into());
    (link.with_snap(radius.max(body.climb).max(0.0).into()), flags != 0)
}

/// As fine as single precision is at the farthest vertex.
struct Lattice {
    frame: Frame,
    origin: [i64; 3],
    grid_origin: [f64; 2],
    tile_size: [f64; 2],
}

impl Lattice {
    fn of(set: &TileSet) -> Result<Self> {
        let polygons = set.tiles.iter().flat_map(|tile| &tile.polygons);
        let vertices = polygons.flat_map(|polygon| {
            polygon.corners.iter().map(|corner| corner.0).chain(polygon.detail.as_flattened().iter().copied())
        });
        let bounds = Bounds::of(vertices.map(Point::from));
        let Bounds { low, high } = bounds.ok_or_else(|| Error::format("the tile set has no polygons"))?;
        let reach = [low, high].iter().flat_map(|end| end.to_array()).map(f64::abs).fold(BORDER_SLACK, f64::max);
        let frame = Frame::new(Point::Y, reach / f64::from(1 << 24))?;
        let corner = frame.to_steps(Point::new(low.x - 2.0 * BORDER_SLACK, low.y, high.z + 2.0 * BORDER_SLACK));
        Ok(Self {
            frame,
            origin: corner.to_array().map(|steps| steps.floor() as i64),
            grid_origin: [set.origin[0], set.origin[2]].map(f64::from),
            tile_size: set.tile_size.map(f64::from),
        })
    }

    /// Two tiles round the border between them differently, so what is near a border goes onto it.
    fn snap(&self, [x, y, z]: Vertex) -> LatticePoint {
        let onto_border = |axis: usize, value: f64| {
            let (origin, size) = (self.grid_origin[axis], self.tile_size[axis]);
            let border = origin + size * ((value - origin) / size).round();
            let slack = (4.0 * f64::from(f32::EPSILON) * value.abs().max(origin.abs()).max(size)).min(BORDER_SLACK);
            if (value - border).abs() <= slack { border } else { value }
        };
        let steps = self.frame.to_steps(Point::new(onto_border(0, x.into()), y.into(), onto_border(1, z.into())));
        LatticePoint::from([0, 1, 2].map(|axis| round(steps.to_array()[axis] - self.origin[axis] as f64)))
    }

    fn edges(&self, polygon: &Polygon) -> impl Iterator<Item = ([LatticePoint; 2], Beyond)> {
        let nexts = polygon.corners.iter().cycle().skip(1);
        polygon
            .corners
            .iter()
            .zip(nexts)
            .map(|(&(start, beyond), &(end, _))| ([start, end].map(|at| self.snap(at)), beyond))
    }
}

/// `first` is the number of the first polygon of its tile. An edge along the border is split where its neighbours change.
fn outline(
    edges: impl Iterator<Item = ([LatticePoint; 2], Beyond)>,
    number: u32,
    first: u32,
    seams: &Seams,
) -> Vec<(LatticePoint, Border)> {
    let mut outline: Vec<(LatticePoint, Border)> = Vec::new();
    let mut push = |start: LatticePoint, border: Border| {
        outline.pop_if(|last| last.0.plan() == start.plan());
        outline.push((start, border));
    };
    for (edge, (ends @ [start, end], beyond)) in edges.enumerate() {
        match beyond {
            Beyond::Polygon(other) => push(start, Border::between(number, first + u32::from(other))),
            Beyond::Wall | Beyond::Side(_) => push(start, Border::Wall),
        }
        let Some(axis) = axis_of(ends) else { continue };
        let [from, to] = ends.map(|end| end.to_array()[axis]);
        let at = |along: i32| {
            let point = start.to_point()
                + (end.to_point() - start.to_point()) * (f64::from(along - from) / f64::from(to - from));
            LatticePoint::from(point.to_array().map(round))
        };
        let mut stretches = seams.range((number, edge, i32::MIN)..=(number, edge, i32::MAX));
        while let Some((&(.., low), &(high, other))) = if from < to { stretches.next() } else { stretches.next_back() }
        {
            push(at(if from < to { low } else { high }), Border::between(number, other));
            push(at(if from < to { high } else { low }), Border::Wall);
        }
    }
    let start = outline[0].0.plan();
    outline.pop_if(|last| last.0.plan() == start);
    outline
}

/// A polygon with no area adds nothing. One whose height triangles do not cover it gets the heights of its corners.
fn add(
    outline: &[(LatticePoint, Border)],
    detail: &[[Point; 3]],
    (number, mark): (u32, Mark),
    layout: &Layout,
    assembler: &mut Assembler,
) {
    let middle =
        outline.iter().fold(Point::default(), |sum, corner| sum + corner.0.to_point()) * (1.0 / outline.len() as f64);
    for piece in pieces(&outline.iter().map(|corner| corner.0.plan()).collect::<Vec<_>>(), usize::MAX) {
        let corner = |&(place, neighbour): &(usize, Neighbour)| match neighbour {
            Neighbour::Outside => outline[place],
            Neighbour::Piece(_) => (outline[place].0, Border::between(number, number)),
        };
        let own: Vec<_> = piece.corners.iter().map(corner).collect();
        let plan: Vec<_> = own.iter().map(|corner| corner.0.plan()).collect();
        let grown = |share: f64| {
            cut_to(&plan, detail.iter().map(|triangle| triangle.map(|at| at + (at - middle).flat() * share)))
        };
        let is_sound = |triangles: &Vec<[LatticePoint; 3]>| {
            let mut trial = Assembler::new(TileKey::default(), [0; 3]);
            trial.add_polygon(&own, triangles.iter().copied(), mark);
            trial.finish().validate(layout).is_ok()
        };
        let plain = || piece.triangles.iter().map(|corners| corners.map(|place| outline[place].0)).collect();
        assembler.add_polygon(&own, [0.0, GROWTH].into_iter().map(grown).find(is_sound).unwrap_or_else(plain), mark);
    }
}
