"""The neural network: its gradients, what it learns, its scores and their shares."""

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from fraudsql.errors import InputError
from fraudsql.reference.algorithms import neural
from tables import transactions
from test_logistic import SMALL_NETWORK, explained, scored, shared_build

SMALL = SMALL_NETWORK | {"pool": 600}


@pytest.fixture(scope="module")
def built(build, engine):
    return shared_build(build, engine)


@pytest.fixture(scope="module")
def curved(build):
    """Frauds lie on both sides of the authentic rows, where no straight line finds them."""
    frame = transactions(rows=2000, frauds=200, shift=2.5)
    frame.loc[::2, ["x1", "x2"]] *= -1
    frame.loc[::9, "x3"] = np.nan
    return build(
        frame,
        select="+detector_scores",
        detectors=["neural"],
        split="holdout",
        options={"neural": SMALL},
    )


def final_model(built):
    return built.query("select * from neural_parameters where fold = 0")


def test_gradients_match_finite_differences(built, engine):
    random = np.random.default_rng(0)
    inputs, labels = random.normal(size=(6, 4)), np.array([0.0, 1, 0, 0, 1, 1])
    hidden, output = random.normal(size=(3, 4)), random.normal(size=4)

    def loss(weights):
        activations = np.maximum(inputs @ weights[:12].reshape(3, 4).T, 0)
        logits = activations @ weights[12:15] + weights[15]
        return np.mean(np.logaddexp(0, logits) - labels * logits)

    def literal(array):
        if array.ndim == 0:
            return f"{array:.17e}"
        items = ", ".join(map(literal, array))
        return f"[{items}]" if engine.name == "duckdb" else f"array({items})"

    batch = {"inputs": literal(inputs), "inputs_by_feature": literal(inputs.T)}
    query = built.render(
        "select {{ fraudsql._network_gradients('batch') }} as gradients from ("
        f"select {literal(hidden)} as hidden, {literal(output)} as output,"
        f" {{{{ fraudsql.record({batch | {'labels': literal(labels)}}) }}}} as batch) as given"
    )
    gradients = built.query(query)["gradients"][0]

    weights = np.concatenate([hidden.ravel(), output])
    expected = [(loss(weights + step) - loss(weights - step)) / 2e-6 for step in np.eye(16) * 1e-6]
    found = np.concatenate([*gradients["hidden"], *gradients["output"]])
    np.testing.assert_allclose(found, expected, atol=1e-7)


@pytest.mark.duckdb_only
def test_it_learns_a_curved_boundary_at_the_real_fraud_rate(curved):
    test_rows = curved.query("select * from detector_scores where split = 'test'")
    assert roc_auc_score(test_rows["is_fraud"], test_rows["neural"]) > 0.95
    assert test_rows["neural"].mean() == pytest.approx(test_rows["is_fraud"].mean(), rel=0.25)


def test_scores_and_shares_match_numpy(built):
    model, rows = final_model(built), scored(built, "neural")
    logits = neural.value(model, rows)
    real_rate, fitted_rate = built.table("dataset")["fraud_rate"][0], model["fitted_rate"][0]
    odds = np.exp(logits) * real_rate / (1 - real_rate) * (1 - fitted_rate) / fitted_rate
    np.testing.assert_allclose(rows["score"], odds / (1 + odds), atol=1e-9, rtol=0)

    shares = explained(built, "neural")
    np.testing.assert_allclose(shares.groupby("row_key")["share"].sum(), logits, atol=1e-9)


@pytest.mark.duckdb_only
def test_the_telling_features_get_the_largest_shares(curved):
    shares = explained(curved, "neural")
    influence = shares["share"].abs().groupby(shares["feature"]).mean()
    assert set(influence.nlargest(2).index) == {"f_x1", "f_x2"}


@pytest.mark.duckdb_only
def test_a_second_fit_gives_the_same_scores(curved):
    rows = scored(curved, "neural")
    first = neural.value(final_model(curved), rows)
    curved.run("neural_parameters", options={"neural": SMALL})
    np.testing.assert_allclose(neural.value(final_model(curved), rows), first, atol=1e-9, rtol=0)


@pytest.mark.duckdb_only
def test_divergence_is_an_error(curved):
    with pytest.raises(InputError, match="neural diverged"):
        curved.run("neural_parameters", options={"neural": SMALL | {"learning_rate": 1e6}})
