// Detour's mesh and path search as C functions. src/peers/detour.rs is the other side.

#include <DetourCommon.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <DetourNode.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>
#include <utility>
#include <vector>

// The same layout as `Coverage` in src/quality.rs.
struct Coverage {
    size_t polygons;
    double area;
};

// The same values as `Ending` in src/peers/detour.rs.
enum class Ending : int { Complete, Unreached, PoolTooSmall };

// A query object with the buffers that it reuses from one path to the next.
struct Search {
    dtNavMeshQuery query;
    dtQueryFilter filter;
    float reach[3];
    std::vector<dtPolyRef> corridor;
    std::vector<float> corners;
    // Of the last path.
    float start[3], goal[3];
    int polygon_count;
};

namespace {

// A 32-bit reference keeps 10 bits for its salt, and shares these between the tile and the polygon.
constexpr int INDEX_BITS = 22;
constexpr int MOST_NODES = 65535;

double plan_area(const dtMeshTile& tile, const dtPoly& polygon) {
    const auto vertex = [&](int index) { return &tile.verts[3 * polygon.verts[index]]; };
    double doubled = 0;
    for (int index = 2; index < polygon.vertCount; ++index) {
        doubled += dtTriArea2D(vertex(0), vertex(index - 1), vertex(index));
    }
    return std::abs(doubled) / 2;
}

double plan_length(const float* corners, int count) {
    double length = 0;
    for (int index = 1; index < count; ++index) length += dtVdist2D(&corners[3 * index - 3], &corners[3 * index]);
    return length;
}

}  // namespace

extern "C" {

dtNavMesh* detour_mesh_new(const float* origin, float tile_width, float tile_depth, int tile_count) {
    dtNavMeshParams layout{};
    dtVcopy(layout.orig, origin);
    layout.tileWidth = tile_width;
    layout.tileHeight = tile_depth;
    layout.maxTiles = tile_count;
    layout.maxPolys = (1 << INDEX_BITS) / dtNextPow2(tile_count);
    auto mesh = std::make_unique<dtNavMesh>();
    return dtStatusSucceed(mesh->init(&layout)) ? mesh.release() : nullptr;
}

// `vertices` are x and z. Each polygon is six vertices and then six neighbours, with 0xffff for none.
dtNavMesh* detour_mesh_from_polygons(const float* vertices, int vertex_count, const unsigned short* polygons,
                                     int polygon_count) {
    dtNavMeshCreateParams tile{};
    dtVset(tile.bmin, vertices[0], 0, vertices[1]);
    dtVset(tile.bmax, vertices[0], 1, vertices[1]);
    for (int index = 0; index < vertex_count; ++index) {
        const float point[] = {vertices[2 * index], 0, vertices[2 * index + 1]};
        dtVmin(tile.bmin, point);
        dtVmax(tile.bmax, point);
    }
    tile.cs = tile.ch = std::max(tile.bmax[0] - tile.bmin[0], tile.bmax[2] - tile.bmin[2]) / 65000;
    std::vector<unsigned short> cells(3 * vertex_count), flags(polygon_count, 1);
    std::vector<unsigned char> areas(polygon_count);
    for (int index = 0; index < vertex_count; ++index) {
        cells[3 * index] = std::lround((vertices[2 * index] - tile.bmin[0]) / tile.cs);
        cells[3 * index + 2] = std::lround((vertices[2 * index + 1] - tile.bmin[2]) / tile.cs);
    }
    tile.verts = cells.data();
    tile.vertCount = vertex_count;
    tile.polys = polygons;
    tile.polyFlags = flags.data();
    tile.polyAreas = areas.data();
    tile.polyCount = polygon_count;
    tile.nvp = DT_VERTS_PER_POLYGON;
    tile.buildBvTree = true;

    unsigned char* data = nullptr;
    int size = 0;
    auto mesh = std::make_unique<dtNavMesh>();
    if (!dtCreateNavMeshData(&tile, &data, &size) || dtStatusFailed(mesh->init(data, size, DT_TILE_FREE_DATA))) {
        return nullptr;
    }
    // The builder takes only whole cells, so the true positions are put back.
    float* stored = std::as_const(*mesh).getTile(0)->verts;
    for (int index = 0; index < vertex_count; ++index) {
        dtVset(&stored[3 * index], vertices[2 * index], 0, vertices[2 * index + 1]);
    }
    return mesh.release();
}

// After a mark and a version, a tile set has its count of tiles, its layout, and each tile's reference, size and data.
dtNavMesh* detour_mesh_load(const unsigned char* bytes) {
    bytes += 8;
    const auto take = [&](void* into, size_t size) { std::memcpy(into, std::exchange(bytes, bytes + size), size); };
    int count = 0;
    dtNavMeshParams layout{};
    take(&count, sizeof count);
    take(&layout, sizeof layout);
    auto mesh = std::make_unique<dtNavMesh>();
    if (dtStatusFailed(mesh->init(&layout))) return nullptr;
    for (int tile = 0; tile < count; ++tile) {
        dtTileRef reference = 0;
        int size = 0;
        take(&reference, sizeof reference);
        take(&size, sizeof size);
        auto* data = static_cast<unsigned char*>(dtAlloc(size, DT_ALLOC_PERM));
        take(data, size);
        if (dtStatusFailed(mesh->addTile(data, size, DT_TILE_FREE_DATA, reference, nullptr))) return nullptr;
    }
    return mesh.release();
}

void detour_mesh_free(dtNavMesh* mesh) { delete mesh; }

Coverage detour_mesh_coverage(const dtNavMesh* mesh) {
    Coverage coverage{};
    for (int slot = 0; slot < mesh->getMaxTiles(); ++slot) {
        const dtMeshTile& tile = *mesh->getTile(slot);
        const int count = tile.header ? tile.header->polyCount : 0;
        coverage.polygons += count;
        for (int index = 0; index < count; ++index) coverage.area += plan_area(tile, tile.polys[index]);
    }
    return coverage;
}

// The pools fit the mesh. Larger ones would be unfair, since each search starts by clearing the nodes' hash table.
Search* detour_search_new(const dtNavMesh* mesh, const float* reach) {
    const size_t polygons = detour_mesh_coverage(mesh).polygons;
    auto search = std::make_unique<Search>();
    dtVcopy(search->reach, reach);
    search->corridor.resize(polygons + 1);
    search->corners.resize(3 * (polygons + 2));
    const size_t nodes = std::min<size_t>((polygons + 1) * DT_MAX_STATES_PER_NODE, MOST_NODES);
    return dtStatusSucceed(search->query.init(mesh, static_cast<int>(nodes))) ? search.release() : nullptr;
}

void detour_search_free(Search* search) { delete search; }

// Areas beyond the list cost what its first does.
void detour_search_price(Search* search, const float* costs, int count) {
    for (int area = 0; area < DT_MAX_AREAS; ++area) search->filter.setAreaCost(area, costs[area < count ? area : 0]);
}

// What the last path costs, from above. It must have been complete.
double detour_search_cost(const Search* search) {
    const auto& [query, filter, reach, corridor, corners, start, goal, polygon_count] = *search;
    const int room = 2 * polygon_count + 2;
    std::vector<float> points(3 * room);
    std::vector<dtPolyRef> entered(room);
    int count = 0;
    query.findStraightPath(start, goal, corridor.data(), polygon_count, points.data(), nullptr, entered.data(), &count,
                           room, DT_STRAIGHTPATH_AREA_CROSSINGS);
    double cost = 0;
    for (int leg = 0; leg + 1 < count; ++leg) {
        unsigned char area = 0;
        query.getAttachedNavMesh()->getPolyArea(entered[leg], &area);
        cost += filter.getAreaCost(area) * plan_length(&points[3 * leg], 2);
    }
    return cost;
}

// Locates both ends, finds the corridor and pulls it taut. Writes `length` only for a complete path.
Ending detour_search_find(Search* search, const float* from, const float* to, double* length) {
    auto& [query, filter, reach, corridor, corners, start, goal, polygon_count] = *search;
    dtPolyRef first = 0, last = 0;
    query.findNearestPoly(from, reach, &filter, &first, start);
    query.findNearestPoly(to, reach, &filter, &last, goal);
    if (!first || !last) return Ending::Unreached;

    int corner_count = 0;
    dtStatus status = query.findPath(first, last, start, goal, &filter, corridor.data(), &polygon_count,
                                     static_cast<int>(corridor.size()));
    status |= query.findStraightPath(start, goal, corridor.data(), polygon_count, corners.data(), nullptr, nullptr,
                                     &corner_count, static_cast<int>(corners.size() / 3));
    if (dtStatusDetail(status, DT_OUT_OF_NODES | DT_BUFFER_TOO_SMALL)) return Ending::PoolTooSmall;
    if (dtStatusFailed(status) || dtStatusDetail(status, DT_PARTIAL_RESULT)) return Ending::Unreached;
    *length = plan_length(corners.data(), corner_count);
    return Ending::Complete;
}

}  // extern "C"
