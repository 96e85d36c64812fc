"""Answers the benchmarks' questions with pygeodesic. Each line in and out is JSON.

The first line is [vertices, faces]. Each later one is a list of pairs of vertex numbers, and is answered by
[seconds, lengths]. Only the searches are timed.
"""

import json
import sys
import time

import numpy as np
from pygeodesic.geodesic import PyGeodesicAlgorithmExact

vertices, faces = json.loads(sys.stdin.readline())
solver = PyGeodesicAlgorithmExact(np.array(vertices, np.float64), np.array(faces, np.int32))
for line in sys.stdin:
    pairs = json.loads(line)
    start = time.perf_counter()
    lengths = [solver.geodesicDistance(source, target)[0] for source, target in pairs]
    print(json.dumps([time.perf_counter() - start, lengths]), flush=True)
