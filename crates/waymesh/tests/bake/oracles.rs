//! The fast stages against slow and plain ways to get the same.

use fastrand::Rng;
use waymesh::voxel::{MarkedTriangles, OpenSpans};
use waymesh::{Baker, Level, Point};

use crate::support::*;

/// The part of a polygon where a linear function is not negative.
fn clip(polygon: Vec<Point>, depth: impl Fn(Point) -> f64) -> Vec<Point> {
    let mut kept = Vec::new();
    for (index, &from) in polygon.iter().enumerate() {
        let to = polygon[(index + 1) % polygon.len()];
        kept.extend((depth(from) >= 0.0).then_some(from));
        if (depth(from) >= 0.0) != (depth(to) >= 0.0) {
            kept.push(from + (to - from) * (depth(from) / (depth(from) - depth(to))));
        }
    }
    kept
}

/// The lowest and the highest point of a triangle within a square.
fn heights_in(triangle: [Point; 3], middle: Point, half: f64) -> Option<[f64; 2]> {
    let sides = [Point::X, -Point::X, Point::Z, -Point::Z];
    let cut = |polygon, side: Point| {
        clip(polygon, |point| half - (point.x - middle.x) * side.x - (point.z - middle.z) * side.z)
    };
    let heights = sides.into_iter().fold(triangle.to_vec(), cut).into_iter().map(|point| [point.y; 2]);
    heights.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}

#[test]
fn a_span_holds_just_the_part_of_a_triangle_in_its_cell() {
    for seed in seeds(300) {
        let mut random = Rng::with_seed(seed);
        let size = random.choice([0.25, 2.0, 8.0]).unwrap();
        let mut triangle = [(); 3].map(|()| Point::from([(); 3].map(|()| f64::from(random.u8(..=64)) / 64.0 * size)));
        if seed % 4 == 0 {
            triangle[2] = Point { y: triangle[2].y, ..(triangle[0] + triangle[1]) * 0.5 };
        }
        // The floor is there to give the triangle a tile.
        let level = level([waymesh::Part::from_triangles(&triangle, &[[0, 1, 2]]), floor(-1.0..9.0, -1.0..9.0, -5.0)]);
        let marked = MarkedTriangles::new(&level, &baker().with_cell(0.25).with_tile_size(4.0)).unwrap();
        for field in marked.tiles().unwrap().iter().map(|tile| tile.rasterize()) {
            let [width, depth] = field.grid().size();
            for cell in (0..width).flat_map(|east| (0..depth).map(move |north| [east, north])) {
                let [least, most] =
                    [0.1248, 0.1252].map(|half| heights_in(triangle, field.grid().point(cell, 0.0), half));
                let found = field.spans(cell).find(|span| span.top > -1.0).map(|span| [span.bottom, span.top]);
                let covers = |outer: Option<[f64; 2]>, inner: Option<[f64; 2]>| {
                    inner.is_none_or(|inner| {
                        outer.is_some_and(|outer| outer[0] < inner[0] + 1e-3 && outer[1] > inner[1] - 1e-3)
                    })
                };
                assert!(covers(found, least) && covers(most, found), "seed {seed}, {cell:?}: {found:?}, not {least:?}");
            }
        }
    }
}

/// A floor of cells that are each a quarter wide, with holes in it, as open spans.
fn sieve(random: &mut Rng, radius: f64) -> OpenSpans {
    let level: Level = level([floor(0.0..10.0, 0.0..10.0, 0.0)]);
    let baker = Baker::new(agent().with_radius(radius)).with_cell(0.25).with_tile_size(0.0);
    let mut open = MarkedTriangles::new(&level, &baker).unwrap().tiles().unwrap()[0].rasterize().open_spans();
    (0..12).for_each(|_| open.set_area(random.usize(..open.span_count()), None).unwrap());
    open
}

/// For each walkable span, the least of a measure of its offsets to the cells that are not walkable.
fn clearances(open: &OpenSpans, measure: impl Fn([f64; 2]) -> f64) -> Vec<(usize, f64)> {
    let [width, depth] = open.grid().size();
    let cells = (0..width).flat_map(|east| (0..depth).map(move |north| [east, north]));
    let blocked: Vec<_> = cells.filter(|&cell| open.spans_at(cell).all(|span| span.area.is_none())).collect();
    let clearance = |cell: [usize; 2]| {
        blocked
            .iter()
            .map(|other| measure([0, 1].map(|axis| cell[axis].abs_diff(other[axis]) as f64)))
            .fold(f64::MAX, f64::min)
    };
    open.spans().filter(|span| span.area.is_some()).map(|span| (span.index, clearance(span.cell))).collect()
}

#[test]
fn erosion_keeps_just_the_squares_that_are_the_radius_from_every_blocked_square() {
    for seed in seeds(30) {
        let mut random = Rng::with_seed(seed);
        let radius = if seed < 6 { 0.25 * seed as f64 } else { between(&mut random, 0.0..1.5) };
        let open = sieve(&mut random, radius);
        let between_squares =
            |offset: [f64; 2]| offset.map(|cells| (cells - 1.0).max(0.0)).iter().map(|c| c * c).sum::<f64>().sqrt();
        let expected: Vec<_> = clearances(&open, between_squares)
            .into_iter()
            .filter(|&(_, cells)| 0.25 * cells >= radius)
            .map(|(span, _)| span)
            .collect();
        let kept: Vec<_> = open.erode().spans().filter(|span| span.area.is_some()).map(|span| span.index).collect();
        assert_eq!(kept, expected, "seed {seed}");
    }
}

#[test]
fn the_distance_field_is_near_the_true_distance() {
    for seed in seeds(10) {
        let open = sieve(&mut Rng::with_seed(seed), 0.0);
        let expected = clearances(&open, |[east, north]| (east * east + north * north).sqrt() - 1.0);
        let field = open.distance_field();
        for (span, cells) in expected {
            assert_near(field.distance(span).unwrap() / 0.25, cells, 0.12 * cells + 0.6);
        }
    }
}
