//! Turns the text of a flag into a point, a direction or an area id. Ranges are for the library to check.

use waymesh::{Area, Point, Volume};

pub(crate) fn point(text: &str) -> Result<Point, String> {
    let numbers: Option<Vec<f64>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[x, y, z]) => Ok(Point::new(x, y, z)),
        _ => Err("a point is three numbers with commas between them, as in -3,0,2.5".into()),
    }
}

pub(crate) fn direction(text: &str) -> Result<Point, String> {
    let axis = match text.strip_prefix(['+', '-']).unwrap_or(text) {
        "x" | "X" => Point::X,
        "y" | "Y" => Point::Y,
        "z" | "Z" => Point::Z,
        _ => return point(text).map_err(|_| "a direction is an axis, as in z or -y, or three numbers X,Y,Z".into()),
    };
    Ok(if text.starts_with('-') { -axis } else { axis })
}

pub(crate) fn two_points(text: &str) -> Result<[Point; 2], String> {
    let parsed = text.split_once(':').and_then(|(one, other)| Some([point(one).ok()?, point(other).ok()?]));
    parsed.ok_or_else(|| "give two points with a colon between them, as in 0,0,5:20,0,5".into())
}

pub(crate) fn range(text: &str) -> Result<[f64; 2], String> {
    let parsed =
        text.split_once(':').and_then(|(low, high)| Some([low.trim().parse().ok()?, high.trim().parse().ok()?]));
    parsed.ok_or_else(|| "give two numbers with a colon between them, as in -1:2.5".into())
}

pub(crate) fn numbered_cost(text: &str) -> Result<(u8, f64), String> {
    let parsed = text.split_once('=').and_then(|(id, cost)| id.trim().parse().ok().zip(cost.trim().parse().ok()));
    parsed.ok_or_else(|| "give a number from 0 to 255 and a cost, as in 3=2.5".into())
}

/// The name may itself hold a `=`.
pub(crate) fn named_area(text: &str) -> Result<(String, u8), String> {
    let parsed = text.rsplit_once('=').and_then(|(name, id)| Some((name.to_owned(), id.trim().parse().ok()?)));
    parsed.ok_or_else(|| "give a name and an id from 0 to 255, as in water=3".into())
}

pub(crate) fn boxed_area(text: &str) -> Result<Area, String> {
    let area = |(corners, id): (String, u8)| {
        let [one, other] = two_points(&corners).ok()?;
        Some(Area::new(Volume::cuboid(one, other)).with_id(id))
    };
    let parsed = named_area(text).ok().and_then(area);
    parsed.ok_or_else(|| "give two corners and an id from 0 to 255, as in 0,-1,0:4,1,9=3".into())
}

/// An alias, since clap takes a list of lists for something else.
pub(crate) type Outline = Vec<Point>;

pub(crate) fn outline(text: &str) -> Result<Outline, String> {
    let outline = text.split(':').map(point).collect::<Result<Outline, _>>().ok().filter(|own| own.len() >= 3);
    outline.ok_or_else(|| "give three points or more with colons between them, as in 0,0,0:4,0,0:0,0,4".into())
}
