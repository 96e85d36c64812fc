"""Walks the benchmarks' pedestrians with JuPedSim's collision-free speed model. Each line in and out is JSON.

A line in is a scene, as `scenes/hall.rs` has it. It is answered by [seconds, ends]. Only the steps are timed.
"""

import json
import sys
import time
from typing import TypedDict

import jupedsim as jps
import shapely

Point = tuple[float, float]


class Hall(TypedDict):
    rooms: list[list[float]]
    goals: list[Point]
    people: list[tuple[Point, int]]
    radius: float
    speed: float
    step_seconds: float
    step_count: int


def walk(hall: Hall) -> tuple[float, list[Point]]:
    ground = shapely.union_all([shapely.box(west, north, east, south) for west, east, north, south in hall["rooms"]])
    simulation = jps.Simulation(model=jps.CollisionFreeSpeedModel(), geometry=ground, dt=hall["step_seconds"])
    stages = [simulation.add_waypoint_stage(tuple(goal), 1) for goal in hall["goals"]]
    journeys = [simulation.add_journey(jps.JourneyDescription([stage])) for stage in stages]
    people = [
        simulation.add_agent(
            jps.CollisionFreeSpeedModelAgentParameters(
                position=tuple(place),
                journey_id=journeys[goal],
                stage_id=stages[goal],
                radius=hall["radius"],
                desired_speed=hall["speed"],
            )
        )
        for place, goal in hall["people"]
    ]
    start = time.perf_counter()
    simulation.iterate(hall["step_count"])
    seconds = time.perf_counter() - start
    ends = {agent.id: agent.position for agent in simulation.agents()}
    return seconds, [ends[person] for person in people]


for line in sys.stdin:
    print(json.dumps(walk(json.loads(line))), flush=True)
