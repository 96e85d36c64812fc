//! A Delaunay triangulation of a convex polygon that takes more points one by one, each with a height.

use spade::handles::{FaceHandle, FixedFaceHandle, InnerTag};
use spade::{DelaunayTriangulation, HasPosition, Point2, Triangulation as _};

use super::LatticePoint;

impl HasPosition for LatticePoint {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        Point2::new(self.x.into(), self.y.into())
    }
}

/// Triangles are counter-clockwise. Each has a number, which passes to another triangle when an insertion ends it.
#[derive(Debug, Default)]
pub(crate) struct HeightTriangulation(DelaunayTriangulation<LatticePoint>);

pub(crate) type TriangleNumber = FixedFaceHandle<InnerTag>;

impl HeightTriangulation {
    pub(crate) fn reset(&mut self, rim: &[LatticePoint]) {
        self.0.clear();
        // Only a coordinate that no integer has can fail.
        rim.iter().for_each(|&point| _ = self.0.insert(point));
    }

    /// Returns the triangles that have changed.
    pub(crate) fn insert(&mut self, point: LatticePoint) -> impl Iterator<Item = (TriangleNumber, [LatticePoint; 3])> {
        let vertex = self.0.insert(point).ok().map(|vertex| self.0.vertex(vertex));
        vertex.into_iter().flat_map(|vertex| vertex.out_edges()).filter_map(|edge| edge.face().as_inner()).map(numbered)
    }

    pub(crate) fn triangle(&self, number: TriangleNumber) -> [LatticePoint; 3] {
        numbered(self.0.face(number)).1
    }

    pub(crate) fn triangles(&self) -> impl Iterator<Item = (TriangleNumber, [LatticePoint; 3])> {
        self.0.inner_faces().map(numbered)
    }
}

fn numbered(face: FaceHandle<'_, InnerTag, LatticePoint, (), (), ()>) -> (TriangleNumber, [LatticePoint; 3]) {
    (face.fix(), face.vertices().map(|vertex| *vertex.data()))
}
