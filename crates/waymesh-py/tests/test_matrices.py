"""Every start with every goal, against a search for each pair."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from waymesh import Edit, Filter, NavMesh


@pytest.fixture
def marsh():
    """Trees and mud, and a wall that parts two islands. Area 1 is the mud."""
    costs = np.random.default_rng(2).choice([1, 3, math.inf], (16, 16), p=[0.7, 0.15, 0.15])
    costs[:, 12] = math.inf
    return NavMesh.from_tilemap(costs)[0]


def sides(rows, columns):
    """Some are in trees, and some beside the mesh."""
    random = np.random.default_rng(3)
    return random.uniform(-1, 17, (rows, 2)), random.uniform(-1, 17, (columns, 2))


def by_pairs(measure, starts, goals, **options):
    return np.array([measure(start, goals, **options) for start in starts])


def jump(mesh):
    mesh.edit(Edit.link(1, mesh.nearest([11, 8]), mesh.nearest([14, 8]), cost=1, one_way=True))


@pytest.mark.parametrize("shape", [(3, 5), (4, 300), (300, 4)])
@pytest.mark.parametrize(
    "options", [{}, {"max_distance": 0.2}, {"filter": Filter({1: math.inf})}, {"filter": Filter({1: 3})}, {"range": 1}]
)
def test_a_matrix_has_the_answers_of_single_searches(marsh, shape, options):
    starts, goals = sides(*shape)
    for matrix, measure in (marsh.distance_matrix, marsh.distances), (marsh.cost_matrix, marsh.costs):
        assert_allclose(matrix(starts, goals, **options), by_pairs(measure, starts, goals, **options), atol=1e-4)


@pytest.mark.parametrize("shape", [(6, 300), (300, 6)])
def test_a_one_way_link_counts_one_way_whether_or_not_costs_are_exact(marsh, shape):
    jump(marsh)
    (starts, goals), mud = sides(*shape), Filter({1: 3})
    assert_allclose(marsh.distance_matrix(starts, goals), by_pairs(marsh.distances, starts, goals))
    expected = by_pairs(marsh.costs, starts, goals, filter=mud)
    assert_allclose(marsh.cost_matrix(starts, goals, filter=mud), expected)
    assert_allclose(marsh.cost_matrix(starts, goals, filter=mud, exact=False), expected, rtol=0.06, atol=0.1)


def test_an_empty_side_gives_an_empty_matrix_and_a_huge_one_an_error(marsh):
    points = marsh.sample(300)
    assert (marsh.distance_matrix([], points).shape, marsh.cost_matrix(points, []).shape) == ((0, 300), (300, 0))
    with pytest.raises(TypeError, match="filtre"):
        marsh.distance_matrix(points, points, filtre=None)
    with pytest.raises(MemoryError):
        marsh.distance_matrix(*[np.zeros((5_000_000, 2))] * 2)
