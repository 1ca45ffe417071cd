"""Times cv2.fitLine on float32 pairs, the layout that it reads without converting."""
import json
import sys

import cv2
import numpy as np
from timing import milliseconds

times = []
for data in json.load(sys.stdin):
    pairs = np.column_stack([data["x"], data["y"]]).astype(np.float32)
    times.append(milliseconds(lambda: cv2.fitLine(pairs, cv2.DIST_L2, 0, 0.01, 0.01)))
print(json.dumps(times))
