"""Bakes a level's tiles on any executor."""

from concurrent.futures import Executor

from ._native import Baker, Level, NavMesh, TileJob


def bake_on(executor: Executor, baker: Baker, level: Level) -> NavMesh:
    """Bakes each tile as a job of its own, to the same bytes as `baker.bake(level)`.

    A job carries only the triangles near its tile, and may safely be run twice. If one fails, the others are cancelled.
    """
    mesh, jobs = baker.split(level)
    futures = [executor.submit(_bake, job) for job in jobs]
    try:
        mesh.load_tiles([future.result() for future in futures])
    finally:
        for future in futures:
            future.cancel()
    # Only a whole bake can say why nothing is walkable.
    return mesh if mesh.polygon_count else baker.bake(level)


def _bake(job: TileJob) -> bytes:
    return job.bake()
