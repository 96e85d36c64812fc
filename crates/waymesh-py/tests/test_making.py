"""Levels, bakes, meshes by hand, and files."""

import os
import pickle
import re
import runpy
import signal
import subprocess
import threading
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
        (lambda level: waymesh.Baker(method="fast"), waymesh.Error, "one of voxel, exact"),
        (lambda level: waymesh.Baker(radius=-1).bake(level), ValueError, "radius"),
    ],
)
def test_a_mistake_raises_an_exception_that_names_it(level, call, kind, words):
    with pytest.raises(kind, match=words):
        call(level)


def test_a_likely_mistake_is_a_warning(level):
    with pytest.warns(waymesh.BakeWarning, match="wider than the radius"):
        waymesh.Baker(cell=0.5).bake(level)


def test_ctrl_c_stops_a_bake(request):
    # A background job starts with the signal ignored.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))
    level = waymesh.Level()
    level.add_box([0, -1, 0], [12_000, 0, 12_000])  # minutes of work, at the least
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        waymesh.Baker(threads=1).bake(level)


@pytest.mark.parametrize("method", ["voxel", "exact"])
def test_the_program_bakes_the_same_bytes(method, tmp_path):
    program, level, baked = os.environ["WAYMESH"], tmp_path / "courtyard.obj", tmp_path / "baked.wm"
    subprocess.run([program, "demo", "-o", tmp_path], check=True)
    subprocess.run([program, "bake", level, "--method", method, "-o", baked], check=True)
    assert waymesh.Baker(method=method).bake(waymesh.Level.open(level)).to_bytes() == baked.read_bytes()


def test_the_example_and_the_manual_run(capsys):
    runpy.run_path(str(CRATE / "examples/quickstart.py"), run_name="__main__")
    assert "arrived" in capsys.readouterr().out
    exec("".join(re.findall(r"```python\n(.*?)```", (CRATE / "../../docs/python.md").read_text(), re.DOTALL)), {})
