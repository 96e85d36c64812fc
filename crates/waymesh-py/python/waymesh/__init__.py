"""Navigation meshes, exactly shortest paths and crowds for games and simulations."""

from ._cluster import bake_on
from ._native import Agent, Baker, BakeWarning, Crowd, Edit, Error, Filter, Grid, Level, NavMesh, Path, TileJob, Volume

__all__ = [
    "Agent",
    "BakeWarning",
    "Baker",
    "Crowd",
    "Edit",
    "Error",
    "Filter",
    "Grid",
    "Level",
    "NavMesh",
    "Path",
    "TileJob",
    "Volume",
    "bake_on",
]
