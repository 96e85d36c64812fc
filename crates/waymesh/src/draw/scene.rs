//! What a picture shows, in the level's units and axes, with nothing yet said of how it looks.

use crate::agent::Agent;
use crate::geom::Point;

#[derive(Clone, Default)]
pub(crate) struct Scene {
    pub up: Point,
    /// Decides which faces of the level are steep.
    pub agent: Agent,
    pub level: Vec<[Point; 3]>,
    /// The mesh's triangles, counter-clockwise from above, each with its area id.
    pub ground: Vec<([Point; 3], u8)>,
    /// Each once, not once for each of its polygons.
    pub portals: Vec<[Point; 2]>,
    pub walls: Vec<[Point; 2]>,
    /// The ends of each link, and whether it leads only from the first to the second.
    pub links: Vec<([Point; 2], bool)>,
    /// The corners of each path.
    pub paths: Vec<Vec<Point>>,
    /// The legs of the paths that are links.
    pub links_taken: Vec<[Point; 2]>,
    pub marks: Vec<Point>,
}

impl Scene {
    pub(crate) fn new(up: Point) -> Self {
        Self { up, ..Self::default() }
    }

    /// All that must be in view.
    pub(super) fn vertices(&self) -> impl Iterator<Item = Point> {
        let surfaces = self.level_vertices().chain(self.ground_vertices());
        surfaces.chain(self.paths.iter().flatten().copied())
    }

    pub(super) fn level_vertices(&self) -> impl Iterator<Item = Point> {
        self.level.as_flattened().iter().copied()
    }

    pub(super) fn ground_vertices(&self) -> impl Iterator<Item = Point> {
        self.ground.iter().flat_map(|&(triangle, _)| triangle)
    }
}
