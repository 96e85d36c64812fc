// The default bake, paths and 1,000 steps of a crowd give the bytes that they give in Rust. The cases for each setting
// reach this library through the tests of C#, which can set a field by its name.

#include "support.h"

enum { MOST_BYTES = 1 << 20, MOST_TRIPS = 64, MOST_TEXT = 4096 };

// In doubles, so that points may be written into it.
static double ours[MOST_BYTES / sizeof(double)];

static const char* path_of(const char* folder, const char* name) {
    static char path[MOST_TEXT];
    CHECK(snprintf(path, sizeof path, "%s/%s", folder, name) < MOST_TEXT);
    return path;
}

static FILE* open_in(const char* folder, const char* name) {
    FILE* file = fopen(path_of(folder, name), "rb");
    CHECK(file != NULL);
    return file;
}

// A job's first case is the one with no settings.
static bool is_as_in_rust(const char* folder, const char* job, size_t length) {
    static uint8_t theirs[MOST_BYTES];
    char own[32], name[32];
    FILE* file = open_in(folder, "cases.txt");
    do {
        CHECK(fscanf(file, "%31s %31s%*[^\n]", own, name) == 2);
    } while (strcmp(own, job));
    fclose(file);
    file = open_in(folder, name);
    const size_t count = fread(theirs, 1, sizeof theirs, file);
    fclose(file);
    return count == length && !memcmp(ours, theirs, length);
}

static size_t read_trips(const char* folder, WmPoint trips[][2]) {
    FILE* file = open_in(folder, "trips.txt");
    size_t count = 0;
    for (WmPoint end; count < 2 * MOST_TRIPS && fscanf(file, "%lf %lf %lf", &end.x, &end.y, &end.z) == 3; ++count) {
        trips[count / 2][count % 2] = end;
    }
    fclose(file);
    return count / 2;
}

static size_t write_paths(const char* folder, WmPoint trips[][2], size_t trip_count) {
    WmMesh* mesh;
    WmSearch* search;
    WmPath path;
    size_t written = 0, count;
    OK(wm_mesh_open(path_of(folder, "mesh.wm"), &mesh));
    OK(wm_search_new(NULL, &search));
    for (size_t trip = 0; trip < trip_count; ++trip, written += 3 * count) {
        OK(wm_search_find(search, mesh, trips[trip][0], trips[trip][1], &path));
        ours[written++] = path.cost;
        OK(wm_search_points(search, (WmPoint*)&ours[written], 500, &count));
    }
    wm_search_free(search);
    wm_mesh_free(mesh);
    return written * sizeof(double);
}

void test_reference(const char* folder) {
    WmPoint trips[MOST_TRIPS][2];
    const size_t trip_count = read_trips(folder, trips);
    WmLevel* level;
    WmMesh* mesh;
    WmCrowd* crowd;
    uint64_t agent;
    size_t length;
    CHECK(is_as_in_rust(folder, "path", write_paths(folder, trips, trip_count)));

    OK(wm_level_open(path_of(folder, "level.obj"), &level));
    OK(wm_bake(level, NULL, &mesh));
    OK(wm_mesh_to_bytes(mesh, (uint8_t*)ours, sizeof ours, &length));
    CHECK(is_as_in_rust(folder, "bake", length));

    OK(wm_crowd_new(mesh, &crowd));
    for (size_t trip = 0; trip < trip_count; ++trip) {
        OK(wm_crowd_add(crowd, trips[trip][0], NULL, &agent));
        OK(wm_agent_patrol(crowd, agent, trips[trip], 2, false));
    }
    for (int step = 0; step < 1000; ++step) OK(wm_crowd_step(crowd, mesh, 1.0 / 32));
    OK(wm_crowd_to_bytes(crowd, (uint8_t*)ours, sizeof ours, &length));
    CHECK(is_as_in_rust(folder, "walk", length));
    wm_crowd_free(crowd);
    wm_mesh_free(mesh);
    wm_level_free(level);
}
