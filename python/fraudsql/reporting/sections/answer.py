"""The top of the page: the champion, what it catches, what that costs, and how sure it is."""

from dataclasses import dataclass

from fraudsql.reporting.tables import Tables
from fraudsql.reporting.wording import count, interval, number, percent

# Below this, a 95% interval for the share caught can be wider than 35 points.
FEW_FRAUDS = 30


@dataclass(frozen=True)
class Tile:
    value: str
    meaning: str
    detail: str = ""


@dataclass(frozen=True)
class Answer:
    champion: str
    headline: str
    tiles: list[Tile]
    notes: list[str]
    transactions: str


def answer(tables: Tables) -> Answer:
    headline, tiles, notes = _judged(tables) if tables.is_judged else _unjudged(tables)
    transactions = count(tables.dataset["transactions"])
    return Answer(tables.champion["detector"], headline, tiles, notes, transactions)


def _judged(tables: Tables) -> tuple[str, list[Tile], list[str]]:
    (best,) = tables.rows("""
        select
            leaderboard.*, amount_recall_low, amount_recall_high, tp, fp,
            metrics.precision as test_precision,
            (tp + fn) / (tp + fn + fp + tn) as test_fraud_rate,
            1 / nullif(leaderboard.precision, 0) - 1 as false_alarms,
            1 / nullif(precision_high, 0) - 1 as false_alarms_low,
            1 / nullif(precision_low, 0) - 1 as false_alarms_high
        from leaderboard
        inner join metrics using (detector)
        left join amount_recall_intervals using (detector)
        where is_champion and split = 'test'""")
    # A study of format 1 has one fraud rate.
    real_rate = percent(tables.dataset.get("test_fraud_rate", tables.dataset["fraud_rate"]))

    tiles = []
    for column, style, meaning in [
        ("recall", percent, "of frauds caught"),
        ("amount_recall", percent, "of the frauds' money caught"),
        ("false_alarms", number, "false alarms for each fraud caught"),
    ]:
        if best[column] is not None:
            low, high = best[f"{column}_low"], best[f"{column}_high"]
            # A bootstrap only reweights the rows it has, so it can't doubt a count of none.
            is_known = None not in (low, high) and low < high
            sureness = f"95% interval: {interval(low, high, style)}" if is_known else ""
            tiles.append(
                Tile(style(best[column]), meaning, sureness or "too few cases to say more")
            )

    notes = [
        f"Measured on test rows that played no part in fitting or choosing it: it flags"
        f" {count(best['tp'])} of their {count(best['test_frauds'])} frauds and"
        f" {count(best['fp'])} authentic transactions."
    ]
    if percent(best["test_precision"]) == percent(best["precision"]):
        notes.append(
            f"At the test rows' fraud rate of {real_rate}, {percent(best['precision'])} of its"
            " alerts are frauds."
        )
    else:
        notes.append(
            f"False alarms are counted at the real fraud rate of {real_rate}, where"
            f" {percent(best['precision'])} of alerts are frauds. Among the test rows, which hold"
            f" {percent(best['test_fraud_rate'])} fraud, that figure is"
            f" {percent(best['test_precision'])}."
        )
    if best["test_frauds"] < FEW_FRAUDS:
        notes.append("With so few frauds to test on, take every figure as rough.")
    return f"catches {percent(best['recall'])} of frauds", tiles, notes


def _unjudged(tables: Tables) -> tuple[str, list[Tile], list[str]]:
    (alerts,) = tables.rows(
        "select count_if(is_flagged) as flagged, avg(is_flagged::int) as share"
        " from scores where detector = ?",
        tables.champion["detector"],
    )
    tiles = [
        Tile(count(alerts["flagged"]), "transactions flagged"),
        Tile(percent(alerts["share"]), "of all transactions"),
    ]
    note = (
        "The test split doesn't hold both frauds and authentic rows, so the share of frauds caught"
        " and the false alarms can't be measured. Train on more labelled rows, or with another"
        " --split."
        if tables.has_labels
        else "The table has no labels, so the flagged rows are the most unusual ones, and how many"
        " are frauds is unknown. To measure that, train with --label or --labels."
    )
    return f"flags {count(alerts['flagged'])} transactions", tiles, [note]
