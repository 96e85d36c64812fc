// Uses every part of the header, and misuses it. With two arguments, it bakes a level into a file instead.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <waymesh.h>

#define CHECK(holds) check((holds), #holds, __LINE__)
#define OK(call) CHECK((call) == WM_STATUS_OK)
#define FAILS(call, status, words) CHECK((call) == (status) && strstr(wm_last_error(), (words)))

static void check(bool holds, const char* what, int line) {
    if (holds) return;
    fprintf(stderr, "test.c:%d: not so: %s\nThe last error: %s\n", line, what, wm_last_error());
    exit(1);
}

static WmPoint at(double x, double z) { return (WmPoint){x, 0, z}; }

static bool near(double found, double expected) { return fabs(found - expected) < 0.01; }

static bool refuse(void* calls, size_t done, size_t total) {
    *(size_t*)calls += done <= total;
    return false;
}

// A floor of 20 by 10, less a radius of 0.5.
static WmMesh* bake(void) {
    const float vertices[] = {0, 0, 0, 0, 0, 10, 20, 0, 10, 20, 0, 0};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3}, wrong[] = {0, 1, 9};
    WmLevel* level;
    WmMesh* mesh;
    WmBakeSettings settings;
    size_t calls = 0;
    OK(wm_level_new(&level));
    FAILS(wm_bake(level, NULL, &mesh), WM_STATUS_NOTHING_WALKABLE, "no triangles");
    FAILS(wm_level_add(level, vertices, 4, wrong, 1, NULL), WM_STATUS_GEOMETRY, "vertex 9");
    FAILS(wm_level_add(level, NULL, 4, indices, 2, NULL), WM_STATUS_BAD_ARGUMENT, "`vertices` is null");
    FAILS(wm_level_add(level, vertices, SIZE_MAX, indices, 2, NULL), WM_STATUS_BAD_ARGUMENT, "impossible count");
    OK(wm_level_add(level, vertices, 4, indices, 2, NULL));
    FAILS(wm_level_skip(level, "\xff"), WM_STATUS_BAD_ARGUMENT, "UTF-8");

    memset(&settings, 0, sizeof settings);
    FAILS(wm_bake(level, &settings, &mesh), WM_STATUS_BAD_ARGUMENT, "init call");
    OK(wm_bake_settings_init(&settings, sizeof settings));
    settings.method = 7;
    FAILS(wm_bake(level, &settings, &mesh), WM_STATUS_SETTING, "`method` is 7");
    settings.method = WM_METHOD_EXACT, settings.radius = 0.5, settings.threads = 1;
    settings.progress = refuse, settings.context = &calls;
    FAILS(wm_bake(level, &settings, &mesh), WM_STATUS_CANCELLED, "cancelled");
    CHECK(mesh == NULL && calls == 1);

    // As from a program that was built before the callback was there.
    settings.size = offsetof(WmBakeSettings, progress);
    OK(wm_bake(level, &settings, &mesh));
    wm_level_free(level);
    return mesh;
}

static WmPath find(const WmMesh* mesh, const WmFilter* filter, size_t* links) {
    WmSearchSettings settings;
    WmSearch* search;
    WmPath path;
    WmPathLink link;
    WmPoint corners[64];
    size_t count;
    OK(wm_search_settings_init(&settings, sizeof settings));
    settings.filter = filter;
    OK(wm_search_new(&settings, &search));
    FAILS(wm_search_find(search, mesh, at(NAN, 0), at(0, 0), &path), WM_STATUS_GEOMETRY, "start");
    OK(wm_search_find(search, mesh, at(2, 5), at(18, 5), &path));
    if (path.status == WM_PATH_STATUS_COMPLETE) {
        FAILS(wm_search_corners(search, corners, 1, &count), WM_STATUS_SHORT_BUFFER, "holds 1");
        OK(wm_search_corners(search, corners, count, &count));
        CHECK(near(corners[count - 1].x, 18));
        double start_moved = -1, goal_moved = -1;
        OK(wm_search_moved(search, &start_moved, &goal_moved));
        CHECK(near(start_moved, 0) && near(goal_moved, 0));
    }
    OK(wm_search_links(search, &link, 1, links));
    wm_search_free(search);
    return path;
}

static void test_edits(WmMesh* mesh) {
    const WmPoint wall[] = {{9, 0, -1}, {11, 0, -1}, {11, 0, 11}, {9, 0, 11}};
    WmFilter* filter;
    size_t links;
    CHECK(near(find(mesh, NULL, &links).length, 16));
    OK(wm_add_area(mesh, 1, wall, 4, INFINITY, 3, 0));
    OK(wm_filter_new(0, 0, &filter));
    OK(wm_filter_set_cost(filter, 3, 5));
    CHECK(near(find(mesh, filter, &links).cost, 24));
    OK(wm_filter_set_cost(filter, 3, INFINITY));
    CHECK(find(mesh, filter, &links).status == WM_PATH_STATUS_UNREACHABLE);
    OK(wm_add_obstacle(mesh, 1, wall, 4, 3));
    OK(wm_add_link(mesh, 2, at(7, 5), at(13, 5), NULL));
    CHECK(find(mesh, NULL, &links).status == WM_PATH_STATUS_COMPLETE && links == 1);
    OK(wm_enable(mesh, 2, false));
    CHECK(find(mesh, NULL, &links).status == WM_PATH_STATUS_UNREACHABLE);
    OK(wm_remove(mesh, 1));
    FAILS(wm_remove(mesh, 1), WM_STATUS_UNKNOWN_NAME, "1");
    wm_filter_free(filter);
}

static void test_queries(const WmMesh* mesh) {
    WmHit hit;
    WmPoint points[3];
    size_t count;
    bool is_clear;
    OK(wm_nearest(mesh, at(-3, 5), INFINITY, &hit));
    CHECK(hit.found && near(hit.distance, 3.5));
    OK(wm_floor_under(mesh, at(-3, 5), 1, &hit));
    CHECK(!hit.found);
    OK(wm_ray(mesh, at(5, 5), at(5, 50), &hit, &is_clear));
    CHECK(!is_clear && near(hit.point.z, 9.5) && near(hit.normal.z, -1));
    OK(wm_slide(mesh, at(5, 5), at(7, 50), &hit));
    CHECK(near(hit.point.x, 7));
    OK(wm_nearest_wall(mesh, at(5, 2), 9, &hit));
    CHECK(near(hit.distance, 1.5));
    OK(wm_random_points(mesh, 7, points, 3, &count));
    CHECK(count == 3 && points[0].x != points[2].x);
    FAILS(wm_nearest(NULL, at(0, 0), 1, &hit), WM_STATUS_BAD_ARGUMENT, "`mesh` is null");
    FAILS(wm_nearest(mesh, at(0, 0), 1, NULL), WM_STATUS_BAD_ARGUMENT, "`hit` is null");
}

static void test_bytes(const WmMesh* mesh) {
    size_t length;
    double area;
    WmMesh* copy;
    FAILS(wm_mesh_to_bytes(mesh, NULL, 0, &length), WM_STATUS_SHORT_BUFFER, "needed");
    uint8_t* bytes = malloc(length);
    OK(wm_mesh_to_bytes(mesh, bytes, length, &length));
    FAILS(wm_mesh_from_bytes(bytes, length - 1, &copy), WM_STATUS_FORMAT, "");
    OK(wm_mesh_from_bytes(bytes, length, &copy));
    OK(wm_mesh_measure(copy, NULL, NULL, &area));
    CHECK(fabs(area - 19 * 9) < 0.1);
    wm_mesh_free(copy);
    FAILS(wm_mesh_open("no such file.wm", &copy), WM_STATUS_IO, "no such file.wm");
    wm_mesh_free(copy);
    free(bytes);
}

static void test_crowd(const WmMesh* mesh) {
    WmCrowd* crowd;
    WmAgent agent;
    WmEvent events[8];
    uint64_t id;
    size_t count, arrivals = 0;
    OK(wm_crowd_new(mesh, &crowd));
    OK(wm_crowd_add(crowd, at(2, 5), NULL, &id));
    OK(wm_agent_set_destination(crowd, id, at(6, 5)));
    for (int step = 0; step < 50; ++step) {
        OK(wm_crowd_step(crowd, mesh, 0.1));
        OK(wm_crowd_events(crowd, events, 8, &count));
        while (count--) arrivals += events[count].kind == WM_EVENT_KIND_BECAME && events[count].detail == WM_STATE_ARRIVED;
    }
    OK(wm_crowd_agents(crowd, &agent, 1, &count));
    CHECK(arrivals == 1 && agent.id == id && fabs(agent.position.x - 6) < 0.1);
    OK(wm_agent_remove(crowd, id));
    FAILS(wm_agent_get(crowd, id, &agent), WM_STATUS_UNKNOWN_NAME, "");
    wm_crowd_free(crowd);
}

static void test_grid_and_builder(void) {
    const float costs[] = {1, INFINITY, 1, 1, 1, 1};
    const WmPoint rings[] = {{0, 0, 0}, {9, 0, 0}, {9, 0, 9}, {0, 0, 9}, {1, 0, 1}, {3, 0, 1}, {1, 0, 3}};
    const size_t sizes[] = {4, 3};
    WmGrid* grid;
    WmBuilder* builder;
    WmMesh* mesh;
    WmCell cells[4];
    size_t count;
    double measure;
    OK(wm_grid_new(3, 2, costs, &grid));
    OK(wm_grid_path(grid, (WmCell){0, 0}, (WmCell){2, 0}, false, &measure, cells, 4, &count));
    CHECK(count == 4 && cells[1].y == 1 && near(measure, 4));
    OK(wm_builder_new((WmPoint){0, 1, 0}, 0, &builder));
    OK(wm_builder_add(builder, rings, sizes, 2, 0));
    OK(wm_builder_build(builder, &mesh));
    OK(wm_mesh_measure(mesh, NULL, NULL, &measure));
    CHECK(near(measure, 79));
    wm_mesh_free(mesh);
    wm_builder_free(builder);
    wm_grid_free(grid);
}

int main(int count, char** arguments) {
    WmMesh* mesh;
    if (count == 3) {
        WmLevel* level;
        OK(wm_level_open(arguments[1], &level));
        OK(wm_bake(level, NULL, &mesh));
        OK(wm_mesh_save(mesh, arguments[2]));
        wm_level_free(level);
    } else {
        mesh = bake();
        test_bytes(mesh);
        test_queries(mesh);
        test_edits(mesh);
        test_crowd(mesh);
        test_grid_and_builder();
    }
    wm_mesh_free(mesh);
    return 0;
}
