"""Logistic regression: its optimum, its search, its scores and their shares."""

from functools import cache

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score

from fraudsql.errors import InputError
from fraudsql.reference.algorithms import logistic
from tables import transactions, with_categories

REBALANCED = ["logistic_weighted", "logistic_undersampled", "logistic_smote"]
SMALL_NETWORK = {"units": 8, "steps": 80, "batch": 64, "pool": 2000, "learning_rate": 0.05}


@cache
def shared_build(build, engine):
    """One build that the tests of several algorithms read, since a build is slow on Spark.

    The logistic pools are smaller than the table, so the steps on the whole sample have work to do.
    """
    frame = with_categories(transactions(rows=2000, frauds=150))
    frame = frame.assign(
        x2=frame["x2"].mask(frame["Class"] == 1, frame["x2"].fillna(-1.5)),
        twin=2 * frame["x1"],
        constant=1.0,
        skewed=-np.exp(2 * frame["x3"]),
    )
    is_duckdb = engine.name == "duckdb"
    return build(
        frame,
        select="+detector_scores" + " +grid_search" * is_duckdb,
        detectors=["logistic", "mahalanobis", "neural", *REBALANCED * is_duckdb],
        split="holdout",
        options={"logistic": {"pool": 500}, "neural": SMALL_NETWORK},
    )


@pytest.fixture(scope="module")
def built(build, engine):
    return shared_build(build, engine)


def model(built, detector, fold=0):
    return built.query(
        f"select * from {detector}_parameters where is_chosen and fold = {fold} order by position"
    )


def scikit_learn(terms, rows, **options):
    peer = LogisticRegression(
        C=1 / terms["penalty"][0], solver="newton-cholesky", tol=1e-10, **options
    ).fit(logistic.inputs(terms, rows, np.inf)[:, 1:], rows["is_fraud"])
    return np.concatenate([peer.intercept_, peer.coef_[0]])


def explained(built, detector):
    """The detector's shares for every transaction."""
    shares = built.render(
        "{% if execute %}"
        f"{{% set detector = fraudsql.fitted_detector('{detector}') %}}"
        "{{ fraudsql.hook('explain', detector)(detector, fraudsql.engine()) }}"
        "{% endif %}"
    )
    rows = "select transaction_id as row_key, * from feature_values"
    return built.query(f"with explained_rows as ({rows}) {shares}")


def scored(built, detector):
    """The features and the detector's score of every transaction, in order."""
    return built.query(
        f"select feature_values.*, {detector} as score from feature_values"
        " inner join detector_scores using (transaction_id) order by transaction_id"
    )


def test_coefficients_match_scikit_learn_despite_collinear_and_missing_values(built):
    terms = model(built, "logistic")
    expected = scikit_learn(terms, built.table("fitting_rows"))
    np.testing.assert_allclose(terms["coefficient"], expected, atol=1e-3)


@pytest.mark.duckdb_only
def test_weighted_coefficients_match_balanced_class_weights(built):
    terms = model(built, "logistic_weighted")
    expected = scikit_learn(terms, built.table("fitting_rows"), class_weight="balanced")
    np.testing.assert_allclose(terms["coefficient"], expected, atol=1e-3)


@pytest.mark.duckdb_only
@pytest.mark.parametrize("detector", REBALANCED)
def test_rebalanced_models_are_fitted_at_even_odds(built, detector):
    np.testing.assert_allclose(built.table(f"{detector}_parameters")["fitted_rate"], 0.5)


def test_scores_are_the_numpy_probabilities(built):
    terms, rows = model(built, "logistic"), scored(built, "logistic")
    real_rate, fitted_rate = built.table("dataset")["fraud_rate"][0], terms["fitted_rate"][0]
    odds = np.exp(logistic.value(terms, rows))
    odds *= real_rate / (1 - real_rate) * (1 - fitted_rate) / fitted_rate
    assert rows["f_x2"].isna().any()
    np.testing.assert_allclose(rows["score"], odds / (1 + odds), atol=1e-9, rtol=0)


def test_shares_add_up_to_the_logit(built):
    totals = explained(built, "logistic").groupby("row_key")["share"].sum()
    expected = logistic.value(model(built, "logistic"), scored(built, "logistic"))
    np.testing.assert_allclose(totals, expected, atol=1e-9)


@pytest.mark.duckdb_only
def test_grid_search_judges_each_penalty_on_its_held_out_fold(built):
    search, rows = built.table("grid_search"), built.table("fitting_rows")
    parameters = built.table("logistic_smote_parameters").groupby(["fold", "penalty"])
    assert set(search["detector"]) == {"logistic_smote"} and len(search) == 3 * 3
    for trial in search.itertuples():
        held_out = rows[rows["fold"] == trial.fold]
        logits = logistic.value(parameters.get_group((trial.fold, trial.penalty)), held_out)
        expected = average_precision_score(held_out["is_fraud"], logits)
        assert trial.average_precision == pytest.approx(expected, abs=0.02)

    best = search.groupby("penalty")["average_precision"].mean().idxmax()
    assert set(search.loc[search["is_best"], "penalty"]) == {best}
    assert set(model(built, "logistic_smote")["penalty"]) == {best}


@pytest.fixture(scope="module")
def separable(build):
    frame = transactions(rows=600, frauds=40, shift=30)
    return build(frame, select="+logistic_parameters", detectors=["logistic"], split="holdout")


@pytest.mark.duckdb_only
@pytest.mark.parametrize("fold", [0, 2])
def test_separable_classes_have_a_finite_optimum_without_the_fold(separable, fold):
    terms = model(separable, "logistic", fold)
    rows = separable.query(f"select * from fitting_rows where fold <> {fold}")
    np.testing.assert_allclose(terms["coefficient"], scikit_learn(terms, rows), atol=1e-3)


@pytest.mark.duckdb_only
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_steps": 2}, "did not converge in 2 steps"),
        ({"penalty": 0}, "must be a number above 0"),
        ({"pool": 1.5}, "pool of logistic must be a whole number"),
        ({"sampler": "adasyn"}, "not adasyn"),
    ],
)
def test_bad_options_stop_the_fit(separable, options, message):
    with pytest.raises(InputError, match=message):
        separable.run("logistic_parameters", options={"logistic": options})


@pytest.mark.duckdb_only
@pytest.mark.slow
def test_a_hundred_correlated_features_converge(build):
    """Wide enough for the folds to share a Hessian, and so alike that they need one."""
    frame = transactions(rows=1500, frauds=200, features=100)
    alike = [f"x{n}" for n in range(50, 101)]
    frame[alike] = (frame[alike] / 30).add(frame["x1"], axis=0)
    wide = build(frame, select="+logistic_parameters", detectors=["logistic"], split="holdout")
    terms = model(wide, "logistic")
    expected = scikit_learn(terms, wide.table("fitting_rows"))
    np.testing.assert_allclose(terms["coefficient"], expected, atol=1e-3)
