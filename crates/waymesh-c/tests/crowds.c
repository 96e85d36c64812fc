// Agents and groups.

#include "support.h"

static void test_agent(const WmMesh* mesh) {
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
        while (count--) {
            arrivals += events[count].kind == WM_EVENT_KIND_BECAME && events[count].detail == WM_STATE_ARRIVED;
        }
    }
    OK(wm_crowd_agents(crowd, &agent, 1, &count));
    CHECK(arrivals == 1 && agent.id == id && fabs(agent.position.x - 6) < 0.1);
    OK(wm_agent_remove(crowd, id));
    FAILS(wm_agent_get(crowd, id, &agent), WM_STATUS_UNKNOWN_NAME, "");
    wm_crowd_free(crowd);
}

static void test_group(const WmMesh* mesh) {
    const WmPoint place = at(8, 5);
    const WmGoal goal = {.points = &place, .count = 1};
    WmDestination destination = {.kind = WM_DESTINATION_KIND_PATH, .goals = &goal, .count = 1, .facing = {1, 0, 0}};
    WmFormationSettings formation;
    WmCrowd* crowd;
    WmGroup summary;
    WmAgentDetails details;
    WmCrossing link;
    WmPoint positions[2];
    uint64_t group, agent;
    size_t count;
    OK(wm_crowd_new(mesh, &crowd));
    OK(wm_formation_settings_init(&formation, sizeof formation));
    formation.kind = WM_FORMATION_KIND_LINE, formation.spacing = 3;
    OK(wm_crowd_add_group(crowd, &formation, &group));
    for (int row = 4; row <= 6; row += 2) {
        OK(wm_crowd_add(crowd, at(2, row), NULL, &agent));
        OK(wm_agent_join_group(crowd, agent, group));
    }
    FAILS(wm_group_go(crowd, group, &destination), WM_STATUS_BAD_ARGUMENT, "`search` is null");
    FAILS(wm_group_get(crowd, agent, &summary), WM_STATUS_UNKNOWN_NAME, "");
    destination.kind = WM_DESTINATION_KIND_GOALS;
    OK(wm_group_go(crowd, group, &destination));
    for (int step = 0; step < 80; ++step) OK(wm_crowd_step(crowd, mesh, 0.1));
    FAILS(wm_crowd_event_link(crowd, 99, &link), WM_STATUS_BAD_ARGUMENT, "event with a link");
    OK(wm_group_get(crowd, group, &summary));
    OK(wm_agent_details(crowd, agent, &details));
    OK(wm_crowd_positions(crowd, positions, 2, &count));
    CHECK(summary.state == WM_STATE_ARRIVED && details.has_group && details.group == group);
    CHECK(count == 2 && fabs(positions[0].x - 8) < 0.3 && fabs(positions[1].z - positions[0].z - 3) < 0.3);
    wm_crowd_free(crowd);
}

void test_crowds(const WmMesh* mesh) {
    test_agent(mesh);
    test_group(mesh);
}
