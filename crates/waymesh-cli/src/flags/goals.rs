//! Goals that are shapes.

use clap::Args;
use waymesh::{Goal, Point, Volume};

use super::values;

#[derive(Args)]
#[group(id = "shapes", multiple = true)]
pub(crate) struct ShapeFlags {
    /// A goal that is any point between two. May be repeated
    #[arg(long, value_name = "X,Y,Z:X,Y,Z", value_parser = values::two_points, allow_hyphen_values = true)]
    to_segment: Vec<[Point; 2]>,
    /// A goal that is any point within an outline. May be repeated
    #[arg(long, value_name = "X,Y,Z:X,Y,Z:...", value_parser = polygon, allow_hyphen_values = true)]
    to_polygon: Vec<Goal>,
    /// A goal that is any ground in or against the box between two corners, such as a building. May be repeated
    #[arg(long, value_name = "X,Y,Z:X,Y,Z", value_parser = values::two_points, allow_hyphen_values = true)]
    to_box: Vec<[Point; 2]>,
}

impl ShapeFlags {
    /// The segments, then the polygons, then the boxes.
    pub(crate) fn goals(&self) -> impl Iterator<Item = Goal> {
        let segments = self.to_segment.iter().map(|&[from, to]| Goal::segment(from, to));
        let boxes = self.to_box.iter().map(|&[corner, opposite]| Volume::cuboid(corner, opposite).into());
        segments.chain(self.to_polygon.iter().cloned()).chain(boxes)
    }
}

fn polygon(text: &str) -> Result<Goal, String> {
    values::outline(text).map(Goal::polygon)
}
