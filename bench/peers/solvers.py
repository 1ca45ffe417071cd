"""Times numpy.linalg.lstsq and svd on arrays that are already in memory, and returns their answers."""
import json
import sys

import numpy as np
from timing import milliseconds


def solve_least_squares(A, b):
    x, _, _, singular_values = np.linalg.lstsq(A, b, rcond=None)
    return x, singular_values


def solve_homogeneous(A, _):
    # The reduced decomposition of a wide matrix omits its null vector.
    _, singular_values, vt = np.linalg.svd(A, full_matrices=A.shape[0] < A.shape[1])
    return vt[-1], singular_values


SOLVERS = {"solveLeastSquares": solve_least_squares, "solveHomogeneous": solve_homogeneous}

job = json.load(sys.stdin)
values = np.fromfile(job["path"]).reshape(job["rowCount"], -1)
A, b = values[:, :-1].copy(), values[:, -1].copy()
results = {}
for name in job["solverNames"]:
    x, singular_values = SOLVERS[name](A, b)
    results[name] = {
        "x": x.tolist(),
        "singularValues": singular_values.tolist(),
        "milliseconds": milliseconds(lambda: SOLVERS[name](A, b)),
    }
print(json.dumps(results))
