"""The queries in analysis/live agree with pandas."""

import pandas as pd
import pytest

import fraudsql
from cards import between, payments
from fraudsql.paths import DIRECTORY

ROWS = payments(cards=60)
FOLDER = DIRECTORY / "analysis" / "live"

pytestmark = pytest.mark.duckdb_only


@pytest.fixture(scope="module")
def built(build):
    """Five logged weeks. Kim clears 20 rows, and then every fraud is charged back."""
    built = build(between(ROWS, 0, 44), "+live_outcomes +verdicts +history +review_queue")
    rows = between(ROWS, 45, 79)
    scores = fraudsql.score(rows.drop(columns="is_fraud"), db=built.path)
    cleared = rows.head(20)
    fraudsql.feedback(cleared[["id"]].assign(is_fraud=0), db=built.path, reviewer="Kim")
    fraudsql.feedback(rows.query("is_fraud == 1")[["id"]], db=built.path)
    built.log = rows.join(scores).assign(
        days_ago=(rows["time"].max().normalize() - rows["time"].dt.normalize()).dt.days,
        has_verdict=rows.index.isin(cleared.index) | (rows["is_fraud"] == 1),
    )
    return built


def alerts_by_day(log, found):
    days = log.query("days_ago < 28 and is_flagged").groupby("days_ago")["has_verdict"]
    expected = days.agg(reviews="size", alerts_with_a_verdict="sum").reset_index()
    return found.query("reviews > 0"), expected


def open_alerts(log, found):
    waiting = log.query("is_flagged and not has_verdict and days_ago < 7")
    return found, waiting.sort_values(["score", "id"], ascending=[False, True])[["amount", "score"]]


def frauds_let_through(log, found):
    missed = log.query("is_fraud == 1 and not is_flagged")
    return found.sort_values("transaction_id"), missed.sort_values("id")[["amount", "score"]]


def fraud_by_merchant(log, found):
    frauds = log.query("is_fraud == 1").assign(missed=lambda rows: ~rows["is_flagged"])
    expected = frauds.groupby("merchant", dropna=False)["missed"].agg(frauds="size", missed="sum")
    return found.sort_values("merchant"), expected.reset_index()


def cards_alerted_in_vain(log, found):
    cards = log.groupby("card").agg(alerts=("is_flagged", "sum"), frauds=("is_fraud", "sum"))
    cards = cards.query("alerts > 1 and frauds == 0")
    expected = cards.assign(card_ends=cards.index.astype(str).str[-4:])[["card_ends", "alerts"]]
    return found.sort_values("card_ends"), expected


def another_threshold(log, found):
    mature = log.query("days_ago >= 7")
    flagged = [mature[mature["score"] > threshold] for threshold in found["threshold"]]
    assert len(flagged[-1]) == len(mature) // 10
    counts = [(len(rows), rows["is_fraud"].sum()) for rows in flagged]
    return found, pd.DataFrame(counts, columns=["alerts", "caught"])


def verdicts_by_reviewer(log, found):
    overturned = log.head(20)["is_fraud"].sum()
    assert overturned
    return found, pd.DataFrame([{"reviewer": "Kim", "verdicts": 20, "overturned": overturned}])


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.sql")))
def test_a_query_agrees_with_pandas(built, name):
    found, expected = globals()[name](built.log, built.query((FOLDER / f"{name}.sql").read_text()))
    assert len(expected)
    pd.testing.assert_frame_equal(
        found[expected.columns].reset_index(drop=True),
        expected.reset_index(drop=True),
        check_dtype=False,
    )
