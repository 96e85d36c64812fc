// DetourTileCache as C functions. src/peers/tile_cache.rs is the other side.

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourTileCache.h>
#include <DetourTileCacheBuilder.h>

#include <algorithm>
#include <cstddef>
#include <map>
#include <memory>
#include <vector>

#include "spans.h"

namespace {

// Layers are stored as they are. That costs the cache memory, and spares it the time to unpack one for each change.
struct Uncompressed : dtTileCacheCompressor {
    int maxCompressedSize(int size) override { return size; }

    dtStatus compress(const unsigned char* from, int size, unsigned char* to, int room, int* written) override {
        return decompress(from, size, to, room, written);
    }

    dtStatus decompress(const unsigned char* from, int size, unsigned char* to, int room, int* written) override {
        if (size > room) return DT_FAILURE | DT_BUFFER_TOO_SMALL;
        std::copy_n(from, size, to);
        *written = size;
        return DT_SUCCESS;
    }
};

// Scratch memory that is taken in order and given back all at once, as the cache's interface intends.
class Arena : public dtTileCacheAlloc {
public:
    void reset() override { used = 0; }
    void free(void*) override {}

    void* alloc(size_t size) override {
        const size_t first = used;
        used += (size + sizeof(std::max_align_t) - 1) / sizeof(std::max_align_t);
        return used <= blocks.size() ? blocks.data() + first : nullptr;
    }

private:
    std::vector<std::max_align_t> blocks = std::vector<std::max_align_t>(1 << 16);
    size_t used = 0;
};

// The links that start in one tile, as Detour takes them.
struct Links {
    std::vector<float> ends, radii;
    std::vector<unsigned short> flags;
    std::vector<unsigned char> areas, directions;
};

// Gives a tile its links, and each polygon a flag, without which Detour's default filter would not pass it.
struct Furnisher : dtTileCacheMeshProcess {
    std::map<std::pair<int, int>, Links> links;

    void process(dtNavMeshCreateParams* tile, unsigned char*, unsigned short* flags) override {
        std::fill_n(flags, tile->polyCount, 1);
        const auto found = links.find({tile->tileX, tile->tileY});
        if (found == links.end()) return;
        const Links& own = found->second;
        tile->offMeshConVerts = own.ends.data();
        tile->offMeshConRad = own.radii.data();
        tile->offMeshConFlags = own.flags.data();
        tile->offMeshConAreas = own.areas.data();
        tile->offMeshConDir = own.directions.data();
        tile->offMeshConCount = static_cast<int>(own.radii.size());
    }
};

struct PackedLayer {
    std::unique_ptr<unsigned char, decltype(&dtFree)> data;
    int size;
};

dtTileCacheLayerHeader describe(const rcHeightfieldLayer& layer, const Window& window, int number) {
    dtTileCacheLayerHeader header{};
    header.magic = DT_TILECACHE_MAGIC;
    header.version = DT_TILECACHE_VERSION;
    header.tx = window.column;
    header.ty = window.row;
    header.tlayer = number;
    std::copy_n(layer.bmin, 3, header.bmin);
    std::copy_n(layer.bmax, 3, header.bmax);
    header.hmin = layer.hmin;
    header.hmax = layer.hmax;
    header.width = layer.width;
    header.height = layer.height;
    header.minx = layer.minx;
    header.maxx = layer.maxx;
    header.miny = layer.miny;
    header.maxy = layer.maxy;
    return header;
}

}  // namespace

// The same layout as `Patch` in src/scenes/worlds.rs.
struct Patch {
    float corners[4 * 3];
    unsigned char area;
};

// Layers are gathered first, because the cache and its mesh must be told how many there are.
struct Cache {
    Uncompressed storage;
    Arena arena;
    Furnisher furnisher;
    std::vector<PackedLayer> layers;
    dtTileCache tiles;
};

extern "C" {

Cache* tile_cache_new() { return new Cache; }

void tile_cache_free(Cache* cache) { delete cache; }

// Returns how many layers the tile has, or -1.
int tile_cache_gather(Cache* cache, const Settings* settings, const Window* window, const float* vertices,
                      int vertex_count, const int* indices, int triangle_count, const Patch* patches, int patch_count) {
    rcContext context{false};
    rcCompactHeightfield spans;
    rcHeightfieldLayerSet set;
    if (!find_open_spans(context, *settings, *window, {vertices, vertex_count, indices, triangle_count}, spans)) {
        return -1;
    }
    for (const Patch* patch = patches; patch < patches + patch_count; ++patch) {
        rcMarkConvexPolyArea(&context, patch->corners, 4, spans.bmin[1] - 1, spans.bmax[1] + 1, patch->area, spans);
    }
    if (!rcBuildHeightfieldLayers(&context, spans, window->border_cells, settings->height_cells, set)) return -1;
    for (int number = 0; number < set.nlayers; ++number) {
        const rcHeightfieldLayer& layer = set.layers[number];
        dtTileCacheLayerHeader header = describe(layer, *window, number);
        unsigned char* data = nullptr;
        int size = 0;
        const dtStatus status =
            dtBuildTileCacheLayer(&cache->storage, &header, layer.heights, layer.areas, layer.cons, &data, &size);
        if (dtStatusFailed(status)) return -1;
        cache->layers.push_back({{data, dtFree}, size});
    }
    return set.nlayers;
}

// Adds a link that runs both ways, between the two points of `ends`. It must come before the start.
void tile_cache_link(Cache* cache, const dtNavMesh* mesh, const float* ends, float radius) {
    int column = 0, row = 0;
    mesh->calcTileLoc(ends, &column, &row);
    Links& links = cache->furnisher.links[{column, row}];
    links.ends.insert(links.ends.end(), ends, ends + 6);
    links.radii.push_back(radius);
    links.flags.push_back(1);
    links.areas.push_back(0);
    links.directions.push_back(DT_OFFMESH_CON_BIDIR);
}

// Hands the gathered layers to the cache, and builds the mesh's tiles from them.
bool tile_cache_start(Cache* cache, dtNavMesh* mesh, const Settings* settings, int tile_cells, int most_obstacles) {
    dtTileCacheParams layout{};
    std::copy_n(mesh->getParams()->orig, 3, layout.orig);
    layout.cs = settings->cell;
    layout.ch = settings->cell_height;
    layout.width = layout.height = tile_cells;
    layout.walkableRadius = settings->radius_cells * settings->cell;
    layout.walkableHeight = settings->height_cells * settings->cell_height;
    layout.walkableClimb = settings->climb_cells * settings->cell_height;
    layout.maxSimplificationError = settings->edge_error_cells;
    layout.maxTiles = static_cast<int>(cache->layers.size());
    layout.maxObstacles = most_obstacles;
    if (dtStatusFailed(cache->tiles.init(&layout, &cache->arena, &cache->storage, &cache->furnisher))) return false;
    return std::all_of(cache->layers.begin(), cache->layers.end(), [&](const PackedLayer& layer) {
        dtCompressedTileRef tile = 0;
        return dtStatusSucceed(cache->tiles.addTile(layer.data.get(), layer.size, 0, &tile)) &&
               dtStatusSucceed(cache->tiles.buildNavMeshTile(tile, mesh));
    });
}

// Returns 0 if the cache has no room.
dtObstacleRef tile_cache_add_box(Cache* cache, const float* low, const float* high) {
    dtObstacleRef obstacle = 0;
    return dtStatusSucceed(cache->tiles.addBoxObstacle(low, high, &obstacle)) ? obstacle : 0;
}

bool tile_cache_remove(Cache* cache, dtObstacleRef obstacle) {
    return dtStatusSucceed(cache->tiles.removeObstacle(obstacle));
}

// An update rebuilds one tile, so this goes on until none is waiting.
bool tile_cache_catch_up(Cache* cache, dtNavMesh* mesh) {
    for (bool is_up_to_date = false; !is_up_to_date;) {
        if (dtStatusFailed(cache->tiles.update(0, mesh, &is_up_to_date))) return false;
    }
    return true;
}

}  // extern "C"
