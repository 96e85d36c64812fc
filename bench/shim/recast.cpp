// Takes one tile through Recast's stages and adds it to a Detour mesh. src/peers/recast.rs is the other side.

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <memory>
#include <vector>

// The same layout as `Settings` in src/peers/settings.rs, which describes the fields.
struct Settings {
    float cell, cell_height, slope_degrees, edge_error_cells, sample_distance, sample_error;
    unsigned short radius_cells, height_cells, climb_cells, longest_edge_cells;
    unsigned short smallest_region_cells, merged_region_cells, polygon_vertices;
};

// The same layout as `Window` in src/peers/tiling.rs.
struct Window {
    int column, row, width_cells, depth_cells, border_cells;
    float low[3], high[3];
};

namespace {

struct Triangles {
    const float* vertices;
    int vertex_count;
    const int* indices;
    int count;
};

// Each stage returns false where Recast does. The results live as long as the bake.
class TileBake {
public:
    TileBake(const Settings& settings, const Window& window) : settings(settings), window(window) {}

    bool find_open_spans(const Triangles& triangles) {
        rcHeightfield heightfield;
        if (!rasterize(triangles, heightfield)) return false;
        rcFilterLowHangingWalkableObstacles(&context, settings.climb_cells, heightfield);
        rcFilterLedgeSpans(&context, settings.height_cells, settings.climb_cells, heightfield);
        rcFilterWalkableLowHeightSpans(&context, settings.height_cells, heightfield);
        return rcBuildCompactHeightfield(&context, settings.height_cells, settings.climb_cells, heightfield, spans) &&
               rcErodeWalkableArea(&context, settings.radius_cells, spans);
    }

    bool find_regions() {
        return rcBuildDistanceField(&context, spans) &&
               rcBuildRegions(&context, spans, window.border_cells, settings.smallest_region_cells,
                              settings.merged_region_cells);
    }

    bool find_polygons() {
        rcContourSet contours;
        if (!rcBuildContours(&context, spans, settings.edge_error_cells, settings.longest_edge_cells, contours)) {
            return false;
        }
        if (contours.nconts == 0) return true;
        return rcBuildPolyMesh(&context, contours, settings.polygon_vertices, polygons) &&
               rcBuildPolyMeshDetail(&context, polygons, spans, settings.sample_distance, settings.sample_error,
                                     *detail);
    }

    bool add_to(dtNavMesh& mesh) {
        if (polygons.npolys == 0) return true;
        // Detour's default filter passes only polygons that have a flag.
        std::fill_n(polygons.flags, polygons.npolys, 1);
        dtNavMeshCreateParams description = describe();
        unsigned char* data = nullptr;
        int size = 0;
        if (!dtCreateNavMeshData(&description, &data, &size)) return false;
        const bool added = dtStatusSucceed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr));
        if (!added) dtFree(data);
        return added;
    }

private:
    bool rasterize(const Triangles& triangles, rcHeightfield& heightfield) {
        std::vector<unsigned char> areas(triangles.count, RC_NULL_AREA);
        rcMarkWalkableTriangles(&context, settings.slope_degrees, triangles.vertices, triangles.vertex_count,
                                triangles.indices, triangles.count, areas.data());
        return rcCreateHeightfield(&context, heightfield, window.width_cells, window.depth_cells, window.low,
                                   window.high, settings.cell, settings.cell_height) &&
               rcRasterizeTriangles(&context, triangles.vertices, triangles.vertex_count, triangles.indices,
                                    areas.data(), triangles.count, heightfield, settings.climb_cells);
    }

    dtNavMeshCreateParams describe() const {
        dtNavMeshCreateParams tile{};
        tile.tileX = window.column;
        tile.tileY = window.row;
        std::copy_n(polygons.bmin, 3, tile.bmin);
        std::copy_n(polygons.bmax, 3, tile.bmax);
        tile.cs = settings.cell;
        tile.ch = settings.cell_height;
        tile.walkableRadius = settings.radius_cells * settings.cell;
        tile.walkableHeight = settings.height_cells * settings.cell_height;
        tile.walkableClimb = settings.climb_cells * settings.cell_height;
        tile.buildBvTree = true;

        tile.nvp = polygons.nvp;
        tile.vertCount = polygons.nverts;
        tile.verts = polygons.verts;
        tile.polyCount = polygons.npolys;
        tile.polys = polygons.polys;
        tile.polyFlags = polygons.flags;
        tile.polyAreas = polygons.areas;

        tile.detailMeshes = detail->meshes;
        tile.detailVertsCount = detail->nverts;
        tile.detailVerts = detail->verts;
        tile.detailTriCount = detail->ntris;
        tile.detailTris = detail->tris;
        return tile;
    }

    const Settings& settings;
    const Window& window;
    rcContext context{false};  // No log and no timers.
    rcCompactHeightfield spans;
    rcPolyMesh polygons;
    // Unlike the others, this type has no destructor.
    std::unique_ptr<rcPolyMeshDetail, decltype(&rcFreePolyMeshDetail)> detail{rcAllocPolyMeshDetail(),
                                                                              rcFreePolyMeshDetail};
};

}  // namespace

extern "C" bool recast_bake_tile(dtNavMesh* mesh, const Settings* settings, const Window* window, const float* vertices,
                                 int vertex_count, const int* indices, int triangle_count) {
    TileBake bake(*settings, *window);
    return bake.find_open_spans({vertices, vertex_count, indices, triangle_count}) && bake.find_regions() &&
           bake.find_polygons() && bake.add_to(*mesh);
}
