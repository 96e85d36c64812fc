//! The validator. No tile becomes part of a mesh without passing it, so no query has to doubt one. Patches, which are made
//! from valid tiles, pass it only when the whole mesh is checked.
//!
//! In a valid tile:
//! - every index is in range, and every vertex lies within the tile;
//! - each polygon is convex and counter-clockwise from above, with area, and with no edge of length 0;
//! - twins name each other and run between the same two points in plan;
//! - frontiers lie along the tile's border;
//! - a polygon's triangles are counter-clockwise, lie within it, and add up to its area, but for what rounding
//!   their corners to the lattice does.

use super::layout::Layout;
use super::live::Ranks;
use super::tile::{Beyond, Tile, TilePolygon, is_along_border};
use super::{EdgeRef, HalfEdge, Mesh, TileKey};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::geom::{LatticeBox, Line, MAX_REACH, MAX_SPAN, PlanPoint, doubled_area, is_convex_at, turn};
use crate::base::sort::LeanSort;

/// An outline with no more vertices than this is tested edge by edge.
const FEW_VERTICES: usize = 12;

/// What is wrong, as the end of a sentence.
type Check = std::result::Result<(), &'static str>;

fn require(holds: bool, otherwise: &'static str) -> Check {
    if holds { Ok(()) } else { Err(otherwise) }
}

pub(crate) fn invalid(key: TileKey, problem: impl std::fmt::Display) -> Error {
    let message = format!("the mesh is not valid: tile {key}: {problem}; bake or import it again");
    Error::new(ErrorKind::InvalidMesh, message)
}

fn validate_tile(tile: &Tile, layout: &Layout) -> Result<()> {
    check_placing(tile, layout).and_then(|()| check_indices(tile)).map_err(|problem| invalid(tile.key, problem))?;
    let mut ends = Vec::with_capacity(tile.edges.len());
    tile.polygons.iter().for_each(|polygon| ends.extend(polygon.edges.clone().map(|edge| tile.ends(polygon, edge))));
    // For each vertex, the last polygon that is known to hold it.
    let (mut outline, mut holders) = (Vec::with_capacity(16), vec![usize::MAX; tile.vertices.len()]);
    for (index, polygon) in tile.polygons.iter().enumerate() {
        outline.clear();
        outline.extend(polygon.edges.clone().map(|edge| ends[edge as usize][0]));
        polygon.edges.clone().for_each(|edge| holders[tile.edges[edge as usize].vertex as usize] = index);
        let is_known = |vertex: u32| std::mem::replace(&mut holders[vertex as usize], index) == index;
        check_outline(&outline)
            .and_then(|()| polygon.edges.clone().try_for_each(|edge| check_edge(tile, &ends, edge, layout.tile_side)))
            .and_then(|()| check_triangles(tile, polygon, &outline, is_known))
            .map_err(|problem| invalid(tile.key, format_args!("polygon {index} {problem}")))?;
    }
    Ok(())
}

impl Tile {
    pub(crate) fn validate(&self, layout: &Layout) -> Result<()> {
        validate_tile(self, layout)
    }
}

fn check_placing(tile: &Tile, &Layout { tile_side: side, grid_origin, .. }: &Layout) -> Check {
    require(tile.origin.iter().all(|c| (-MAX_REACH..=MAX_REACH).contains(c)), "it is too far from the origin")?;
    let on_grid = |key: i64, axis: usize| match side {
        0 => key == 0,
        _ => key.checked_mul(side.into()) == Some(tile.origin[axis] - grid_origin[axis]),
    };
    require(on_grid(tile.key.east, 0) && on_grid(tile.key.north, 1), "it is off the grid")?;
    let (across, up) = (0..=if side == 0 { MAX_SPAN } else { side }, 0..=MAX_SPAN);
    let inside = tile.vertices.iter().all(|v| across.contains(&v.x) && across.contains(&v.y) && up.contains(&v.z));
    require(inside, "a vertex lies outside it")
}

fn check_indices(tile: &Tile) -> Check {
    let highest =
        tile.edges.iter().map(|edge| edge.vertex).max().max(tile.triangles.as_flattened().iter().copied().max());
    require(
        highest.is_none_or(|vertex| (vertex as usize) < tile.vertices.len()),
        "it uses a vertex that it does not have",
    )?;
    let (mut edges, mut triangles) = (0, 0);
    for polygon in &tile.polygons {
        require(polygon.edges.start == edges && polygon.edges.len() >= 3, "a polygon has fewer than 3 edges")?;
        require(polygon.triangles.start == triangles && !polygon.triangles.is_empty(), "a polygon has no triangle")?;
        (edges, triangles) = (polygon.edges.end, polygon.triangles.end);
    }
    let complete = edges as usize == tile.edges.len() && triangles as usize == tile.triangles.len();
    require(complete, "its polygons do not add up to its edges and triangles")
}

fn check_outline(outline: &[PlanPoint]) -> Check {
    let mut laps = 0;
    let (mut a, mut b) = (outline[outline.len() - 2], outline[outline.len() - 1]);
    for &c in outline {
        require(is_convex_at(a, b, c), "is not convex and counter-clockwise")?;
        laps += usize::from(b < a && b < c);
        (a, b) = (b, c);
    }
    require(laps == 1, "winds round more than once")
}

fn check_edge(tile: &Tile, ends: &[[PlanPoint; 2]], edge: u32, side: i32) -> Check {
    let [start, end] = ends[edge as usize];
    match tile.edges[edge as usize].beyond {
        Beyond::Wall => Ok(()),
        Beyond::Frontier => {
            require(is_along_border([start, end], side), "has a frontier that is not on the tile's border")
        }
        Beyond::Twin(twin) => {
            let mutual = tile.edges.get(twin as usize).is_some_and(|twin| twin.beyond == Beyond::Twin(edge));
            require(mutual && ends[twin as usize] == [end, start], "has a portal that its twin does not match")
        }
    }
}

fn check_triangles(
    tile: &Tile,
    polygon: &TilePolygon,
    outline: &[PlanPoint],
    mut is_known: impl FnMut(u32) -> bool,
) -> Check {
    let triangles = &tile.triangles[polygon.triangles.start as usize..polygon.triangles.end as usize];
    let place = |vertex: u32| tile.vertices[vertex as usize].plan();
    let places = triangles.iter().map(|&[a, b, c]| [place(a), place(b), place(c)]);
    require(places.clone().all(|[a, b, c]| turn(a, b, c) > 0), "has a height triangle that is flat or upside down")?;
    // Beyond a sharp tip, the lines of the edges stay near for a long way.
    let LatticeBox { low, high } = LatticeBox::of(outline.iter().map(|vertex| vertex.at_height(0)));
    let is_in_box = |at: PlanPoint| (low[0]..=high[0]).contains(&at.x) && (low[1]..=high[1]).contains(&at.y);
    let lines = || Line::round(outline.iter().copied());
    let is_beside = |at| is_in_box(at) && lines().all(|line| line.side_of(at) >= -width(line.along));
    let is_held = |corner| (outline.len() > FEW_VERTICES && contains(outline, corner)) || is_beside(corner);
    let stay_in = triangles.as_flattened().iter().all(|&vertex| is_known(vertex) || is_held(place(vertex)));
    require(stay_in, "has a height triangle that juts out")?;
    require(add_up_to(outline, places), "is not covered just once by its height triangles")
}

/// Whether counter-clockwise triangles have the area of an outline, but for what rounding their corners does.
pub(crate) fn add_up_to(outline: &[PlanPoint], triangles: impl Iterator<Item = [PlanPoint; 3]> + Clone) -> bool {
    let covered: i128 = triangles.clone().map(|[a, b, c]| i128::from(turn(a, b, c))).sum();
    let missed = (covered - doubled_area(outline)).abs();
    let of_outline = outline.windows(2).map(|pair| 2 * width(pair[1] - pair[0]));
    let of_triangles = triangles.map(|[a, b, c]| width(b - a) + width(c - b) + width(a - c));
    let mut slack = 0;
    of_outline.chain(of_triangles).any(|more| {
        slack += 2 * i128::from(more);
        missed <= slack
    })
}

/// Twice the most that rounding a point can change its cross product with this vector.
fn width(along: PlanPoint) -> i64 {
    i64::from(along.x).abs() + i64::from(along.y).abs()
}

/// Whether a convex outline holds a point, in logarithmic time: a polygon may have any number of vertices.
fn contains(outline: &[PlanPoint], point: PlanPoint) -> bool {
    // Each chord cuts off a cap. A point beyond it can only be in that cap, and a point beyond neither is inside.
    let (mut first, mut last) = (0, outline.len());
    let vertex = |index: usize| outline[index % outline.len()];
    while last - first > 1 {
        let middle = first.midpoint(last);
        if turn(vertex(first), vertex(middle), point) < 0 {
            last = middle;
        } else if turn(vertex(middle), vertex(last), point) < 0 {
            first = middle;
        } else {
            let corners = [vertex(first), vertex(middle), vertex(last)];
            let within = |axis: fn(PlanPoint) -> i32| {
                corners.iter().any(|&c| axis(c) <= axis(point)) && corners.iter().any(|&c| axis(c) >= axis(point))
            };
            // Collinear corners bound nothing along their line, so the rest of the outline has to.
            return (within(|p| p.x) && within(|p| p.y))
                || (0..outline.len()).all(|index| turn(vertex(index), vertex(index + 1), point) >= 0);
        }
    }
    false
}

impl Mesh {
    /// Checks every tile again, the portals between them, and that changes have left what a fresh start would derive.
    pub(crate) fn validate(&self) -> Result<()> {
        self.tiles().try_for_each(|(slot, _)| validate_tile(&self.flat_tile(slot), &self.layout))?;
        let fresh = self.restitched();
        let mut islands = vec![None; fresh.island_count()];
        for (polygon, expected) in self.polygons().zip(fresh.polygons()) {
            let island = self.island_of(polygon);
            let is_labelled = self.island_count() == islands.len()
                && *islands[fresh.island_of(expected) as usize].get_or_insert(island) == island;
            let derived = self.edges_of(polygon).map(|edge| self.derived_at(edge));
            let is_stitched = self.edges_of(polygon).all(|edge| self.matches_twin(edge))
                && derived.eq(fresh.edges_of(expected).map(|edge| fresh.derived_at(edge)));
            require(is_stitched, "does not match its neighbours")
                .and(require(is_labelled, "has the wrong island"))
                .map_err(|problem| {
                    invalid(self.tile(polygon.tile).key, format_args!("polygon {} {problem}", polygon.polygon))
                })?;
        }
        islands.lean_sort_unstable();
        let is_dense = islands.iter().zip(0..).all(|(&island, number)| island == Some(number));
        require(is_dense, "two islands have one label").map_err(|problem| invalid(TileKey::default(), problem))
    }

    fn matches_twin(&self, edge: EdgeRef) -> bool {
        let [start, end] = self.ends(edge);
        self.twin(edge).is_none_or(|twin| self.twin(twin) == Some(edge) && self.ends(twin) == [end, start])
    }

    /// What has been derived for an edge, in terms that do not depend on slots and numbers.
    fn derived_at(&self, edge: EdgeRef) -> impl PartialEq + use<> {
        let place = |edge: EdgeRef| match self.tiles.get(edge.tile as usize) {
            Some(_) => Ok((self.tile(edge.tile).key, self.ends(edge), self.outline_of(self.polygon_of(edge))[0].start)),
            None => Err(edge),
        };
        let HalfEdge { start, corner, twin, leads_to, .. } = *self.edge(edge);
        let corner = self.corners.get(corner as usize).map(|corner| {
            let has_walls = self.twin(corner.first_edge).is_none();
            (
                corner.point,
                self.fan(corner).count(),
                has_walls.then(|| [corner.first_edge, corner.last_edge].map(place)),
            )
        });
        (start, place(twin), leads_to == Ranks::NONE, corner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geom::LatticePoint;
    use crate::runtime::mesh::{Assembler, Border, Mark};

    /// Two triangles that make a square.
    fn square() -> Tile {
        let [a, b, c, d] = [[0, 0, 0], [8, 0, 0], [8, 8, 0], [0, 8, 0]].map(LatticePoint::from);
        let mut assembler = Assembler::new(TileKey::default(), [0; 3]);
        for corners in [[a, b, c], [a, c, d]] {
            assembler.add_polygon(&corners.map(|corner| (corner, Border::Portal(0))), [corners], Mark::default());
        }
        assembler.finish()
    }

    #[test]
    fn each_kind_of_damage_is_named() {
        type Damage = fn(&mut Tile);
        let cases: [(Damage, &str); 8] = [
            (|tile| tile.vertices[1].x = 9, "outside"),
            (|tile| tile.edges[0].vertex = 4, "does not have"),
            (|tile| tile.origin[0] = 3, "off the grid"),
            (|tile| tile.vertices[1] = [1, 7, 0].into(), "polygon 0 is not convex"),
            (|tile| tile.edges[0].beyond = Beyond::Twin(4), "twin"),
            (|tile| tile.edges[2].beyond = Beyond::Frontier, "frontier"),
            (|tile| tile.triangles[1].swap(0, 1), "polygon 1 has a height triangle that is flat"),
            (|tile| tile.triangles[0] = tile.triangles[1], "juts out"),
        ];
        let frame = crate::base::geom::Frame::from_parts(crate::base::geom::Point::Y, 0);
        let layout = Layout { frame, tile_side: 8, grid_origin: [0; 2], seam_reach: 0, agent: None, radius: 0.0 };
        validate_tile(&square(), &layout).unwrap();
        for (damage, expected) in cases {
            let mut tile = square();
            damage(&mut tile);
            let message = validate_tile(&tile, &layout).unwrap_err().to_string();
            assert!(message.contains(expected), "{message}");
        }
    }

    #[test]
    fn the_quick_containment_test_agrees_with_every_edge() {
        let ring = [(0, 0), (2, 0), (4, 0), (5, 0), (6, 0), (7, 2), (7, 4), (4, 7), (2, 7), (0, 5), (0, 3)];
        for (shift, count) in (0..ring.len()).flat_map(|shift| [6, 8, ring.len()].map(|count| (shift, count))) {
            let mut outline: Vec<_> = ring[..count].iter().map(|&(x, y)| PlanPoint::new(x, y)).collect();
            outline.rotate_left(shift % count);
            for point in (-3..11).flat_map(|x| (-3..11).map(move |y| PlanPoint::new(x, y))) {
                let inside = (0..count).all(|index| turn(outline[index], outline[(index + 1) % count], point) >= 0);
                assert_eq!(contains(&outline, point), inside, "{point:?} in {outline:?}");
            }
        }
    }
}
