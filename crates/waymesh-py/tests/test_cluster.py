"""Bakes that are spread over other processes."""

import os
import pickle
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest
import waymesh
from distributed import Client, LocalCluster


@pytest.fixture
def hills():
    level = waymesh.Level()
    level.add_heightmap(np.outer(np.sin(np.arange(40) / 4), np.cos(np.arange(40) / 5)))
    level.add_box([5, -2, 5], [22, 4, 9], area=2)
    return level


def test_a_job_carries_only_its_own_triangles(hills):
    _, jobs = waymesh.Baker(tile_size=8).split(hills)
    copy = pickle.loads(pickle.dumps(jobs[7]))
    assert 0 < copy.triangle_count < len(hills.triangles()) / 8
    assert copy.bake() == jobs[7].bake()
    data, _ = jobs[7].__reduce__()[1]
    with pytest.raises(waymesh.Error, match="another agent"):
        waymesh.TileJob.from_bytes(data, waymesh.Baker(radius=1))


@pytest.mark.parametrize("method", ["hybrid", "voxel", "exact"])
def test_processes_give_the_bytes_of_one_bake(hills, method):
    baker = waymesh.Baker(tile_size=8, method=method)
    with ProcessPoolExecutor(2, get_context("spawn")) as executor:
        assert waymesh.bake_on(executor, baker, hills).to_bytes() == baker.bake(hills).to_bytes()


def test_nothing_walkable_says_why(level):
    with ThreadPoolExecutor() as executor, pytest.raises(waymesh.Error, match="wide enough"):
        waymesh.bake_on(executor, waymesh.Baker(radius=6), level)


class Deadly(Executor):
    """The first worker that takes the tenth job dies, with the results that it holds."""

    def __init__(self, executor, tombstone):
        self.executor, self.tombstone, self.count = executor, tombstone, 0

    def submit(self, work, job):
        self.count += 1
        is_deadly, tombstone = self.count == 10, self.tombstone

        def run(job):
            if is_deadly and not tombstone.exists():
                tombstone.touch()
                os._exit(1)
            return work(job)

        return self.executor.submit(run, job)


def test_dask_gives_the_same_bytes_though_a_worker_dies(hills, tmp_path):
    baker = waymesh.Baker(tile_size=8)
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client:
        mesh = waymesh.bake_on(Deadly(client.get_executor(), tmp_path / "died"), baker, hills)
    assert (tmp_path / "died").exists()
    assert mesh.to_bytes() == baker.bake(hills).to_bytes()
