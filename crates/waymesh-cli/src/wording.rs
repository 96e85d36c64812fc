//! Numbers as people like to read them. JSON never goes through here.

use std::fmt::{self, Display, Formatter};

use waymesh::Point;

/// A number of things, and the noun for one of them.
pub(crate) struct Count(pub usize, pub &'static str);

impl Display for Count {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}{}", self.0, self.1, if self.0 == 1 { "" } else { "s" })
    }
}

/// Three decimals, or six below 1 for the sake of levels in large units, with no zeros at the end.
pub(crate) struct Rounded<T>(pub T);

impl Display for Rounded<f64> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        if self.0.abs() >= 1e15 {
            return write!(out, "{:.3e}", self.0);
        }
        let digits = format!("{:.*}", if self.0.abs() < 1.0 { 6 } else { 3 }, self.0);
        match digits.trim_end_matches('0').trim_end_matches('.') {
            "-0" => out.pad("0"),
            short => out.pad(short),
        }
    }
}

impl Display for Rounded<Point> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let [x, y, z] = self.0.to_array().map(Rounded);
        write!(out, "{x},{y},{z}")
    }
}

/// A surface's faults or repairs, one a line, and the weld distance that they were found with.
pub(crate) fn write_counts(
    out: &mut Formatter<'_>,
    counts: impl IntoIterator<Item = (&'static str, usize)>,
    weld: f64,
) -> fmt::Result {
    counts.into_iter().try_for_each(|(label, count)| write!(out, "\n  {label:24}{count}"))?;
    write!(out, "\n  {:24}{}", "weld distance", Rounded(weld))
}

/// The clauses that tell how far each of two ends moved to reach the mesh, for those that did.
pub(crate) struct Moved(pub [&'static str; 2], pub Option<[f64; 2]>);

impl Display for Moved {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let distances = self.1.unwrap_or_default().map(|distance| Rounded(distance).to_string());
        let mut moved = self.0.iter().zip(distances).filter(|(_, distance)| *distance != Rounded(0.0).to_string());
        moved.try_for_each(|(end, distance)| write!(out, "; the {end} moved by {distance} to reach the mesh"))
    }
}
