"""Times scipy.odr on a straight line, with analytic derivatives and the vertical fit as its start."""
import json
import sys
import warnings

import numpy as np
from timing import milliseconds

warnings.simplefilter("ignore", DeprecationWarning)
from scipy import odr

x, y, sx, sy = (np.array(column) for column in json.load(sys.stdin))
start = np.polyfit(x, y, 1)


def run():
    problem = odr.ODR(odr.RealData(x, y, sx, sy), odr.unilinear, beta0=start)
    problem.set_job(deriv=3)
    return problem.run()


print(json.dumps({"ms": milliseconds(run), "slope": run().beta[0]}))
