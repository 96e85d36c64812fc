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


def test_the_example_and_the_manual_run(capsys):
    runpy.run_path(str(CRATE / "examples/quickstart.py"), run_name="__main__")
    assert "arrived" in capsys.readouterr().out
    exec("".join(re.findall(r"```python\n(.*?)```", (CRATE / "../../docs/python.md").read_text(), re.DOTALL)), {})
