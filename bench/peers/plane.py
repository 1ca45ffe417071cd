"""Times a plane fit by NumPy: the eigenvectors of the covariance matrix."""
import json
import sys

import numpy as np
from timing import milliseconds

points = np.array(json.load(sys.stdin))


def fit_plane():
    return np.linalg.eigh(np.cov(points, rowvar=False))[1][:, 0]


print(json.dumps({"ms": milliseconds(fit_plane), "normal": fit_plane().tolist()}))
