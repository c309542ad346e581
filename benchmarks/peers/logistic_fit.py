"""FILE: prints the seconds that scikit-learn's fastest solver takes to converge."""

import sys
import time

import ulb
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale

rows = ulb.read(sys.argv[1]).query("part != 'test'")
values = scale(rows[ulb.THIRTY])
seconds = []
for solver in ("lbfgs", "newton-cholesky"):
    start = time.perf_counter()
    # At its default tolerance, lbfgs stops far from the optimum on so rare a class.
    LogisticRegression(solver=solver, tol=1e-7, max_iter=1000).fit(values, rows["Class"])
    seconds.append(time.perf_counter() - start)
print(min(seconds))
