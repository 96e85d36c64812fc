import pytest
import waymesh


@pytest.fixture
def level():
    """A floor of 20 by 10."""
    level = waymesh.Level()
    level.add([[0, 0, 0], [0, 0, 10], [20, 0, 10], [20, 0, 0]], [[0, 1, 2], [0, 2, 3]], name="floor")
    return level


@pytest.fixture
def mesh(level):
    return waymesh.Baker(radius=0.5, method="exact").bake(level)
