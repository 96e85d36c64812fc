// The first stages of Recast, which a bake and a tile cache have in common.

#pragma once

#include <Recast.h>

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

struct Triangles {
    const float* vertices;
    int vertex_count;
    const int* indices;
    int count;
};

inline bool rasterize(rcContext& context, const Settings& settings, const Window& window, const Triangles& triangles,
                      rcHeightfield& heightfield) {
    std::vector<unsigned char> areas(triangles.count, RC_NULL_AREA);
    rcMarkWalkableTriangles(&context, settings.slope_degrees, triangles.vertices, triangles.vertex_count,
                            triangles.indices, triangles.count, areas.data());
    return rcCreateHeightfield(&context, heightfield, window.width_cells, window.depth_cells, window.low, window.high,
                               settings.cell, settings.cell_height) &&
           rcRasterizeTriangles(&context, triangles.vertices, triangles.vertex_count, triangles.indices, areas.data(),
                                triangles.count, heightfield, settings.climb_cells);
}

// Rasterizes, filters and erodes.
inline bool find_open_spans(rcContext& context, const Settings& settings, const Window& window,
                            const Triangles& triangles, rcCompactHeightfield& spans) {
    rcHeightfield heightfield;
    if (!rasterize(context, settings, window, triangles, heightfield)) return false;
    rcFilterLowHangingWalkableObstacles(&context, settings.climb_cells, heightfield);
    rcFilterLedgeSpans(&context, settings.height_cells, settings.climb_cells, heightfield);
    rcFilterWalkableLowHeightSpans(&context, settings.height_cells, heightfield);
    return rcBuildCompactHeightfield(&context, settings.height_cells, settings.climb_cells, heightfield, spans) &&
           rcErodeWalkableArea(&context, settings.radius_cells, spans);
}
