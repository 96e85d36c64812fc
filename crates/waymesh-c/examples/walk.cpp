// Bakes a floor, puts a crate on it, finds the way round, and lets an agent walk it.

#include <waymesh.h>

#include <cstdio>
#include <memory>
#include <stdexcept>
#include <vector>

static void check(WmStatus status) {
    if (status != WM_STATUS_OK) throw std::runtime_error(wm_last_error());
}

// Calls a function that makes a handle, and gives the handle an owner.
template <typename Handle, typename Make, typename... Arguments>
static auto own(void (*free)(Handle*), Make make, Arguments... arguments) {
    Handle* handle = nullptr;
    check(make(arguments..., &handle));
    return std::unique_ptr<Handle, void (*)(Handle*)>(handle, free);
}

int main() {
    const float vertices[] = {0, 0, 0, 0, 0, 10, 20, 0, 10, 20, 0, 0};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    auto level = own(wm_level_free, wm_level_new);
    check(wm_level_add(level.get(), vertices, 4, indices, 2, nullptr));

    WmBakeSettings settings;
    check(wm_bake_settings_init(&settings, sizeof settings));
    settings.radius = 0.5;
    auto mesh = own(wm_mesh_free, wm_bake, level.get(), &settings);

    const WmPoint crate[] = {{8, 0, 3}, {12, 0, 3}, {12, 0, 8}, {8, 0, 8}};
    check(wm_add_obstacle(mesh.get(), 1, crate, 4, 2.0));

    const WmPoint from{2, 0, 5}, to{18, 0, 5};
    auto search = own(wm_search_free, wm_search_new, nullptr);
    WmPath path;
    check(wm_search_find(search.get(), mesh.get(), from, to, &path));
    size_t count = 0;
    wm_search_corners(search.get(), nullptr, 0, &count);  // only asks for the count
    std::vector<WmPoint> corners(count);
    check(wm_search_corners(search.get(), corners.data(), corners.size(), &count));
    std::printf("A path of %.2f with %zu corners\n", path.length, corners.size());

    auto crowd = own(wm_crowd_free, wm_crowd_new, mesh.get());
    WmAgent agent{};
    check(wm_crowd_add(crowd.get(), from, nullptr, &agent.id));
    check(wm_agent_set_destination(crowd.get(), agent.id, to));
    for (int frame = 0; frame < 900 && agent.state != WM_STATE_ARRIVED; ++frame) {
        check(wm_crowd_step(crowd.get(), mesh.get(), 1.0 / 60));
        check(wm_agent_get(crowd.get(), agent.id, &agent));
    }
    std::printf("The agent is at %.1f, %.1f\n", agent.position.x, agent.position.z);
    return agent.state == WM_STATE_ARRIVED ? 0 : 1;
}
