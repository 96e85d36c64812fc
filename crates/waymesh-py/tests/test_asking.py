"""Paths, spatial queries, edits, grids and crowds."""

import math
import pickle

import numpy as np
import pytest
import waymesh
from numpy.testing import assert_allclose
from waymesh import Edit, Filter, Volume

START, GOAL = [2, 0, 5], [18, 0, 5]
ACROSS = Volume.box([9, -1, -1], [11, 3, 11])


def test_a_batch_answers_as_single_paths_do(mesh):
    mesh.edit(Edit.obstacle(1, Volume.cylinder([10, 0, 5], 2, 3)))
    goals = mesh.sample(50, seed=3)
    singles = [mesh.path(START, goal) for goal in goals]
    assert [path.corners.tolist() for path in mesh.paths(START, goals)] == [path.corners.tolist() for path in singles]
    assert_allclose(mesh.with_index().distances(goals, START), [path.plan_length for path in singles])
    with pytest.raises(waymesh.Error, match="2 starts, but 50 goals"):
        mesh.paths([START, GOAL], goals)


def test_queries_keep_the_shape_and_give_nan_for_nothing(mesh):
    assert_allclose(mesh.nearest([-3, 0, 5]), [0.5, 0, 5], atol=0.01)
    assert_allclose(mesh.floor_under([[[3, 4, 5], [-3, 4, 5]]]), [[[3, 0, 5], [math.nan] * 3]])
    assert_allclose(mesh.nearest_wall([5, 0, 2]), [5, 0, 0.5], atol=0.01)
    clear, ends = mesh.ray(START, [GOAL, [2, 0, 50]])
    assert clear.tolist() == [True, False]
    assert_allclose(ends, [GOAL, [2, 0, 9.5]], atol=0.01)
    assert_allclose(mesh.slide(START, [4, 0, 50]), [[4, 0, 9.5]], atol=0.01)
    assert mesh.nearest(np.empty((0, 3))).shape == (0, 3)
    with pytest.raises(MemoryError):
        mesh.sample(2**62)


def test_edits_change_paths_but_not_snapshots(mesh):
    before = mesh.copy()
    mesh.edit(Edit.area("mud", ACROSS, id=3))
    assert mesh.path(START, GOAL, filter=pickle.loads(pickle.dumps(Filter({3: 5})))).cost == pytest.approx(24)
    assert mesh.path(START, GOAL, filter=Filter({3: math.inf}), partial=True).status == "partial"
    mesh.edit(Edit.obstacle("mud", ACROSS), Edit.link("jump", [7, 0, 5], [13, 0, 5], one_way=True, id=9))
    assert mesh.path(START, GOAL).links == [(9, 1)]
    assert mesh.distances(GOAL, START) == [math.inf]
    assert not mesh.path(GOAL, START)
    assert before.path(GOAL, START)


def test_a_grid_is_searched_and_pickled():
    grid = pickle.loads(pickle.dumps(waymesh.Grid([[1, math.inf, 1], [1, 1, 1]])))
    cells, cost = grid.path((0, 0), (2, 0), diagonals=False)
    assert (cells.tolist(), cost) == ([[0, 0], [0, 1], [1, 1], [2, 1], [2, 0]], 4)
    assert grid.to_mesh(2).area == pytest.approx(20)
    grid.set_cost((1, 1), math.inf)
    assert grid.path((0, 0), (2, 0))[1] == math.inf


def test_a_crowd_follows_edits_and_goes_on_alike_after_pickling(mesh):
    crowd = waymesh.Crowd(mesh)
    agent = crowd.add(START, speed=4)
    agent.go_to(GOAL)
    crowd.step(0.1)
    mesh.edit(Edit.obstacle(1, Volume.box([9, -1, -1], [11, 3, 7])))
    twin = pickle.loads(pickle.dumps(crowd))
    events = []
    for _ in range(100):
        events += crowd.step(0.1)
        twin.step(0.1)
        assert np.array_equal(crowd.positions, twin.positions)
        assert_allclose(mesh.nearest(agent.position), agent.position, atol=1e-3)
    assert events[-1] == (agent.id, "arrived")
    agent.remove()
    with pytest.raises(waymesh.Error):
        agent.go_to(START)
