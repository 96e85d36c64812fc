"""Levels, bakes, meshes by hand, and files."""

import os
import pickle
import re
import runpy
import subprocess
from pathlib import Path

import numpy as np
import pytest
import waymesh

CRATE = Path(__file__).parents[1]


def test_a_mesh_survives_files_bytes_and_pickling(mesh, tmp_path):
    assert mesh.area == pytest.approx(19 * 9, abs=0.1)
    mesh.save(tmp_path / "floor.wm")
    copies = [waymesh.NavMesh.open(tmp_path / "floor.wm"), pickle.loads(pickle.dumps(mesh))]
    assert [copy.to_bytes() for copy in copies] == [mesh.to_bytes()] * 2
    assert mesh._repr_png_().startswith(b"\x89PNG")


def test_arrays_of_any_type_and_layout_are_the_same_level(level):
    corners = np.asfortranarray(level.triangles().reshape(-1, 3).astype(np.float32))
    other = waymesh.Level()
    other.add(corners, np.arange(6, dtype=np.uint16).reshape(-1, 3))
    assert np.array_equal(other.triangles(), level.triangles())


def test_a_polygon_with_a_hole_is_drawn():
    outline, hole = [[0, 0, 0], [9, 0, 0], [9, 0, 9], [0, 0, 9]], [[1, 0, 1], [3, 0, 1], [1, 0, 3]]
    assert waymesh.NavMesh.draw([[outline, hole]]).area == pytest.approx(79)


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda level: waymesh.Level.open("missing.obj"), FileNotFoundError, "missing.obj"),
        (lambda level: waymesh.NavMesh.from_bytes(b"WAYMESH"), waymesh.Error, "mesh"),
        (lambda level: level.add(np.zeros((3, 2)), [[0, 1, 2]]), waymesh.Error, "rows of 3"),
        (lambda level: level.add(np.zeros((3, 3)), [[0, 1, -1]]), waymesh.Error, "-1"),
        (lambda level: level.skip("roof"), waymesh.Error, "floor"),
        (lambda level: waymesh.Baker(cel=1), TypeError, "cel"),
        (lambda level: waymesh.Baker(cell="wide"), TypeError, "cell"),
        (lambda level: waymesh.Baker(method="fast"), waymesh.Error, "one of hybrid, voxel, exact"),
        (lambda level: waymesh.Baker(radius=-1).bake(level), ValueError, "radius"),
    ],
)
def test_a_mistake_raises_an_exception_that_names_it(level, call, kind, words):
    with pytest.raises(kind, match=words):
        call(level)


def test_a_likely_mistake_is_a_warning(level):
    with pytest.warns(waymesh.BakeWarning, match="wider than the radius"):
        waymesh.Baker(cell=0.5).bake(level)


def test_a_report_has_the_warnings_and_the_stages_and_progress_is_told(level):
    told = []
    mesh, report = waymesh.Baker(cell=0.5, tile_size=8).bake_with_report(level, progress=lambda *own: told.append(own))
    assert [notice.kind for notice in report.warnings] == ["coarse_cell"]
    assert report.stage_seconds["erosion"] > 0
    assert told[-1][0] == told[-1][1] >= len(mesh.loaded_tiles) == 6
    with pytest.raises(ZeroDivisionError):
        waymesh.Baker().bake(level, progress=lambda done, total: 1 / 0)


def test_a_baker_keeps_what_it_was_given_though_the_list_changes(level):
    up = [0, 1, 0]
    baker = waymesh.Baker(up=up, areas=[waymesh.Area(waymesh.Volume.box([0, -1, 0], [5, 1, 10]), id=3)])
    up[1] = -1
    assert baker.bake(level).polygon_at([2, 0, 5]).area_id == 3


def test_parts_of_each_shape_are_placed_by_matrices_as_numpy_writes_them():
    level, raised = waymesh.Level(), np.eye(4)
    raised[:3, 3] = 0, 5, 0
    level.add_cylinder([0, 0, 0], [0, 1, 0], 1, name="all", transform=raised)
    level.add_capsule([4, 7, 0], [4, 7, 0], 1, name="all")
    level.add_hull([[0, 6, 0], [1, 6, 0], [0, 7, 0], [0, 6, 9]], name="all")
    level.transform("all", raised)
    level.shift("all", [1, 0, 0])
    assert level.triangles().min((0, 1)) == pytest.approx([0, 10, -1])
    assert level.triangles().max((0, 1)) == pytest.approx([6, 13, 9])


def test_an_analysis_says_what_is_in_the_way(level, mesh):
    level.add_box([3, 1, 3], [6, 2, 6])
    mesh.edit(waymesh.Edit.obstacle("wall", waymesh.Volume.box([9, -1, -1], [11, 3, 11])))
    baker = waymesh.Baker(**mesh.agent, method="exact")
    analysis = waymesh.Analysis(level, baker)
    finding = analysis.explain([4.5, 0, 4.5])
    assert (finding.reason, str(finding)) == ("low_ceiling", finding.message)
    assert analysis.explain_between([1, 0, 1], [19, 0, 1]) is None
    assert waymesh.Analysis(level, baker, mesh).explain_between([1, 0, 1], [19, 0, 1]).reason == "obstacle"


def test_a_quake_map_is_baked_for_its_player(tmp_path):
    planes = ["0 0 1,0 0 0,0 1 0", "1 0 0,0 0 0,0 0 1", "0 1 0,0 0 0,1 0 0"]
    planes += ["320 1 0,320 0 0,320 0 1", "0 320 1,0 320 0,1 320 0", "1 0 16,0 0 16,0 1 16"]
    faces = "".join(f"( {plane.replace(',', ' ) ( ')} ) rock 0 0 0 1 1\n" for plane in planes)
    (tmp_path / "hall.map").write_text(f'{{\n"classname" "worldspawn"\n{{\n{faces}}}\n}}\n')
    level = waymesh.Level.open(tmp_path / "hall.map")
    expected = waymesh.Baker(16, 56, 18, up=[0, 0, 1]).bake(level)
    assert waymesh.Baker().bake(level).to_bytes() == waymesh.Baker(radius=16).bake(level).to_bytes()
    assert waymesh.Baker().bake(level).to_bytes() == expected.to_bytes()
    assert expected.path([99, 99, 16], [200, 200, 26]).moved == (0, 10)
    copy = pickle.loads(pickle.dumps(level))
    assert (copy.agent["radius"], copy.up.tolist()) == (16, [0, 0, 1])
    assert waymesh.Baker().bake(copy).to_bytes() == expected.to_bytes()
    job = waymesh.Baker().split(level)[1][0]
    assert pickle.loads(pickle.dumps(job)).bake() == job.bake()


@pytest.mark.filterwarnings("error")
def test_advice_comes_before_the_long_work():
    level = waymesh.Level()
    level.add_box([0, 0, 0], [12_000, 3000, 12_000])
    with pytest.raises(waymesh.BakeWarning, match="same unit"):
        waymesh.Baker().bake(level)


@pytest.mark.parametrize("method", ["hybrid", "voxel", "exact"])
def test_the_program_bakes_the_same_bytes(method, tmp_path):
    program, level, baked = os.environ["WAYMESH"], tmp_path / "courtyard.obj", tmp_path / "baked.wm"
    subprocess.run([program, "demo", "-o", tmp_path], check=True)
    subprocess.run([program, "bake", level, "--method", method, "-o", baked], check=True)
    assert waymesh.Baker(method=method).bake(waymesh.Level.open(level)).to_bytes() == baked.read_bytes()


def test_the_examples_and_the_manual_run(capsys, monkeypatch, tmp_path):
    runpy.run_path(str(CRATE / "examples/quickstart.py"), run_name="__main__")
    assert "arrived" in capsys.readouterr().out
    runpy.run_path(str(CRATE / "examples/evacuation.py"), run_name="__main__")
    assert "All 60 are out" in capsys.readouterr().out
    monkeypatch.chdir(tmp_path)
    exec("".join(re.findall(r"```python\n(.*?)```", (CRATE / "../../docs/python.md").read_text(), re.DOTALL)), {})
