//! Draws triangles on a canvas, eight cells at a time and with no clipping.
//!
//! The highest point of a triangle in a cell is the optimum of a linear program in two variables, so two constraints
//! decide it. It is therefore the least of three bounds that are cheap to have: the highest point in the cell's row,
//! the highest in its column, and the highest of the triangle's plane over the cell. The lowest point is alike.
//!
//! Only exactly rounded operations are used, and no fused ones, so every processor gives the same spans.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8, i32x8};

use super::canvas::{Canvas, Fragments, LANES};
use super::slices::{Extent, GRAINS, Slicer, Vertex};
use super::span::{NO_MARK, mark};
use crate::bake::voxel::TileTriangles;
use crate::geom::{LatticePoint, Point};

/// A plane that climbs more cells than this within one is as good as upright, and bounds nothing.
const STEEPEST_CELLS: f32 = 1000.0;

const LANE_NUMBERS: [f32; LANES] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];

pub(super) fn draw(instructions: fearless_simd::Level, tile: &TileTriangles<'_>, canvas: &mut Canvas) {
    dispatch!(instructions, simd => draw_all(simd, tile, canvas));
}

#[inline(always)]
fn draw_all<S: Simd>(simd: S, tile: &TileTriangles<'_>, canvas: &mut Canvas) {
    let nothing = f32x8::splat(simd, 0.0);
    let mut columns = vec![Extent { least: nothing, most: nothing }; tile.grid.width.div_ceil(LANES)];
    for triangle in bottom_up(tile) {
        if let Some(triangle) = Placed::new(tile, triangle as usize) {
            triangle.measure_columns(simd, &mut columns);
            triangle.draw_rows(simd, &columns, canvas);
        }
    }
}

/// The tile's triangles, roughly from the lowest up. The order changes no result, but this one draws each storey of a
/// column in one go.
fn bottom_up(tile: &TileTriangles<'_>) -> Vec<u32> {
    const BANDS: usize = 256;
    let lowest = |&triangle: &u32| {
        tile.marked.corners(triangle as usize).map(|corner| corner.z).into_iter().fold(i32::MAX, i32::min)
    };
    let heights: Vec<_> = tile.triangles.iter().map(lowest).collect();
    let (least, most) =
        heights.iter().fold((i32::MAX, 0), |(least, most), &height| (height.min(least), height.max(most)));
    let band_steps =
        ((most - least) as u32 / BANDS as u32 + 1).max(tile.grid.settings.height_steps as u32 / 4).next_power_of_two();
    let band = |height: i32| ((height - least) >> band_steps.trailing_zeros()) as usize;
    let mut ends = [0; BANDS + 1];
    heights.iter().for_each(|&height| ends[band(height) + 1] += 1);
    (1..BANDS).for_each(|band| ends[band] += ends[band - 1]);
    let mut ordered = vec![0; heights.len()];
    for (&triangle, height) in tile.triangles.iter().zip(heights) {
        ordered[ends[band(height)]] = triangle;
        ends[band(height)] += 1;
    }
    ordered
}

/// A triangle on a grid. Positions are in cells, and heights in steps over its lowest corner.
struct Placed {
    /// For strips that are rows.
    vertices: [Vertex; 3],
    lowest: i32,
    tallest: f32,
    /// The first and the last that it may touch, within the grid.
    columns: [usize; 2],
    rows: [usize; 2],
    /// The triangle's own first and last column, which may be off the grid.
    own_columns: [f32; 2],
    plane: Plane,
    mark: i32,
    is_closed: bool,
}

struct Plane {
    /// For each cell eastward and northward.
    slopes: [f32; 2],
    /// How far the plane gets below and above its height at a cell's low corner.
    reach: [f32; 2],
}

impl Plane {
    #[inline(always)]
    fn new([a, b, c]: [Vertex; 3], cell_steps: i32) -> Self {
        let from_first = |to: Vertex| Point::from([to.along - a.along, to.across - a.across, to.height - a.height]);
        let normal = from_first(b).cross(from_first(c));
        let scale = -1.0 / normal.z;
        let [east, north] = [(normal.x * scale) as f32, (normal.y * scale) as f32];
        if east.abs() + north.abs() < STEEPEST_CELLS * cell_steps as f32 {
            Self {
                slopes: [east, north],
                reach: [least(east, 0.0) + least(north, 0.0), most(east, 0.0) + most(north, 0.0)],
            }
        } else {
            Self { slopes: [0.0; 2], reach: [f32::MIN, f32::MAX] }
        }
    }
}

/// Unlike `f32::min`, this is one instruction.
#[inline(always)]
fn least(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn most(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// The first and the last cell that three coordinates touch. One on a border between cells touches only one of them.
#[inline(always)]
fn cells_touched(a: f32, b: f32, c: f32) -> [f32; 2] {
    let first = least(least(a, b), c).floor();
    [first, most(most(most(a, b), c).ceil() - 1.0, first)]
}

#[inline(always)]
fn on_grid([first, last]: [f32; 2], count: usize) -> Option<[usize; 2]> {
    let (first, last) = ((first as i32).max(0), (last as i32).min(count as i32 - 1));
    (first <= last).then_some([first as usize, last as usize])
}

impl Placed {
    #[inline(always)]
    fn new(tile: &TileTriangles<'_>, triangle: usize) -> Option<Self> {
        let (marked, grid) = (tile.marked, &tile.grid);
        let settings = &grid.settings;
        let corners = marked.corners(triangle);
        let lowest = corners[0].z.min(corners[1].z).min(corners[2].z);
        let edge = |axis: usize| {
            let corner_cell = [grid.corner_cell.x, grid.corner_cell.y][axis];
            (grid.origin[axis] - marked.origin[axis]) as i32 - corner_cell * settings.cell_steps
        };
        let grains_per_step = f64::from(GRAINS) / f64::from(settings.cell_steps);
        let cells =
            |steps: i32, axis: usize| (f64::from(steps - edge(axis)) * grains_per_step + 0.5).floor() as f32 / GRAINS;
        let vertex =
            |at: LatticePoint| Vertex { across: cells(at.y, 1), along: cells(at.x, 0), height: (at.z - lowest) as f32 };
        let [a, b, c] = [vertex(corners[0]), vertex(corners[1]), vertex(corners[2])];
        let own_columns = cells_touched(a.along, b.along, c.along);
        let columns = on_grid(own_columns, grid.width)?;
        let rows = on_grid(cells_touched(a.across, b.across, c.across), grid.depth)?;
        let plane = Plane::new([a, b, c], settings.cell_steps);
        let rise = (plane.slopes[0].abs() + plane.slopes[1].abs()).ceil() as i32;
        Some(Self {
            vertices: [a, b, c],
            lowest,
            tallest: most(most(a.height, b.height), c.height),
            columns,
            rows,
            own_columns,
            plane,
            mark: mark(marked.surfaces[triangle], rise.min(settings.max_rise_steps)),
            is_closed: marked.level.tags()[triangle].closed && !settings.hollow,
        })
    }

    /// Writes the triangle's extent in height for each of its columns.
    #[inline(always)]
    fn measure_columns<S: Simd>(&self, simd: S, columns: &mut [Extent<S>]) {
        let blocks = self.columns[0] / LANES..self.columns[1] / LANES + 1;
        let whole = Extent { least: f32x8::splat(simd, 0.0), most: f32x8::splat(simd, self.tallest) };
        if self.tallest == 0.0 || self.own_columns[0] == self.own_columns[1] {
            return columns[blocks].fill(whole);
        }
        let turned = |vertex: Vertex| Vertex { across: vertex.along, along: vertex.across, ..vertex };
        let slicer = Slicer::new([turned(self.vertices[0]), turned(self.vertices[1]), turned(self.vertices[2])]);
        for block in blocks {
            let [_, heights] = slicer.slices(simd, numbers_from(simd, block * LANES));
            columns[block] = Extent { least: heights.least.max(whole.least), most: heights.most.min(whole.most) };
        }
    }

    #[inline(always)]
    fn draw_rows<S: Simd>(&self, simd: S, columns: &[Extent<S>], canvas: &mut Canvas) {
        let slicer = Slicer::new(self.vertices);
        let [own_first, own_last] = self.own_columns;
        for first_row in (self.rows[0]..self.rows[1] + 1).step_by(LANES) {
            let strips = numbers_from(simd, first_row);
            let [along, heights] = slicer.slices(simd, strips);
            let first = along.least.floor().max(own_first).min(own_last);
            let last = (along.most.ceil() - 1.0).max(first).min(own_last);
            let first = first.max(self.columns[0] as f32).to_int::<i32x8<S>>().to_array();
            let last = last.min(self.columns[1] as f32).to_int::<i32x8<S>>().to_array();
            let [from, to] = if self.is_closed { slicer.crossings(strips) } else { [strips; 2] };
            let plane = (strips - self.vertices[0].across) * self.plane.slopes[1] + self.vertices[0].height;
            let (lowest, highest) = (heights.least.to_array(), heights.most.to_array());
            let (from, to, plane) = (from.to_array(), to.to_array(), plane.to_array());
            for lane in 0..LANES.min(self.rows[1] + 1 - first_row) {
                let row = Row {
                    number: first_row + lane,
                    cells: [first[lane], last[lane]],
                    heights: [lowest[lane], highest[lane]],
                    crossings: [from[lane], to[lane]],
                    plane: plane[lane],
                };
                self.draw_row(simd, &row, columns, canvas);
            }
        }
    }

    #[inline(always)]
    fn draw_row<S: Simd>(&self, simd: S, row: &Row, columns: &[Extent<S>], canvas: &mut Canvas) {
        let [first, last] = row.cells;
        if first > last {
            return;
        }
        let (zero, one) = (i32x8::splat(simd, 0), i32x8::splat(simd, 1));
        for block in first as usize / LANES..last as usize / LANES + 1 {
            let cells = numbers_from(simd, block * LANES);
            let floor = columns[block].least.max(row.heights[0]);
            let roof = columns[block].most.min(row.heights[1]).max(floor);
            let plane = (cells - self.vertices[0].along) * self.plane.slopes[0] + row.plane;
            // To the nearest step: rounding outward would turn a last bit's noise into a whole one.
            let bottom = ((plane + self.plane.reach[0]).max(floor).min(roof) + 0.5).to_int::<i32x8<S>>() + self.lowest;
            let top = ((plane + self.plane.reach[1]).max(floor).min(roof) + 0.5).to_int::<i32x8<S>>() + self.lowest;
            let middles = cells + 0.5;
            let exits = middles.simd_ge(row.crossings[0]).select(one, zero)
                - middles.simd_ge(row.crossings[1]).select(one, zero);
            let mark = i32x8::splat(simd, self.mark);
            let fragments =
                Fragments { bottom, top, mark_top: if self.mark == NO_MARK { mark } else { top }, mark, exits };
            canvas.add(simd, row.number, block, fragments, cells.simd_ge(first as f32) & cells.simd_le(last as f32));
        }
    }
}

/// A triangle's slice in one row.
struct Row {
    number: usize,
    cells: [i32; 2],
    heights: [f32; 2],
    crossings: [f32; 2],
    /// The plane's height on the row's southern border, due south or north of the first vertex.
    plane: f32,
}

#[inline(always)]
fn numbers_from<S: Simd>(simd: S, first: usize) -> f32x8<S> {
    f32x8::load_array(simd, LANE_NUMBERS) + first as i32 as f32
}
