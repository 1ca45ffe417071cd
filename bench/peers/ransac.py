"""Times scikit-image's RANSAC, told the threshold: with its default 100 trials, and allowed to stop early."""
import json
import sys

import numpy as np
from skimage.measure import LineModelND, ransac
from timing import milliseconds

times = []
for data in json.load(sys.stdin):
    pairs = np.column_stack([data["x"], data["y"]])

    def time(**options):
        return milliseconds(lambda: ransac(pairs, LineModelND, 2, data["threshold"], **options), rounds=5)

    times.append({"scikit-image": time(), "scikit-image, stopping at 99%": time(stop_probability=0.99)})
print(json.dumps(times))
