"""The review queue holds each day's most suspicious cards that are not yet confirmed."""

import pandas as pd
import pytest

from cards import between, payments
from fraudsql.cli import main

ROWS = payments(cards=480)  # Enough cards that most have had no fraud.
OLD, NEW = between(ROWS, 0, 76), between(ROWS, 77, 79)
CAPACITY = 4

# On Spark, test_decisions.py covers the queue.
pytestmark = pytest.mark.duckdb_only


@pytest.fixture(scope="module")
def built(build):
    built = build(OLD, select="+review_queue +saved_models", capacity=CAPACITY)
    new_rows = built.add_source(NEW.drop(columns="is_fraud"), "arrived")
    built.run("decisions_on_new_rows", new_rows=new_rows)
    return built


def expected_ids(built, confirmed=ROWS[:0]):
    scores = built.query(
        "select transaction_id as id, gaussian as score from detector_scores"
        " where split is null or split = 'test'"
        " union all select cast(transaction_id as bigint), score from decisions"
    )
    rows = ROWS.merge(scores, on="id")
    rows["day"] = rows["time"].dt.floor("D")
    rows["case"] = ("card " + rows["card"].astype("string")).fillna("id " + rows["id"].astype(str))
    frauds = OLD[OLD["is_fraud"] == 1]
    ids = []
    for day, of_day in rows.groupby("day"):
        known = frauds[frauds["time"] + pd.Timedelta(days=7) < day]
        known = pd.concat([known, confirmed[confirmed["time"].dt.floor("D") <= day]])
        of_day = of_day[~of_day["card"].isin(known["card"].dropna())]
        cards = of_day.groupby("case")["score"].max().nlargest(CAPACITY).index
        ids += list(of_day["id"][of_day["case"].isin(cards)])
    return sorted(ids)


def queued_ids(built):
    return sorted(built.table("review_queue")["transaction_id"].astype(int))


def test_the_queue_agrees_with_pandas_before_and_after_a_verdict(built):
    before = queued_ids(built)
    assert before == expected_ids(built)
    confirmed = NEW[NEW["id"].isin(before)].dropna().sort_values("time").head(1)
    built.run("feedback", new_rows=None, feedback=built.add_source(confirmed[["id"]], "confirmed"))
    assert queued_ids(built) == expected_ids(built, confirmed) != before


def test_the_command_prints_last_digits_and_writes_whole_numbers(built, capsys, tmp_path):
    database, out = ["--db", str(built.path)], tmp_path / "queue.parquet"
    assert main(["queue", "--capacity", "9", "--out", str(out), *database]) == 0
    written = pd.read_parquet(out)
    assert set(written["day"].astype(str)) == {"2026-03-21"}
    assert list(written["place"].unique()) == list(range(1, 10))

    assert main(["queue", "--capacity", "9", *database]) == 0
    printed = capsys.readouterr().out
    for card in written["card"].dropna():
        assert len(card) == 19 and f"...{card[-4:]}" in printed and card[:8] not in printed
    reasons = written.query("decision != 'allow'")["reasons"].dropna()
    shown = [line.removeprefix("    reason  ") for line in printed.splitlines() if line[0] == " "]
    assert shown and " | ".join(shown) == " | ".join(reasons)

    assert main(["queue", "--day", "2020-01-01", *database]) == 2
    assert "to 2026-03-21" in capsys.readouterr().err
