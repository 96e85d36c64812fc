//! Level geometry from the meshes that are drawn.

use std::collections::HashMap;
use std::sync::Arc;

use bevy_asset::{AssetEvent, AssetId, Assets};
use bevy_ecs::prelude::*;
use bevy_mesh::{Mesh, Mesh3d, PrimitiveTopology};
use bevy_transform::components::GlobalTransform;
use waymesh::Part;

use crate::geometry::{NavGeometry, Reshaped};
use crate::messages::Errors;
use crate::objects::Objects;
use crate::presence::Back;
use crate::surface::OnSurface;

pub(crate) const SOURCE: &str = "Mesh3d";

/// Each mesh is read once, because the renderer may take its vertices away after the first frame.
type Known = HashMap<AssetId<Mesh>, Arc<[Part]>>;

type Placed<'a> = (Entity, &'a Mesh3d, &'a NavGeometry, &'a GlobalTransform, Option<&'a OnSurface>);

pub(crate) fn collect(
    (all, touched): (Query<Placed>, Query<Placed, Reshaped<Mesh3d>>),
    (assets, mut events): (Res<Assets<Mesh>>, MessageReader<AssetEvent<Mesh>>),
    mut back: Back,
    mut known: Local<Known>,
    mut objects: ResMut<Objects>,
    mut errors: Errors,
) {
    let mut has_news = false;
    for event in events.read() {
        if let AssetEvent::Modified { id } | AssetEvent::Unused { id } = event {
            known.remove(id);
        }
        has_news |= matches!(event, AssetEvent::Added { .. } | AssetEvent::Modified { .. });
    }
    let place = |(entity, mesh, geometry, transform, mark): Placed| {
        if let Some(asset) = assets.get(mesh).filter(|_| !known.contains_key(&mesh.id())) {
            let part = part(asset).map_err(|cause| errors.report(entity, cause));
            known.insert(mesh.id(), part.into_iter().collect());
        }
        let object = known.get(&mesh.id()).map(|parts| geometry.object(parts.clone(), transform, mark));
        objects.0.set((entity, SOURCE), object);
    };
    let back = all.iter_many(back.read());
    if has_news { all.iter().for_each(place) } else { touched.iter().chain(back).for_each(place) }
}

fn part(mesh: &Mesh) -> Result<Part, String> {
    let unreadable = |cause| format!("its mesh cannot be read: {cause}");
    let positions = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).map_err(unreadable)?;
    let positions = positions.as_float3().ok_or("its mesh's positions are not three floats each")?;
    let indices: Vec<u32> = match mesh.try_indices_option().map_err(unreadable)? {
        Some(indices) => indices.iter().map(|index| index as u32).collect(),
        None => (0..positions.len() as u32).collect(),
    };
    match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => Ok(Part::from_indices(positions, &indices)),
        PrimitiveTopology::TriangleStrip => {
            let turned = |(number, run): (usize, &[u32])| [run[number % 2], run[1 - number % 2], run[2]];
            Ok(Part::from_triangles(positions, &indices.windows(3).enumerate().map(turned).collect::<Vec<_>>()))
        }
        other => Err(format!("its mesh is a {other:?}, which has no faces")),
    }
}
