//! Writes a drawing as SVG. It holds numbers only, so no name from a level can become markup.

use std::fmt::{self, Display, Formatter};

use super::shape::{Color, Drawing, Ink};

pub(super) fn write(drawing: &Drawing) -> String {
    Svg(drawing).to_string()
}

struct Svg<'a>(&'a Drawing);

impl Display for Svg<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Drawing { width, height, paper, .. } = *self.0;
        write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
        writeln!(out, r#"viewBox="0 0 {width} {height}" fill="none" stroke-linecap="round" stroke-linejoin="round">"#)?;
        write!(out, r#"<rect width="{width}" height="{height}""#)?;
        write_color(out, "fill", paper)?;
        writeln!(out, "/>")?;
        for (ink, mut figures) in self.0.shapes() {
            write!(out, "<path")?;
            write_ink(out, ink)?;
            write!(out, r#" d=""#)?;
            figures.try_for_each(|figure| write_figure(out, figure))?;
            writeln!(out, r#""/>"#)?;
        }
        writeln!(out, "</svg>")
    }
}

fn write_ink(out: &mut Formatter<'_>, ink: Ink) -> fmt::Result {
    match ink {
        Ink::Fill(color) => write_color(out, "fill", color),
        Ink::Stroke { color, width } => {
            write_color(out, "stroke", color)?;
            write!(out, r#" stroke-width="{width:.3}""#)
        }
    }
}

fn write_color(out: &mut Formatter<'_>, attribute: &str, Color([red, green, blue, opacity]): Color) -> fmt::Result {
    write!(out, r##" {attribute}="#{red:02x}{green:02x}{blue:02x}""##)?;
    match opacity {
        u8::MAX => Ok(()),
        _ => write!(out, r#" {attribute}-opacity="{:.2}""#, f64::from(opacity) / 255.0),
    }
}

/// After a move, further points are lines, and a fill closes its figures by itself.
fn write_figure(out: &mut Formatter<'_>, figure: &[[f32; 2]]) -> fmt::Result {
    let mut points = figure.iter().enumerate();
    points.try_for_each(|(index, [x, y])| write!(out, "{}{x:.2},{y:.2}", if index == 0 { 'M' } else { ' ' }))
}
