//! Bakes with rerecast, a Rust port of Recast. It has no runtime mesh, so its time ends before any tiles are joined.

use anyhow::Result;
use glam::{UVec3, Vec3A, Vec3Swizzles};
use rerecast::{
    Aabb3d, AreaType, BuildContoursFlags, CompactHeightfield, DetailNavmesh, Heightfield, HeightfieldBuilder,
    PolygonNavmesh, TriMesh,
};

use super::settings::Settings;
use super::tiling::{TileGrid, Tiling, Window};
use crate::quality::Coverage;
use crate::scenes::{Cells, Scene};

pub struct Mesh {
    tiles: Vec<(PolygonNavmesh, DetailNavmesh)>,
}

impl Mesh {
    pub fn coverage(&self) -> Coverage {
        let tiles = || self.tiles.iter().map(|(polygons, _)| polygons);
        Coverage { polygons: tiles().map(PolygonNavmesh::polygon_count).sum(), area: tiles().map(plan_area).sum() }
    }
}

pub fn bake(scene: &Scene, cells: Cells, tiling: Tiling) -> Result<Mesh> {
    let settings = Settings::new(scene.agent, cells);
    let vertices = scene.soup.vertices.iter().copied().map(Vec3A::from).collect();
    let mut input = TriMesh { vertices, ..TriMesh::default() };
    let mut tiles = Vec::new();
    for tile in TileGrid::new(&scene.soup, &settings, tiling).tiles() {
        input.indices = tile.triangles.iter().copied().map(UVec3::from).collect();
        input.area_types = vec![AreaType::NOT_WALKABLE; input.indices.len()];
        input.mark_walkable_triangles(settings.slope_degrees.to_radians());
        let spans = open_spans(rasterize(&input, &tile.window, &settings)?, &settings)?;
        tiles.push(polygons(spans, &tile.window, &settings)?);
    }
    Ok(Mesh { tiles })
}

fn rasterize(input: &TriMesh, window: &Window, settings: &Settings) -> Result<Heightfield> {
    let aabb = Aabb3d { min: window.low.into(), max: window.high.into() };
    let builder = HeightfieldBuilder { aabb, cell_size: settings.cell, cell_height: settings.cell_height };
    let mut heightfield = builder.build()?;
    heightfield.rasterize_triangles(input, settings.climb_cells)?;
    Ok(heightfield)
}

fn open_spans(mut heightfield: Heightfield, settings: &Settings) -> Result<CompactHeightfield> {
    heightfield.filter_low_hanging_walkable_obstacles(settings.climb_cells);
    heightfield.filter_ledge_spans(settings.height_cells, settings.climb_cells);
    heightfield.filter_walkable_low_height_spans(settings.height_cells);
    let mut spans = heightfield.into_compact(settings.height_cells, settings.climb_cells)?;
    spans.erode_walkable_area(settings.radius_cells);
    Ok(spans)
}

fn polygons(
    mut spans: CompactHeightfield,
    window: &Window,
    settings: &Settings,
) -> Result<(PolygonNavmesh, DetailNavmesh)> {
    spans.build_distance_field();
    spans.build_regions(
        window.border_cells.try_into()?,
        settings.smallest_region_cells,
        settings.merged_region_cells,
    )?;
    let flags = BuildContoursFlags::default();
    let contours = spans.build_contours(settings.edge_error_cells, settings.longest_edge_cells, flags);
    let polygons = contours.into_polygon_mesh(settings.polygon_vertices)?;
    let detail = DetailNavmesh::new(&polygons, &spans, settings.sample_distance, settings.sample_error)?;
    Ok((polygons, detail))
}

fn plan_area(tile: &PolygonNavmesh) -> f64 {
    let point = |vertex: u16| tile.vertices[usize::from(vertex)].xz().as_dvec2() * f64::from(tile.cell_size);
    let areas = tile.polygons().map(|polygon| {
        let points: Vec<_> = polygon.map(point).collect();
        let sides = points.iter().zip(points.iter().cycle().skip(1));
        sides.map(|(start, &end)| start.perp_dot(end)).sum::<f64>().abs() / 2.0
    });
    areas.sum()
}
