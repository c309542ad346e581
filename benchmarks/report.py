"""The report's size and time on the ULB set and on ten times its rows."""

import inputs
from measure import WORK, new_database, report, run

MOST_MEGABYTES, MOST_GROWTH = 5, 1.5


def measured(times: int) -> tuple[float, float]:
    """The file's megabytes, and the seconds that it takes to write."""
    database, out = new_database(), WORK / f"report_{times}.html"
    detectors = ["--detector", "gaussian", "--detector", "logistic"]
    run("fraudsql", "train", inputs.ulb(times), "--db", database, *detectors)
    seconds = run("fraudsql", "report", "--db", database, "--out", out, repeats=3).seconds
    return out.stat().st_size / 1e6, seconds


def main() -> None:
    small, large = measured(1), measured(10)
    growth = [after / before for before, after in zip(small, large, strict=True)]
    report(
        "The report",
        ["rows", "file, MB", "time, s"],
        [["ULB", *small], ["10 times ULB", *large], ["ratio", *growth]],
    )
    if max(small[0], large[0]) >= MOST_MEGABYTES or max(growth) > MOST_GROWTH:
        raise SystemExit(
            f"The report must stay under {MOST_MEGABYTES} MB, and grow at most {MOST_GROWTH} times."
        )


if __name__ == "__main__":
    main()
