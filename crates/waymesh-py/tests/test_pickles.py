"""Pickles come back whole. Those in `stored` are of earlier releases, and are never written again."""

import copy
import math
import pickle
from pathlib import Path

import numpy as np
import pytest
import waymesh
from shapely import box
from waymesh import Area, Edit, Volume

START, GOAL = [2, 0, 5], [18, 0, 5]


def again(value):
    return pickle.loads(pickle.dumps(value))


def stored(name):
    return pickle.loads((Path(__file__).parent / "stored" / name).read_bytes())


def edits():
    """One of each kind, which leave a wall with a jump over it."""
    return [
        Edit.obstacle("early", Volume.cylinder([4, 0, 8], 1, 2)),
        Edit.clear(),
        Edit.obstacle("wall", Volume.box([8, -1, -2], [10, 3, 12], turn=2)),
        Edit.shift("wall", [1, 0, 0]),
        Edit.area(7, Volume.prism([[1, -1, 1], [4, -1, 1], [1, -1, 4]], 2), id=3, flags=1),
        Edit.flags(7, 6),
        Edit.link("jump", [7, 0, 5], [13, 0, 5], id=9, kind=2, arc=1),
        Edit.link_edges("ledge", [[7, 0, 1], [7, 0, 3]], [[13, 0, 1], [13, 0, 3]], crossings=3),
        Edit.enable("ledge", False),
        Edit.obstacle("late", [[15, 0, 7], [17, 0, 7], [15, 0, 9]]),
        Edit.remove("late"),
    ]


def edited(mesh, edits):
    mesh = mesh.copy()
    mesh.edit(*edits)
    return mesh


def furnished(level):
    level.add_box([3, -1, 3], [7, 4, 7], name="house", area=2)
    level.add_box([12, 0, 3], [15, 0.2, 7], name="bed", blocks=True)
    return level


def test_a_level_bakes_the_same_bytes_with_its_names_areas_and_solids(level):
    twin = again(furnished(level))
    baker = again(waymesh.Baker(areas=[Area(Volume.box([16, -1, 0], [20, 1, 10]), flags=2)]))
    mesh = baker.bake(twin)
    assert mesh.to_bytes() == baker.bake(level).to_bytes()
    assert (mesh.polygon_at([5, 4, 5]).area_id, mesh.polygon_at([18, 0, 5]).flags) == (2, 2)
    assert not mesh.contains([[5, 0, 5], [13, 0.2, 5]], 0.3).any()
    copy.copy(twin).skip("house")
    assert twin.names == ["bed", "floor", "house"]


def test_edits_do_the_same_and_a_path_can_still_be_walked(mesh):
    changed = edited(mesh, edits())
    assert edited(mesh, again(edits())).to_bytes() == changed.to_bytes()
    assert changed.edits == {"wall": "obstacle", 7: "area", "jump": "link", "ledge": "link"}
    path = changed.path(START, GOAL)
    twin = again(path)
    assert (twin.cost, twin.links, twin.points.tolist()) == (path.cost, [(9, 1)], path.points.tolist())
    crowd = waymesh.Crowd(changed)
    crowd.add(START, speed=8).go_to(twin)
    events = again([event for _ in range(50) for event in crowd.step(0.1)])
    assert [event.link.id for event in events if event.link] == [9, 9]
    assert (again(path.links)[0].arc, again(changed.ray(START, GOAL)).normals.shape) == (1, (1, 3))


def test_an_edit_keeps_no_hold_on_what_it_was_made_of(room):
    corners = np.array(box(1, 1, 3, 3).exterior.coords)
    edit = Edit.obstacle(1, corners)
    corners += 4
    assert edited(room, [again(edit)]).to_bytes() == edited(room, [edit]).to_bytes()
    assert b"shapely" not in pickle.dumps(Edit.area(1, box(1, 1, 3, 3)))


@pytest.mark.parametrize("kind", ["level", "path"])
def test_damaged_bytes_are_refused(level, mesh, kind):
    read, (data, *others) = (level if kind == "level" else mesh.path(START, GOAL)).__reduce__()
    for damaged in data[:-1], data[:30] + b"\xff" + data[31:], b"":
        with pytest.raises(waymesh.Error):
            read(damaged, *others)


def test_the_pickles_of_the_first_release_open(level):
    old = stored("1-first-classes.pickle")
    assert old["baker"].bake(level).area == pytest.approx(old["mesh"].area)
    assert old["mesh"].path(START, GOAL, filter=old["filter"]).cost == pytest.approx(32)
    old["mesh"].load_tiles([old["job"].bake()])
    assert old["grid"].path((0, 0), (2, 0))[1] == 4
    assert old["filter"].link_factors == {1: math.inf}
    old["crowd"].step(6)
    assert old["crowd"].positions[0] == pytest.approx(GOAL, abs=0.01)


def test_stored_levels_paths_edits_and_2d_crowds_open(level, mesh):
    old = stored("2-levels-paths-edits.pickle")
    assert old["baker"].bake(old["level"]).to_bytes() == old["baker"].bake(furnished(level)).to_bytes()
    assert edited(mesh, old["edits"]).to_bytes() == edited(mesh, edits()).to_bytes()
    assert (old["path"].links, old["path"].cost) == ([(9, 1)], pytest.approx(16))
    old["crowd"].step(30)
    assert old["crowd"].positions[0] == pytest.approx([18, 5], abs=0.01)
