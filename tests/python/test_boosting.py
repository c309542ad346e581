import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import average_precision_score

from fraudsql.errors import InputError
from fraudsql.reference.algorithms import boosting
from tables import transactions

pytestmark = pytest.mark.duckdb_only


def fit(build, frame, keep=(), **options):
    return build(
        frame,
        "+boosting_parameters",
        detectors=["boosting"],
        split="holdout",
        keep=list(keep),
        options={"boosting": options},
    )


def with_telling_gaps(seed):
    """x3 says nothing by its value, but frauds often lack it."""
    frame = transactions(rows=12_000, frauds=400, seed=seed).drop(columns=["Time", "Amount"])
    draw = np.random.default_rng(seed).random(len(frame))
    return frame.assign(x3=frame["x3"].mask(draw < np.where(frame["Class"] == 1, 0.5, 0.05)))


def fresh_rows():
    return with_telling_gaps(seed=1).rename(columns=lambda name: name.replace("x", "f_x"))


@pytest.fixture(scope="module")
def built(build):
    return fit(build, with_telling_gaps(seed=0).assign(Amount=1.0), rounds=24, pool_rows=2500)


@pytest.fixture(scope="module")
def model(built):
    return built.query("select * from boosting_parameters where fold = 0")


def test_a_pool_of_the_rows_detects_as_well_as_scikit_learn_on_all(built, model):
    rows, fresh = built.table("fitting_rows"), fresh_rows()
    features = ["f_x1", "f_x2", "f_x3", "f_x4"]
    peer = HistGradientBoostingClassifier(max_depth=3, learning_rate=0.05, random_state=0)
    peer.fit(rows[features], rows["is_fraud"])
    theirs = average_precision_score(fresh["Class"], peer.decision_function(fresh[features]))
    assert average_precision_score(fresh["Class"], boosting.value(model, fresh)) > theirs - 0.02


def test_the_pool_weights_keep_the_probabilities_true(model):
    fresh = fresh_rows()
    probability = 1 / (1 + np.exp(-boosting.value(model, fresh)))
    assert probability.mean() == pytest.approx(fresh["Class"].mean(), rel=0.2)


def test_a_gap_that_frauds_favour_raises_the_value(model):
    rows = pd.DataFrame({"f_x1": 1.0, "f_x2": -1.0, "f_x3": [np.nan, -1, 0, 1], "f_x4": 0.0})
    missing, *known = boosting.value(model, rows)
    assert missing > max(known) + 1


def test_early_stopping_keeps_few_trees_where_there_is_nothing_to_learn(build):
    built = fit(build, transactions(shift=0), rounds=200, trees_per_round=1, patience=4)
    assert built.table("boosting_parameters")["tree"].max() <= 10


def test_early_stopping_on_a_dated_table_follows_the_later_days(build):
    """The pattern turns round before the validation days, which folds drawn by row would miss."""
    frame = transactions(rows=3000, frauds=300, shift=3)
    frame["Time"] = pd.date_range("2026-01-01", periods=len(frame), freq="h")
    settings = {"detectors": ["boosting"], "options": {"boosting": {"rounds": 12, "depth": 2}}}
    steady = build(frame, "+boosting_parameters", **settings)
    frame.loc[len(steady.query("from fitting_rows where split = 'train'")) :, ["x1", "x2"]] *= -1
    turned = build(frame, "+boosting_parameters", **settings)
    assert steady.table("boosting_parameters")["tree"].max() == 24
    assert turned.table("boosting_parameters")["tree"].max() == 4


def test_subtracting_histograms_gives_the_trees_that_counting_does(build):
    frame = with_telling_gaps(seed=0)[:3000].assign(Amount=1.0)
    counted, subtracted = (
        fit(build, frame, rounds=3, **{option: 4}).query("from boosting_parameters order by all")
        for option in ["features_per_node", "features_per_tree"]
    )
    assert counted["depth"].max() >= 5
    pd.testing.assert_frame_equal(counted, subtracted, check_exact=True)


def test_separable_classes_and_twin_features_give_a_finite_model(build):
    frame = transactions(shift=50)
    built = fit(build, frame.assign(twin=frame["x1"]), keep=["x1", "x2", "twin"], rounds=10, l2=0)
    rows = built.table("fitting_rows")
    values = boosting.value(built.query("select * from boosting_parameters where fold = 0"), rows)
    assert np.isfinite(values).all()
    assert average_precision_score(rows["is_fraud"], values) == pytest.approx(1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"learning_rate": 50}, "boosting diverged"),
        ({"depth": 2.5}, "depth of boosting must be a whole number from 1 to 24, not 2.5"),
    ],
)
def test_bad_options_stop_the_build(build, options, message):
    with pytest.raises(InputError, match=message):
        fit(build, transactions(), **options)
