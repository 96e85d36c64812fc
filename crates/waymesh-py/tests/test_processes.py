"""Forks, threads, Ctrl-C and memory."""

import multiprocessing
import signal
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest
import waymesh
from waymesh import Edit, Volume

needs_fork = pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="it has no fork")


def distances_here_and_in_a_fork(mesh, points, forks):
    own = mesh.distances(points, points[::-1]) + mesh.distance_matrix(points[:4], points)
    if forks:
        with multiprocessing.get_context("fork").Pool(1) as pool:
            assert np.array_equal(pool.apply_async(distances_here_and_in_a_fork, [mesh, points, 0]).get(120), own)
    return own


@needs_fork
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_fork_and_its_own_fork_have_threads_again(mesh):
    points = mesh.sample(500)
    expected = distances_here_and_in_a_fork(mesh, points, 1)
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as executor:
        assert np.array_equal(executor.submit(distances_here_and_in_a_fork, mesh, points, 1).result(120), expected)


@needs_fork
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_tile_of_many_triangles_is_baked_in_a_fork():
    level, baker = waymesh.Level(), waymesh.Baker()
    level.add_heightmap(np.zeros((150, 150)), spacing=0.05)
    with ProcessPoolExecutor(2, multiprocessing.get_context("fork")) as executor:
        assert waymesh.bake_on(executor, baker, level).to_bytes() == baker.bake(level).to_bytes()


@needs_fork
def test_a_fork_has_threads_after_a_matrix_was_the_first_work():
    script = """
import multiprocessing, waymesh
mesh = waymesh.NavMesh.from_outlines([[0, 0], [9, 0], [0, 9]])
points = mesh.sample(300)
mesh.distance_matrix(points[:4], points)
def count(): return len(mesh.distances(points, points))
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply_async(count).get(60))
"""
    assert int(subprocess.run([sys.executable, "-c", script], check=True, capture_output=True).stdout) == 300


def test_a_field_of_packed_records_is_read_as_its_numbers(mesh):
    for layout in [("at", "f8", 3), ("id", "i4")], [("id", "i1"), ("at", ">f8", 3)]:
        records = np.zeros(9, layout)
        records["at"] = points = mesh.sample(9)
        assert np.array_equal(mesh.nearest(records["at"]), mesh.nearest(points))
        assert np.array_equal(mesh.nearest(np.asfortranarray(points)), mesh.nearest(points))
    cells = np.zeros((3, 3), [("cost", "f8"), ("id", "i4")])
    cells["cost"] = 2
    assert waymesh.Grid(cells["cost"]).path((0, 0), (2, 0))[1] == 4
    level = waymesh.Level()
    level.add_heightmap(cells["cost"])
    assert (level.triangles()[..., 1] == 2).all()


def while_running(work, change):
    with ThreadPoolExecutor(1) as executor:
        future, count = executor.submit(work), 0
        while not future.done() or not count:
            change(count := count + 1)
        return future.result(), count


def test_one_thread_may_change_what_another_is_at_work_on(mesh, level):
    def edit(count):
        mesh.edit(Edit.obstacle("crate", Volume.cylinder([2 + count % 9, 0, 5], 1, 2)))

    def work():
        return [mesh.for_radius(0.6).with_index().area for _ in range(20)]

    assert all(0 < area < 171 for area in while_running(work, edit)[0])

    many = [Edit.area(f"patch {at}", Volume.box([at / 3, -1, 1], [at / 3 + 1, 1, 2]), id=1) for at in range(40)]
    _, count = while_running(lambda: mesh.edit(*many), lambda at: mesh.edit(Edit.link(at, [2, 0, 2], [3, 0, 2])))
    mesh.edit(*map(Edit.remove, ["patch 39", *range(1, count + 1)]))

    baked, _ = while_running(lambda: waymesh.Baker().bake(level), lambda _: level.set_area("floor", 0))
    crowd = waymesh.Crowd(baked)
    crowd.add([1, 0, 1]).go_to([19, 0, 9])
    while_running(lambda: [crowd.step(0.1) for _ in range(200)], lambda _: crowd.positions)
    assert crowd.agents[0].state == "arrived"


@pytest.fixture
def ctrl_c():
    # A background job starts with the signal ignored.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    signal.signal(signal.SIGINT, inherited)


def test_ctrl_c_stops_a_bake(ctrl_c):
    level = waymesh.Level()
    level.add_box([0, -1, 0], [12_000, 0, 12_000])  # minutes of work, at the least
    ctrl_c.start()
    with pytest.raises(KeyboardInterrupt):
        waymesh.Baker(threads=1).bake(level)


@pytest.mark.parametrize("call", ["distances", "paths"])
def test_ctrl_c_stops_a_batch(ctrl_c, forest, call):
    goals = np.tile(forest.sample(100), (20_000, 1))  # many minutes of work
    ctrl_c.start()
    with pytest.raises(KeyboardInterrupt):
        getattr(forest, call)([60, 0, 60], goals)


@pytest.mark.parametrize("options", [{}, {"margin": 0.1}], ids=["floods", "searches"])
def test_ctrl_c_stops_a_matrix(ctrl_c, forest, options):
    points = forest.sample(3000)  # minutes of work
    ctrl_c.start()
    with pytest.raises(KeyboardInterrupt):
        forest.distance_matrix(points, points, **options)


def test_ctrl_c_leaves_a_mesh_without_the_edits_that_it_stopped(ctrl_c, mesh):
    spots = np.random.default_rng(1).uniform([1, 0, 1], [19, 0, 9], (5000, 3))
    edits, before = [Edit.obstacle(at, Volume.cylinder(spot, 0.01, 1)) for at, spot in enumerate(spots)], mesh.area
    ctrl_c.interval = 0.01
    ctrl_c.start()
    with pytest.raises(KeyboardInterrupt):
        mesh.edit(*edits)
    assert mesh.area == before


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak of memory in kilobytes")
def test_distances_keep_no_paths():
    script = """
import resource, numpy, waymesh
mesh, goals = waymesh.Grid(numpy.ones((9, 9))).to_mesh(), numpy.full((300_000, 3), 4.0)
mesh.distances([1, 0, 1], goals[:1000])
before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
mesh.distances([1, 0, 1], goals)
print(1024 * (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) // len(goals))
"""
    assert int(subprocess.run([sys.executable, "-c", script], check=True, capture_output=True).stdout) < 120
