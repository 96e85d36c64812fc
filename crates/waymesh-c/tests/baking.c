// Making meshes: bakes, rebakes, streaming, bytes, grids and drawing.

#include "support.h"

static bool refuse(void* calls, size_t done, size_t total) {
    *(size_t*)calls += done <= total;
    return false;
}

WmMesh* bake(void) {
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
    FAILS(wm_bake_settings_init(&settings, sizeof(void*)), WM_STATUS_BAD_ARGUMENT, "its own sizeof");
    OK(wm_bake_settings_init(&settings, sizeof settings));
    settings.method = 7;
    FAILS(wm_bake(level, &settings, &mesh), WM_STATUS_SETTING, "`method` is 7");
    settings.method = WM_METHOD_EXACT, settings.radius = 0.5, settings.threads = 1;
    settings.progress = refuse, settings.context = &calls;
    FAILS(wm_bake(level, &settings, &mesh), WM_STATUS_CANCELLED, "cancelled");
    CHECK(mesh == NULL && calls == 1);

    // As from a program that was built with an older header, and has other bytes where the newer fields are.
    settings.size = offsetof(WmBakeSettings, keep_near), settings.progress = NULL, settings.max_vertices = 1;
    OK(wm_bake(level, &settings, &mesh));
    wm_level_free(level);
    return mesh;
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

static void test_report_and_explain(const WmLevel* level, WmBakeSettings settings) {
    WmMesh* mesh;
    WmReport* report;
    WmWarning warning;
    WmStageTime stages[16];
    WmAnalysis* analysis;
    WmFinding finding;
    size_t count;
    OK(wm_analysis_new(level, &settings, NULL, &analysis));
    OK(wm_explain(analysis, at(0.1, 5), &finding));
    CHECK(finding.found && !strcmp(finding.reason, "too_near_edge"));
    OK(wm_explain_between(analysis, at(2, 5), at(18, 5), &finding));
    CHECK(!finding.found && !*finding.message);
    wm_analysis_free(analysis);

    settings.cell = 0.6;
    OK(wm_bake_with_report(level, &settings, &report, &mesh));
    OK(wm_report_warnings(report, &warning, 1, &count));
    CHECK(count == 1 && !strcmp(warning.kind, "coarse_cell") && strstr(warning.message, "cell"));
    OK(wm_report_stages(report, stages, 16, &count));
    CHECK(!strcmp(stages[count - 1].name, "assembly"));
    wm_report_free(report);
    wm_mesh_free(mesh);
    settings.radius = -2;
    FAILS(wm_bake_with_report(level, &settings, &report, &mesh), WM_STATUS_SETTING, "radius");
    CHECK(!report && !mesh);
}

static void bake_tile(void* tiled, const WmTile* tile, WmBytes* bytes) {
    static uint8_t buffer[1 << 14];
    WmTileJob* job;
    OK(wm_tile_job_new(tiled, *tile, &job));
    OK(wm_tile_job_bake(job, buffer, sizeof buffer, &bytes->length));
    bytes->data = buffer;
    wm_tile_job_free(job);
}

static void test_streaming_and_rebaking(const WmLevel* level, WmBakeSettings settings) {
    const WmPoint player = at(2, 5);
    WmTiledLevel* tiled;
    WmLevel* crate;
    WmMesh* mesh;
    WmRebake* rebake;
    WmStreamed streamed;
    size_t count;
    bool is_so;
    OK(wm_tiled_level_new(level, &settings, &tiled));
    OK(wm_tiled_level_unloaded_mesh(tiled, &mesh));
    FAILS(wm_mesh_stream(mesh, &player, 1, 4, NULL, NULL, NULL, NULL), WM_STATUS_BAD_ARGUMENT, "`fetch` is null");
    OK(wm_mesh_stream(mesh, &player, 1, 4, NULL, bake_tile, tiled, &streamed));
    FAILS(wm_mesh_unloaded_tiles(mesh, NULL, 0, &count), WM_STATUS_SHORT_BUFFER, "needed");
    OK(wm_contains(mesh, at(4, 4), 0, &is_so));
    CHECK(streamed.loaded > 0 && streamed.missing == 0 && is_so);

    OK(wm_level_new(&crate));
    OK(wm_level_add_box(crate, at(3, 3), (WmPoint){5, 1, 5}, NULL));
    OK(wm_tiled_level_add(tiled, crate));
    OK(wm_rebake_new(tiled, &rebake));
    FAILS(wm_tiled_level_apply(tiled, rebake, mesh, NULL), WM_STATUS_BAD_ARGUMENT, "has not run");
    OK(wm_rebake_run(rebake));
    FAILS(wm_rebake_run(rebake), WM_STATUS_BAD_ARGUMENT, "has run already");
    OK(wm_tiled_level_apply(tiled, rebake, mesh, NULL));
    OK(wm_contains(mesh, at(4, 4), 0, &is_so));
    CHECK(!is_so);
    wm_rebake_free(rebake);
    wm_level_free(crate);
    wm_mesh_free(mesh);
    wm_tiled_level_free(tiled);
}

void test_baking(const WmMesh* mesh) {
    WmLevel* level;
    WmBakeSettings settings;
    OK(wm_level_new(&level));
    OK(wm_level_add_box(level, (WmPoint){0, -1, 0}, at(20, 10), NULL));
    OK(wm_bake_settings_init(&settings, sizeof settings));
    settings.radius = 0.5, settings.tile_size = 8, settings.threads = 1;
    test_report_and_explain(level, settings);
    test_streaming_and_rebaking(level, settings);
    test_bytes(mesh);
    test_grid_and_builder();
    wm_level_free(level);
}
