// DetourCrowd as C functions, set up as RecastDemo's crowd tool does. src/peers/detour_crowd.rs is the other side.

#include <DetourCommon.h>
#include <DetourCrowd.h>

#include <algorithm>
#include <memory>

// The same layout as `Walker` in src/scenes/crowds.rs.
struct Walker {
    float radius, height, speed, acceleration;
};

namespace {

dtObstacleAvoidanceParams high_avoidance(dtObstacleAvoidanceParams defaults) {
    defaults.velBias = 0.5f;
    defaults.adaptiveDivs = 7;
    defaults.adaptiveRings = 3;
    defaults.adaptiveDepth = 3;
    return defaults;
}

dtCrowdAgentParams agent_settings(const Walker& walker) {
    dtCrowdAgentParams settings{};
    settings.radius = walker.radius;
    settings.height = walker.height;
    settings.maxSpeed = walker.speed;
    settings.maxAcceleration = walker.acceleration;
    settings.collisionQueryRange = 12 * walker.radius;
    settings.pathOptimizationRange = 30 * walker.radius;
    settings.updateFlags =
        DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE;
    return settings;
}

}  // namespace

extern "C" {

// The pool holds just these agents. Returns null if one of them is on no polygon.
dtCrowd* detour_crowd_new(dtNavMesh* mesh, const Walker* walkers, const float* starts, int count) {
    auto crowd = std::make_unique<dtCrowd>();
    float largest_radius = 0;
    for (int index = 0; index < count; ++index) largest_radius = std::max(largest_radius, walkers[index].radius);
    if (!crowd->init(count, largest_radius, mesh)) return nullptr;
    const dtObstacleAvoidanceParams avoidance = high_avoidance(*crowd->getObstacleAvoidanceParams(0));
    crowd->setObstacleAvoidanceParams(0, &avoidance);
    for (int index = 0; index < count; ++index) {
        const dtCrowdAgentParams settings = agent_settings(walkers[index]);
        if (crowd->addAgent(&starts[3 * index], &settings) != index) return nullptr;
        if (crowd->getAgent(index)->state != DT_CROWDAGENT_STATE_WALKING) return nullptr;
    }
    return crowd.release();
}

void detour_crowd_free(dtCrowd* crowd) { delete crowd; }

void detour_crowd_price(dtCrowd* crowd, int area, float cost) { crowd->getEditableFilter(0)->setAreaCost(area, cost); }

// Locates a goal for each of `count` agents from `first` on. Returns false if one is on no polygon.
bool detour_crowd_send(dtCrowd* crowd, int first, const float* goals, int count) {
    for (int index = 0; index < count; ++index) {
        dtPolyRef polygon = 0;
        float goal[3];
        crowd->getNavMeshQuery()->findNearestPoly(&goals[3 * index], crowd->getQueryHalfExtents(), crowd->getFilter(0),
                                                  &polygon, goal);
        if (!crowd->requestMoveTarget(first + index, polygon, goal)) return false;
    }
    return true;
}

void detour_crowd_step(dtCrowd* crowd, float seconds) { crowd->update(seconds, nullptr); }

void detour_crowd_position(dtCrowd* crowd, int index, float* position) {
    dtVcopy(position, crowd->getAgent(index)->npos);
}

// How many agents have yet to get their whole path.
int detour_crowd_waiting(dtCrowd* crowd) {
    int count = 0;
    for (int index = 0; index < crowd->getAgentCount(); ++index) {
        const int state = crowd->getAgent(index)->targetState;
        count += state >= DT_CROWDAGENT_TARGET_REQUESTING && state <= DT_CROWDAGENT_TARGET_WAITING_FOR_PATH;
    }
    return count;
}

}  // extern "C"
