//! `waymesh field`: the way from each of some points to the nearest of some goals.

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use serde::Serialize;
use waymesh::{Bounds, Field, FieldOptions, Flow, Goal, NavMesh, Picture, Point};

use crate::console::{self, Console};
use crate::failure::{Failure, Outcome};
use crate::flags::{FilterFlags, PictureFlags, ShapeFlags, values};
use crate::wording::{Moved, Rounded};

#[derive(Args)]
#[command(group = ArgGroup::new("questions").args(["points", "at", "picture"]).required(true).multiple(true))]
pub(crate) struct Arguments {
    /// A .wm file
    mesh: PathBuf,
    /// A goal. May be repeated. Goals are numbered from 0: points first, then segments, polygons and boxes
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    #[arg(required_unless_present = "shapes")]
    to: Vec<Point>,
    #[command(flatten)]
    shapes: ShapeFlags,
    /// A goal is reached on coming within this distance of it
    #[arg(long, value_name = "LENGTH", default_value_t = 0.0, allow_hyphen_values = true)]
    range: f64,
    /// A text file with a point to look up on each line: three numbers
    #[arg(long, value_name = "FILE")]
    points: Option<PathBuf>,
    /// A point to look up. May be repeated
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true, conflicts_with = "points")]
    at: Vec<Point>,
    #[arg(help = "How far a goal or a point may be from the mesh, in three dimensions [default: no limit]")]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    max_distance: Option<f64>,
    #[arg(help = "Leave out the ground from which a goal costs more [default: no limit]")]
    #[arg(long, value_name = "COST", allow_hyphen_values = true)]
    max_cost: Option<f64>,
    /// Keep to the polygons that meet the box from a low corner to a high one
    #[arg(long, value_name = "X,Y,Z:X,Y,Z", value_parser = values::two_points, allow_hyphen_values = true)]
    region: Option<[Point; 2]>,
    /// The radius of an agent that is wider than the one that the mesh was made for
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    radius: Option<f64>,
    #[command(flatten)]
    filter: FilterFlags,
    /// Draw the field into a .png or .svg file
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    #[command(flatten)]
    drawing: PictureFlags,
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Outcome {
    let inputs: Vec<_> = arguments.points.iter().chain([&arguments.mesh]).map(PathBuf::as_path).collect();
    arguments.drawing.check_for(arguments.picture.as_deref(), &inputs)?;
    let mesh = NavMesh::open(&arguments.mesh)?;
    let points = arguments.points.as_ref().map(waymesh::read_points).transpose()?;
    let mesh = arguments.radius.map(|radius| mesh.for_radius(radius)).transpose()?.unwrap_or(mesh);
    let field = arguments.find(&mesh)?;
    if let Some(file) = &arguments.picture {
        let picture = arguments.drawing.apply(Picture::of_field(&field))?;
        arguments.to.iter().fold(picture, |picture, &goal| picture.with_mark(goal)).save(file)?;
    }
    for (index, &point) in points.as_ref().unwrap_or(&arguments.at).iter().enumerate() {
        let flow = field.at(point).map_err(|error| match &arguments.points {
            Some(file) => Failure::in_file(file, format_args!("point {}: {error}", index + 1)),
            None => error.into(),
        })?;
        console.answer(&Answer::of(&field, point, flow))?;
    }
    Ok(())
}

impl Arguments {
    fn find(&self, mesh: &NavMesh) -> Outcome<Field> {
        let options = FieldOptions::default()
            .with_filter(self.filter.filter())
            .with_max_distance(self.max_distance.unwrap_or(f64::INFINITY))
            .with_max_cost(self.max_cost.unwrap_or(f64::INFINITY));
        let options =
            self.region.iter().fold(options, |options, &[low, high]| options.with_region(Bounds { low, high }));
        let goals = self.to.iter().map(|&point| Goal::from(point)).chain(self.shapes.goals());
        let field = mesh.field_with(goals.map(|goal| goal.within(self.range)), &options)?;
        for (number, _) in field.moved().iter().enumerate().filter(|(_, moved)| moved.is_none()) {
            console::warning(format_args!("goal {number} is off the mesh, so nothing leads to it"));
        }
        Ok(field)
    }
}

#[derive(Serialize)]
struct Answer {
    cost: Option<f64>,
    goal: Option<usize>,
    next: Option<[f64; 3]>,
    link: Option<serde_json::Value>,
    /// How far the point and its goal each moved to reach the mesh.
    moved: Option<[f64; 2]>,
}

impl Answer {
    fn of(field: &Field, point: Point, flow: Option<Flow>) -> Self {
        let link = flow.and_then(|flow| flow.link).map(|link| {
            let (from, to) = (link.from.to_array(), link.to.to_array());
            serde_json::json!({ "id": link.id, "kind": link.kind, "reversed": link.is_reversed, "from": from, "to": to })
        });
        Self {
            cost: flow.map(|flow| flow.cost),
            goal: flow.map(|flow| flow.goal),
            next: flow.map(|flow| flow.next.to_array()),
            link,
            moved: flow.and_then(|flow| Some([flow.point.distance(point), field.moved()[flow.goal]?])),
        }
    }
}

impl Display for Answer {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let (Some(cost), Some(goal), Some(next)) = (self.cost, self.goal, self.next) else {
            return write!(out, "No goal is reached");
        };
        write!(out, "Goal {goal} at a cost of {}, by way of {}", Rounded(cost), Rounded(Point::from(next)))?;
        if self.link.is_some() {
            write!(out, " and a link")?;
        }
        write!(out, "{}", Moved(["point", "goal"], self.moved))
    }
}
