"""Each setting gives the bytes that it gives in Rust. `scripts/reference` writes those, and says what each job is."""

import os
from pathlib import Path

import numpy as np
import pytest
from waymesh import Area, Baker, Crowd, Edit, Filter, Formation, Level, NavMesh, Streamer, Volume

FOLDER = Path(os.environ["WAYMESH_REFERENCE"])
TRIPS = np.loadtxt(FOLDER / "trips.txt").reshape(-1, 2, 3)


def numbers(text):
    return np.array(text.split(","), float)


READERS = {
    "number": float,
    "whole": int,
    "flag": lambda text: text == "true",
    "text": str,
    "word": str,
    "pair": numbers,
    "point": numbers,
    "points": lambda text: [numbers(text)],
    "bounds": lambda text: numbers(text).reshape(2, 3),
    "transform": lambda text: numbers(text).reshape(4, 4).T,
    "filter": lambda text: Filter({0: float(text)}),
    "areas": lambda text: [Area(Volume.box(*numbers(text)[:6].reshape(2, 3)), id=int(numbers(text)[6]))],
}


def level():
    return Level.open(FOLDER / "level.obj")


def baked():
    return NavMesh.open(FOLDER / "mesh.wm")


def bake(**settings):
    return Baker(**settings).bake(level()).to_bytes()


def imported(**settings):
    return NavMesh.import_file(FOLDER / "floors.obj", **settings).to_bytes()


def part(**settings):
    own = level()
    own.add([[0, 3, 0], [6, 3, 0], [0, 3, 6]], [[0, 1, 2]], **settings)
    return Baker().bake(own).to_bytes()


def path(**settings):
    paths = baked().paths(TRIPS[:, 0], TRIPS[:, 1], **settings)
    return b"".join(np.append(own.cost, own.points).astype("<f8").tobytes() for own in paths)


def field(**settings):
    return baked().field(TRIPS[0, 0], **settings).flows(TRIPS[:, 0]).costs.astype("<f8").tobytes()


def link(**settings):
    mesh = baked()
    mesh.edit(Edit.link_edges(1, [[2, 0, 2], [4, 0, 2]], [[2, 0, 6], [4, 0, 6]], **settings))
    return mesh.to_bytes()


def agent(**settings):
    crowd = Crowd(baked())
    crowd.add(TRIPS[0, 0], **settings)
    return crowd.to_bytes()


def formation(**settings):
    crowd = Crowd(baked())
    crowd.add_group(formation=Formation.line(**settings))
    return crowd.to_bytes()


def streamer(**settings):
    own, mesh, whole = Streamer(9, **settings), baked(), baked()
    for point in TRIPS[0]:
        own.update(mesh, point, whole.tile_bytes)
    return mesh.to_bytes()


def walk():
    crowd = Crowd(Baker().bake(level()))
    for trip in TRIPS:
        crowd.add(trip[0]).patrol(trip)
    for _ in range(1000):
        crowd.step(1 / 32)
    return crowd.to_bytes()


JOBS = {job.__name__: job for job in [bake, part, path, field, link, agent, formation, streamer, walk]}
JOBS["import"] = imported


@pytest.mark.filterwarnings("ignore::waymesh.BakeWarning")
@pytest.mark.parametrize("case", (FOLDER / "cases.txt").read_text().splitlines())
def test_a_case_gives_the_bytes_of_rust(case):
    job, file, *settings = case.split()
    parts = [setting.replace(":", "=", 1).split("=") for setting in settings]
    assert JOBS[job](**{name: READERS[kind](text) for name, kind, text in parts}) == (FOLDER / file).read_bytes()
