//! The solids of obstacles and areas.

use bevy_math::{Vec3, Vec3A};
use bevy_reflect::Reflect;
use bevy_transform::components::GlobalTransform;
use waymesh::Volume;

use crate::convert::to_point;

/// A solid round an entity's origin, like Bevy's primitives. It moves, turns and scales with the entity.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum NavShape {
    /// A box of this size. When it tilts, the upright box round it counts.
    Cuboid(Vec3),
    /// A cylinder that stays upright.
    Cylinder {
        /// It grows with the entity's largest scale sideways.
        radius: f32,
        /// From its base to its top.
        height: f32,
    },
}

impl NavShape {
    pub(crate) fn volume(self, transform: &GlobalTransform, up: Vec3) -> Volume {
        let (centre, matrix) = (transform.translation(), transform.affine().matrix3);
        let axes = [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(Vec3A::to_vec3);
        let flat = axes.map(|axis| axis.reject_from_normalized(up));
        match self {
            Self::Cuboid(size) => {
                let half_extent =
                    |way: Vec3| 0.5 * Vec3::from_array(axes.map(|axis| axis.dot(way))).abs().dot(size.abs());
                let longest =
                    (0..3).map(|axis| flat[axis] * size[axis]).max_by(|a, b| a.length().total_cmp(&b.length()));
                let along = longest.and_then(Vec3::try_normalize).unwrap_or(up.any_orthonormal_vector());
                let [along, across, rise] = [along, up.cross(along), up].map(|way| way * half_extent(way));
                let corners = [along + across, across - along, -along - across, along - across];
                Volume::prism(corners.map(|corner| to_point(centre - rise + corner)), f64::from(2.0 * rise.length()))
            }
            Self::Cylinder { radius, height } => {
                let radius = radius * flat.iter().fold(0.0, |most, axis| axis.length().max(most));
                let height = height * Vec3::from_array(axes.map(|axis| axis.dot(up))).length();
                Volume::cylinder(to_point(centre - up * (0.5 * height)), radius.into(), height.into())
            }
        }
    }
}
