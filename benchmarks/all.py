"""Runs every benchmark, or those named, one at a time. docs/benchmarks.md has the results."""

import sys

from measure import ROOT, run

NAMES = [
    "build",
    "scoring",
    "holdouts",
    "tails",
    "raw_tables",
    "other_tables",
    "learner",
    "large_tables",
    "sweep",
    "log_growth",
    "history",
    "report",
    "postgres",
    "spark",
]

for name in sys.argv[1:] or NAMES:
    print(run("python", ROOT / "benchmarks" / f"{name}.py").output, end="", flush=True)
