"""Python's side of the race: one batch of paths for each line of input."""

import sys
import time

import numpy as np
import waymesh

mesh = waymesh.NavMesh.open(sys.argv[1])
pairs = np.fromfile(sys.argv[2]).reshape(-1, 2, 3)
for _ in sys.stdin:
    started = time.perf_counter()
    paths = mesh.paths(pairs[:, 0], pairs[:, 1])
    seconds = time.perf_counter() - started
    print([seconds, sum(path.length for path in paths)], flush=True)
    del paths
