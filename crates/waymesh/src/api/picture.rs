//! Puts a mesh into a picture, through the same views that any user has.

use super::{Edge, EdgeKind, NavMesh, Polygon};
use crate::draw::{Picture, Scene};
use crate::edit::NamedLink;
use crate::geom::Point;

/// How far rounding to the lattice may have moved a vertex of the height detail off its edge.
const ROUNDING_STEPS: f64 = 2.0;

impl Picture {
    /// A picture of a mesh, with strong lines for its walls and faint ones between its polygons. The links
    /// that are switched on are violet, with an arrow if they lead one way.
    pub fn of_mesh(mesh: &NavMesh) -> Self {
        let mut scene = Scene { agent: mesh.agent().unwrap_or_default(), ..Scene::new(mesh.up()) };
        for polygon in mesh.polygons() {
            scene.ground.extend(polygon.triangles().map(|triangle| (triangle, polygon.area_id())));
            // An imported polygon has no height detail, and may have too many vertices to search for each edge.
            let detail = if mesh.agent().is_some() { surface_vertices(polygon) } else { Vec::new() };
            for edge in polygon.edges() {
                let lines = match edge.kind {
                    EdgeKind::Wall | EdgeKind::Frontier => &mut scene.walls,
                    EdgeKind::Portal(neighbor) if neighbor < polygon.id() => &mut scene.portals,
                    EdgeKind::Portal(_) => continue,
                };
                lines.extend(follow_surface(mesh, edge, &detail).windows(2).map(|ends| [ends[0], ends[1]]));
            }
        }
        for NamedLink { record, .. } in mesh.overlay.links.all().into_iter().filter(|link| link.is_enabled) {
            scene.links.extend(record.crossings().map(|ends| (ends, record.link.one_way)));
        }
        Self::new(scene)
    }
}

fn surface_vertices(polygon: Polygon<'_>) -> Vec<Point> {
    polygon.triangles().flatten().collect()
}

/// The edge's ends and the vertices between them. A straight edge would dive under every bump, and be hidden there.
fn follow_surface(mesh: &NavMesh, Edge { start, end, .. }: Edge, vertices: &[Point]) -> Vec<Point> {
    let across = mesh.up().cross(end - start).normalized().unwrap_or_default();
    let along = across.cross(mesh.up());
    let progress = |point: Point| (point - start).dot(along);
    let slack = ROUNDING_STEPS * mesh.resolution();
    let is_on_edge = |&vertex: &Point| {
        (vertex - start).dot(across).abs() <= slack && (slack..progress(end) - slack).contains(&progress(vertex))
    };
    let mut line: Vec<Point> = vertices.iter().copied().filter(is_on_edge).chain([start, end]).collect();
    line.sort_by(|&a, &b| progress(a).total_cmp(&progress(b)));
    line.dedup();
    line
}
