"""The top of the page: what is live, what it catches, what that costs, and what needs attention."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from importlib.metadata import version

from fraudsql import monitoring
from fraudsql.reporting.live import Live
from fraudsql.reporting.tables import Row, Tables, shown
from fraudsql.reporting.wording import count, interval, number, percent, sentence

# Below this, a 95% interval for the share caught can be wider than 35 points.
FEW_FRAUDS = 30
CAUGHT, FALSE_ALARMS = "of frauds caught", "false alarms for each fraud caught"


@dataclass(frozen=True)
class Tile:
    value: str
    meaning: str
    detail: str = ""


@dataclass(frozen=True)
class Evidence:
    headline: str = ""
    tiles: list[Tile] = field(default_factory=list)
    note: str = ""
    frauds: int = 0


@dataclass(frozen=True)
class Answer:
    version: int
    detector: str
    evidence: Evidence
    workload: list[Tile]
    in_the_log: str
    attention: list[str]
    all_clear: str
    source: str
    written: str
    release: str


def answer(tables: Tables, live: Live) -> Answer:
    own = next((row for row in live.thresholds if row["is_champion"] and row["is_own"]), None)
    # The study's figures are the live version's only if it is that training, with that threshold.
    is_tested = tables.is_judged and live.trainings[0]["is_live"] and live.model["is_measured"]
    evidence = _tested(tables) if is_tested else _tuned(own)
    return Answer(
        live.model["version"],
        live.model["detector"],
        evidence,
        _workload(own, live),
        _in_the_log(tables, live),
        [*_attention(tables, live, evidence)],
        "Nothing needs attention."
        if live.results
        else "Nothing is logged yet, so there is nothing to watch.",
        _source(tables, live),
        f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC",
        version("fraudsql"),
    )


def _tested(tables: Tables) -> Evidence:
    (best,) = tables.rows("""
        select
            leaderboard.*, amount_recall_low, amount_recall_high, tp, fp,
            metrics.precision as test_precision,
            1 / nullif(leaderboard.precision, 0) - 1 as false_alarms,
            1 / nullif(precision_high, 0) - 1 as false_alarms_low,
            1 / nullif(precision_low, 0) - 1 as false_alarms_high
        from leaderboard
        inner join metrics using (detector)
        left join amount_recall_intervals using (detector)
        where is_champion and split = 'test'""")
    tiles = []
    for column, style, meaning in [
        ("recall", percent, CAUGHT),
        ("amount_recall", percent, "of the frauds' money caught"),
        ("false_alarms", number, FALSE_ALARMS),
    ]:
        if best[column] is not None:
            low, high = best[f"{column}_low"], best[f"{column}_high"]
            # A bootstrap only reweights the rows it has, so it can't doubt a count of none.
            is_known = None not in (low, high) and low < high
            sureness = f"95% interval: {interval(low, high, style)}" if is_known else ""
            tiles.append(
                Tile(style(best[column]), meaning, sureness or "too few cases to say more")
            )

    note = (
        f"On test rows that it had not learnt from, it flagged {count(best['tp'])} of"
        f" {count(best['test_frauds'])} frauds and {count(best['fp'])} authentic transactions."
    )
    if percent(best["test_precision"]) != percent(best["precision"]):
        # A study of format 1 has one fraud rate.
        rate = tables.dataset.get("test_fraud_rate", tables.dataset["fraud_rate"])
        note += f" The false alarms above are scaled to real traffic, with {percent(rate)} fraud."
    headline = f"In testing it caught {percent(best['recall'])} of frauds."
    return Evidence(headline, tiles, note, best["test_frauds"])


def _tuned(own: Row | None) -> Evidence:
    if not own:
        return Evidence(note="Its figures were not kept. Train again to see them here.")
    if not own["frauds"]:
        return Evidence(
            f"It flags {percent(own['flagged'])} of transactions.",
            note="It was tuned without known frauds, so it flags the most unusual rows, and how"
            " many are frauds is unknown. To measure that, train with `--label` or `--labels`.",
        )
    tiles = [Tile(percent(own["recall"]), CAUGHT)]
    if own["precision"]:
        tiles.append(Tile(number(1 / own["precision"] - 1), FALSE_ALARMS))
    return Evidence(
        f"In tuning it caught {percent(own['recall'])} of frauds.",
        tiles,
        f"No test here is of this version and threshold. The figures are from its tuning rows, with"
        f" {count(own['frauds'])} frauds, so expect a little less of it.",
        own["frauds"],
    )


def _workload(own: Row | None, live: Live) -> list[Tile]:
    if not own:
        return []
    if own["alerts_per_day"] is None:
        return [Tile(number(1000 * own["flagged"]), "alerts in 1,000 transactions")]
    days = own["logged_days"]
    basis = f"over the last {days} logged days" if days else "going by the tuning rows"
    return [
        Tile(
            number(own["alerts_per_day"]),
            "alerts a day",
            basis + ", before rules" * bool(live.model["rules"]),
        )
    ]


def _in_the_log(tables: Tables, live: Live) -> str:
    (log,) = tables.rows(
        f"""
        select
            sum(transactions) as transactions,
            count(*) filter (is_mature) as periods,
            sum(frauds) filter (is_mature) as frauds,
            sum(tp) filter (is_mature) as tp,
            sum(alerts) filter (is_mature) as alerts
        from {live.metrics}
        where version = ?""",
        live.model["version"],
    )
    if not log["transactions"]:
        return "This version has logged no decision yet." if live.results else ""
    logged = f"In use, it has decided {count(log['transactions'])} transactions."
    if not log["frauds"]:
        return f"{logged} No mature {live.period} has a reported fraud yet."
    return (
        f"{logged} In {log['periods']} mature {live.period}{'s' * (log['periods'] > 1)},"
        f" {count(log['alerts'])} alerts caught {count(log['tp'])} of the {count(log['frauds'])}"
        " reported frauds."
    )


def _attention(tables: Tables, live: Live, evidence: Evidence) -> Iterator[str]:
    for row in tables.rows(f"from {live.drift} where is_problem order by period_start desc, psi"):
        yield sentence(monitoring.problem(row))
    if live.rival and live.comparison.get("better") == live.rival:
        yield (
            f"Version {live.rival} does better on the same rows. To use it, run"
            f" `fraudsql promote {live.rival}`."
        )
    elif not live.trainings[0]["is_live"] and not live.comparison.get("better"):
        yield f"Version {live.rival} is from a newer training, and is not in use."
    if 0 < evidence.frauds < FEW_FRAUDS:
        yield f"These figures rest on only {evidence.frauds} frauds, so take them as rough."


def _source(tables: Tables, live: Live) -> str:
    last, dataset = live.trainings[0], tables.dataset
    return (
        f"From {shown(live.database.name)}. The sections after the threshold describe the last"
        f" training: version {last['first_version']}, saved on {last['trained_on']}, from"
        f" {count(dataset['transactions'])} transactions in"
        f" {dataset['source'] or 'the bundled ULB set'}."
    )
