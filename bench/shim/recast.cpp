// Takes one tile through Recast's stages and adds it to a Detour mesh. src/peers/recast.rs is the other side.

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <memory>

#include "spans.h"

namespace {

// Each stage returns false where Recast does. The results live as long as the bake.
class TileBake {
public:
    TileBake(const Settings& settings, const Window& window) : settings(settings), window(window) {}

    bool find_spans(const Triangles& triangles) { return find_open_spans(context, settings, window, triangles, spans); }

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
    return bake.find_spans({vertices, vertex_count, indices, triangle_count}) && bake.find_regions() &&
           bake.find_polygons() && bake.add_to(*mesh);
}
