"""The Mahalanobis detector: its robust fit, its scores and their shares."""

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from fraudsql.errors import InputError
from fraudsql.reference.algorithms import mahalanobis
from tables import transactions
from test_logistic import explained, scored, shared_build


@pytest.fixture(scope="module")
def frame():
    """Frauds break the link between x1 and x2, but are usual in each. x3 has an exact twin."""
    random = np.random.default_rng(1)
    frame = transactions(rows=2000, frauds=80, shift=0)
    is_fraud = frame["Class"] == 1
    x1 = frame["x1"].mask(is_fraud, 1 + frame["x1"] / 10)
    return frame.assign(
        x1=x1,
        x2=x1.mask(is_fraud, -x1) + frame["x2"] / 5,
        twin=frame["x3"],
        skewed=-np.exp(4 * random.normal(size=len(frame))),
        rare=(random.random(len(frame)) < 0.02).astype(int),
        x4=frame["x4"].mask(random.random(len(frame)) < 0.1),
    )


@pytest.fixture(scope="module")
def unlabelled(build, frame):
    return build(frame.drop(columns="Class"), select="+detector_scores", detectors=["mahalanobis"])


@pytest.fixture(scope="module")
def built(build, engine):
    return shared_build(build, engine)


def test_the_covariance_is_refitted_on_the_nearest_rows(built):
    model = built.table("mahalanobis_parameters").sort_values("position")
    rows = built.query("select * from fitting_rows where split = 'train' and is_fraud = 0")
    values = rows[model["feature"]]
    np.testing.assert_allclose(model["median"], values.median())

    scores = (values - values.median()) / model["scale"].to_numpy()
    tamed = np.arcsinh(scores.fillna(0).to_numpy())
    ridge = np.diag(np.where(values.nunique() <= 2, 1, 0.02) * (tamed.var(axis=0) + 0.001))
    deviations = tamed - tamed.mean(axis=0)
    first = np.linalg.inv(np.cov(tamed.T, ddof=0) + ridge)
    nearest_first = np.argsort((deviations @ first * deviations).sum(axis=1))
    kept = tamed[nearest_first[: int(np.ceil(0.9 * len(tamed)))]]

    np.testing.assert_allclose(model["centre"], kept.mean(axis=0), atol=1e-9)
    expected = np.linalg.inv(np.cov(kept.T, ddof=0) + ridge)
    np.testing.assert_allclose(np.stack(model["inverse_covariance"]), expected, atol=1e-6)


@pytest.mark.duckdb_only
def test_hidden_frauds_that_break_a_correlation_rank_highest(unlabelled, frame):
    assert roc_auc_score(frame["Class"], scored(unlabelled, "mahalanobis")["score"]) > 0.9


def test_scores_and_shares_match_numpy(built):
    rows = scored(built, "mahalanobis")
    expected = mahalanobis.value(built.table("mahalanobis_parameters"), rows)
    totals = explained(built, "mahalanobis").groupby("row_key")["share"].sum()
    np.testing.assert_allclose(rows["score"], expected, rtol=1e-9)
    np.testing.assert_allclose(totals, expected, rtol=1e-9)


@pytest.mark.duckdb_only
def test_more_features_than_rows(build):
    frame = transactions(rows=60, frauds=0, features=70).drop(columns="Class")
    wide = build(frame, select="+detector_scores", detectors=["mahalanobis"])
    rows = scored(wide, "mahalanobis")
    expected = mahalanobis.value(wide.table("mahalanobis_parameters"), rows)
    assert (expected > 0).all()
    np.testing.assert_allclose(rows["score"], expected, rtol=1e-9)


@pytest.mark.duckdb_only
def test_keep_is_a_share(unlabelled):
    with pytest.raises(InputError, match="at most 1"):
        unlabelled.run("mahalanobis_parameters", options={"mahalanobis": {"keep": 90}})
