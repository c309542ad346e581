"""The live version against the newest other training."""

from collections.abc import Iterator

from fraudsql import templates
from fraudsql.reporting.blocks import Block, LeftOut, Note, table
from fraudsql.reporting.live import Live
from fraudsql.reporting.tables import Row
from fraudsql.reporting.wording import count, money, score


def blocks(live: Live) -> Iterator[Block]:
    found = live.comparison
    if not found:
        needs = "a report without --no-compare" if live.rival else "a second training"
        yield LeftOut("The comparison of versions", needs)
        return
    if "error" in found:
        yield Note(
            f"Version {live.rival} could not be compared with the live one: {found['error']}"
        )
        return
    lines = templates.pure_macro("comparison_text")(found).splitlines()
    if found["difference"] is None:
        yield Note(lines[0])
        return
    first, second = found["versions"]
    yield table(
        "versions",
        f"Version {first} against version {second}",
        f"{lines[-1]} {lines[0]} the difference in average precision is"
        " {difference:+.3f}, with a 95% interval of {difference_low:+.3f} to"
        " {difference_high:+.3f}.".format(**found),
        [
            _version(found, str(version), version == live.model["version"])
            for version in (first, second)
        ],
    )


def _version(found: Row, version: str, is_live: bool) -> dict[str, str | None]:
    cells: dict[str, str | None] = {
        "Version": f"Version {version}{', live' * is_live}\n{found['detectors'][version]}",
        "Average precision": score(found["average_precision"][version]),
    }
    for budget in found["budgets"]:
        if budget["alerts"]:
            amounts = budget["caught_amount"]
            cells[
                f"Frauds caught with version {budget['as_raised_by']}'s {budget['alerts']:,} alerts"
            ] = count(budget["frauds_caught"][version]) + (
                f"\nworth {money(amounts[version])}" if amounts else ""
            )
    return cells
