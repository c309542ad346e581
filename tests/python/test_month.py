"""A fraud team's month on the issuer's table, with its own books kept in pandas."""

import shutil

import duckdb
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score

import fraudsql
from fraudsql.cli import main
from fraudsql.errors import BuildError
from fraudsql.project import Project
from live import by_pandas

pytestmark = [pytest.mark.slow, pytest.mark.duckdb_only]

START, DAY = pd.Timestamp("2026-03-25"), pd.Timedelta(days=1)
LABELS = ["is_fraud", "fraud_reported_at"]


class Month:
    def __init__(self, rows, db):
        self.rows, self.db = rows.set_index("transaction_id"), db
        self.today, self.scored, self.verdicts, self.problems = START, [], {}, {}

    def train(self):
        """On what is known on the first day."""
        rows = self.rows[self.rows["timestamp"] < START].copy()
        rows.loc[rows["fraud_reported_at"] >= START, LABELS] = [0, None]
        fraudsql.train(rows, db=self.db, detectors="boosting", labels_as_of=START, capacity=10)

    def arriving(self, days=1):
        is_new = self.rows["timestamp"].between(self.today, self.today + days * DAY, "left")
        return self.rows[is_new].drop(columns=LABELS)

    def live(self, days, version):
        """Each day is scored. Every third, its queue is reviewed and the chargebacks come in."""
        for _ in range(days):
            scores = fraudsql.score(self.arriving(), db=self.db)
            self.scored.append(scores[["score", "decision"]].assign(version=version))
            self.today += DAY
            if len(self.scored) % 3 == 0:
                self.review()
                self.problems[len(self.scored)] = fraudsql.monitor(db=self.db)["problems"]

    def review(self):
        reviewed = self.rows.loc[fraudsql.queue(db=self.db)["transaction_id"], "is_fraud"]
        reported = self.rows["fraud_reported_at"]
        is_new = reported.between(self.today - 3 * DAY, self.today, "left")
        came = self.rows.loc[is_new & (self.rows["timestamp"] < self.today), "is_fraud"]
        verdicts = {**reviewed, **came}
        self.verdicts |= verdicts
        frame = pd.DataFrame(verdicts.items(), columns=["transaction_id", "is_fraud"])
        fraudsql.feedback(frame, db=self.db)

    def books(self):
        logged = pd.concat(self.scored).join(self.rows).rename(columns={"timestamp": "time"})
        return logged.assign(verdict=pd.Series(self.verdicts))


@pytest.fixture(scope="module")
def month(shared_file, tmp_path_factory):
    month = Month(
        pd.read_parquet(shared_file("issuer.parquet")),
        tmp_path_factory.mktemp("month") / "fraudsql.duckdb",
    )
    month.train()
    fraudsql.promote(1, db=month.db)
    month.live(21, version=1)
    month.after_three_weeks = shutil.copy(month.db, month.db.with_name("earlier.duckdb"))

    fraudsql.train(
        db=month.db,
        from_store=True,
        only_frauds_labelled=True,
        labels_as_of=month.today,
        alerts_per_day=15,
    )
    month.compared = fraudsql.compare(1, 2, db=month.db)
    month.when_compared = shutil.copy(month.db, month.db.with_name("compared.duckdb"))
    month.verdicts_then = dict(month.verdicts)

    fraudsql.promote(2, db=month.db)
    month.live(5, version=2)
    fraudsql.promote(1, db=month.db)
    month.live(4, version=1)
    return month


@pytest.fixture
def earlier(month, tmp_path):
    return shutil.copy(month.after_three_weeks, tmp_path / "fraudsql.duckdb")


def test_the_months_figures_agree_with_pandas(month):
    expected = by_pandas(month.books())
    found = pd.DataFrame(fraudsql.monitor(db=month.db)["metrics"])
    found["period_start"] = pd.to_datetime(found["period_start"])
    pd.testing.assert_frame_equal(found[expected.columns], expected, check_dtype=False)
    assert set(found["version"]) == {1, 2}
    assert found["tp"].sum() > 20
    # Training found that three chargebacks in four come within two weeks.
    assert found["is_mature"].equals(found["period_start"] <= month.today - 21 * DAY)


def test_ordinary_weeks_have_no_problem(month):
    assert month.problems == {day: [] for day in range(3, 31, 3)}
    assert main(["monitor", "--db", str(month.db)]) == 0


def test_each_version_decided_by_its_own_threshold(month):
    thresholds = fraudsql.models(db=month.db).set_index("version")["threshold"]
    books = month.books()
    assert thresholds[1] != thresholds[2]
    assert (books["decision"] != "allow").equals(books["score"] > books["version"].map(thresholds))


def test_the_comparison_agrees_with_scikit_learn(month):
    found = month.compared
    with duckdb.connect(month.when_compared, read_only=True) as connection:
        ((last_fitted,),) = connection.sql(
            "select max(occurred_at) from transactions where split in ('train', 'validation')"
        ).fetchall()
    # Version 2 was fitted on later days than version 1. The last 13 days are not mature.
    rows = month.rows[month.rows["timestamp"].between(last_fitted, START + 8 * DAY, "neither")]
    is_known = (rows["fraud_reported_at"] < START + 21 * DAY).astype(int)
    labels = pd.Series(month.verdicts_then).reindex(rows.index).fillna(is_known)
    assert (found["rows"], found["frauds"]) == (len(rows), labels.sum())
    for version, precision in found["average_precision"].items():
        given = rows.drop(columns=LABELS)
        scores = fraudsql.score(given, db=month.when_compared, version=int(version), log=False)
        assert precision == pytest.approx(average_precision_score(labels, scores["score"]))
    assert found["difference_low"] < found["difference"] < found["difference_high"]


@pytest.mark.parametrize(("version", "decision"), [(1, "allow"), (2, "review")])
def test_a_decision_is_explained_as_it_was_made(month, version, decision):
    row = month.books().query("version == @version and decision == @decision").iloc[0]
    (found,) = fraudsql.explain(row.name, db=month.db)
    assert (found["version"], found["decision"], found["score"]) == (version, decision, row.score)


def test_a_planted_change_of_data_exits_1(month, earlier):
    week = month.rows[month.rows["timestamp"].between(START + 21 * DAY, START + 28 * DAY, "left")]
    fraudsql.score(week.drop(columns=LABELS).eval("amount = amount * 3"), db=earlier)
    assert "the column amount has drifted" in str(fraudsql.monitor(db=earlier)["problems"])
    assert main(["monitor", "--db", str(earlier)]) == 1
    with pytest.raises(BuildError, match="live_model_has_no_problem"):
        Project(earlier).dbt("test", "--select", "live_model_has_no_problem", "--warn-error")


def test_a_planted_drop_in_precision_exits_1(month, earlier):
    """The alerts of a mature week turn out to be false."""
    caught = month.books().query("decision != 'allow' and verdict == 1")
    caught = caught[caught["time"] < START + 7 * DAY]
    fraudsql.feedback(caught[[]].assign(is_fraud=0), db=earlier)
    (problem,) = fraudsql.monitor(db=earlier)["problems"]
    assert "precision is" in problem
    assert main(["monitor", "--db", str(earlier)]) == 1
