"""A budget moves a saved version's thresholds to where a training would have put them."""

import shutil

import pytest

import fraudsql
from fraudsql.errors import InputError
from live import LIVE, OLD, unlabelled

pytestmark = pytest.mark.duckdb_only
THRESHOLDS = "select threshold, block_threshold from thresholds"


@pytest.fixture(scope="module")
def built(build):
    return build(OLD, "+live_drift", gaussian_features=["risk"], history=False)


@pytest.fixture
def db(built, tmp_path):
    return shutil.copy(built.path, tmp_path / "fraudsql.duckdb")


def scoring(db):
    return fraudsql.models(db=db).dropna(subset="scoring").iloc[0]


@pytest.mark.parametrize(
    "policy",
    [{"alerts_per_day": 2, "block_precision": 1}, {"min_precision": 0.4}, {"review_cost": 20}],
)
def test_the_thresholds_are_those_of_a_training(built, db, policy):
    before = scoring(db)
    assert fraudsql.threshold(db=db, **policy) == 2
    built.run("thresholds", **policy)
    built.settings.update(dict.fromkeys(policy))
    expected, after = built.query(THRESHOLDS).iloc[0], scoring(db)
    assert after[expected.index].tolist() == pytest.approx(expected.tolist(), nan_ok=True)
    assert after["threshold"] != before["threshold"]
    fraudsql.promote(1, db=db)
    assert scoring(db).drop("scoring").equals(before.drop("scoring"))


def test_a_logged_week_sets_the_workload_and_the_rest_of_the_policy_stays(db, capsys):
    fraudsql.threshold(db=db, block_precision=0.9)
    assert fraudsql.models(db=db)["threshold"].nunique() == 1
    busier = unlabelled(LIVE).eval("risk = risk * 1.5")
    scores = fraudsql.score(busier, db=db)["score"]
    fraudsql.threshold(db=db, alerts_per_day=8)
    assert 7.5 < (scores > scoring(db)["threshold"]).sum() / 21 <= 8
    assert "--alerts-per-day 8, --block-precision 0.9" in capsys.readouterr().out
    fraudsql.threshold(db=db, block_precision="none")
    assert scoring(db).isna()["block_threshold"]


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
