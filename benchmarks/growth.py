"""All thirteen detectors on 10 and 100 times ULB's rows, under a memory limit of 4 GB."""

import os

import inputs
from measure import dbt, model_seconds, new_database, report

SHOWN = 14


def main() -> None:
    os.environ["FRAUDSQL_MEMORY_LIMIT"] = "4GB"
    wholes, models = [], []
    for times in (10, 100):
        wholes.append(dbt(new_database(), "run", source=inputs.ulb(times), detectors="all"))
        models.append(model_seconds())
    small, large = models
    growth = {name: large[name] / small[name] for name in large}
    slowest = sorted(large, key=large.__getitem__, reverse=True)[:SHOWN]
    shown = [name for name in large if name in slowest or (growth[name] > 10 and large[name] > 5)]
    rows = [("everything", *wholes, wholes[1].seconds / wholes[0].seconds)]
    rows += [(name, f"{small[name]:.1f} s", f"{large[name]:.1f} s", growth[name]) for name in shown]
    report("Growth", ["model", "10x", "100x", "ratio"], rows)


if __name__ == "__main__":
    main()
