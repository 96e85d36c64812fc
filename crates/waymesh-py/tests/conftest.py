import numpy as np
import pytest
import waymesh
from shapely import box


@pytest.fixture
def level():
    """A floor of 20 by 10."""
    level = waymesh.Level()
    level.add([[0, 0, 0], [0, 0, 10], [20, 0, 10], [20, 0, 0]], [[0, 1, 2], [0, 2, 3]], name="floor")
    return level


@pytest.fixture
def mesh(level):
    return waymesh.Baker(radius=0.5, method="exact").bake(level)


@pytest.fixture
def room():
    """A 2D room of 20 by 10, with a block of 4 by 4 in its middle."""
    return waymesh.NavMesh.from_outlines(box(0, 0, 20, 10), box(8, 3, 12, 7), radius=0.25)


@pytest.fixture(scope="session")
def forest():
    """Trees enough that a path takes a while, and an index far longer."""
    costs = np.where(np.random.default_rng(1).random((120, 120)) < 0.2, np.inf, 1.0)
    return waymesh.Grid(costs).to_mesh()
