"""A budget moves a saved version's thresholds to where a training would have put them."""

import shutil

import pytest

import fraudsql
from fraudsql.errors import InputError
from live import OLD, days_of, unlabelled
from team import Team

pytestmark = pytest.mark.duckdb_only
THRESHOLDS = "select threshold, block_threshold from thresholds"


@pytest.fixture
def db(steady, tmp_path):
    return shutil.copy(steady.path, tmp_path / "fraudsql.duckdb")


def scoring(db):
    return fraudsql.models(db=db).dropna(subset="scoring").iloc[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    "policy",
    [{"alerts_per_day": 2, "block_precision": 1}, {"min_precision": 0.4}, {"review_cost": 20}],
)
def test_the_thresholds_are_those_of_a_training(build, policy):
    built = build(OLD, "+live_drift", gaussian_features=["risk"], history=False)
    before = scoring(built.path)
    assert fraudsql.threshold(db=built.path, **policy) == 2
    after = scoring(built.path)
    assert after["threshold"] != before["threshold"]
    fraudsql.promote(1, db=built.path)
    assert scoring(built.path).drop("scoring").equals(before.drop("scoring"))

    # After the rollback, a training carries over version 1's policy.
    built.run("thresholds")
    assert built.query(THRESHOLDS)["threshold"][0] == before["threshold"]
    built.run("thresholds", **policy)
    expected = built.query(THRESHOLDS).iloc[0]
    assert after[expected.index].tolist() == pytest.approx(expected.tolist(), nan_ok=True)


def test_a_logged_week_sets_the_workload_and_the_rest_of_the_policy_stays(db, capsys):
    fraudsql.threshold(db=db, block_precision=0.9)
    assert fraudsql.models(db=db)["threshold"].nunique() == 1
    busier = unlabelled(days_of(91, 97)).eval("risk = risk * 1.5")
    fraudsql.score(busier, db=db)
    scores = Team(db.parent).query("from decisions")["score"]
    fraudsql.threshold(db=db, alerts_per_day=8)
    assert 7.5 < (scores > scoring(db)["threshold"]).sum() / 28 <= 8
    assert "--alerts-per-day 8, --block-precision 0.9" in capsys.readouterr().out
    fraudsql.threshold(db=db, block_precision="none")
    assert scoring(db).isna()["block_threshold"]


@pytest.mark.slow
def test_without_labels_only_a_workload_can_be_asked_for(build):
    built = build(unlabelled(OLD), "+live_drift", detectors=["mahalanobis"], history=False)
    fraudsql.threshold(db=built.path, alerts_per_day=10)
    flagged = fraudsql.score(unlabelled(OLD), db=built.path, log=False)["is_flagged"]
    assert flagged.mean() == pytest.approx(0.1, rel=0.2)
    with pytest.raises(InputError, match="needs labels"):
        fraudsql.threshold(db=built.path, min_precision=0.5)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({}, "give a threshold, or a budget"),
        ({"value": 3, "alerts_per_day": 4}, "not both"),
        ({"min_precision": 80}, "at most 1"),
        ({"beta": 1, "review_cost": 2}, "one aim"),
    ],
)
def test_a_bad_budget_saves_nothing(db, given, message):
    with pytest.raises(InputError, match=message):
        fraudsql.threshold(db=db, **given)
    assert len(fraudsql.models(db=db)) == 1
