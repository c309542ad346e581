import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import average_precision_score

from fraudsql.reference.algorithms import forest
from tables import transactions

pytestmark = pytest.mark.duckdb_only

DETECTORS = ["forest_smote", "forest_smote_trimmed"]
TREES = 30


def table(seed):
    return transactions(rows=12_000, frauds=300, seed=seed).drop(columns="Time")


def fresh_rows():
    return table(seed=1).rename(columns=lambda name: name.replace("x", "f_x"))


@pytest.fixture(scope="module")
def built(build):
    return build(
        table(seed=0),
        " ".join(f"+{name}_parameters" for name in DETECTORS),
        detectors=DETECTORS,
        split="holdout",
        ignore=["Amount"],
        options={"forest": {"trees": TREES, "fold_trees": 2, "pool_authentic": 2000}},
    )


@pytest.fixture(scope="module")
def model(built):
    return built.query("select * from forest_smote_parameters where fold = 0")


@pytest.mark.parametrize("name", DETECTORS)
def test_it_detects_as_well_as_scikit_learn(built, name):
    rows, fresh = built.table("fitting_rows"), fresh_rows()
    features = ["f_x1", "f_x2", "f_x3", "f_x4"]
    peer = RandomForestClassifier(n_estimators=TREES, random_state=0)
    peer.fit(rows[features], rows["is_fraud"])
    theirs = average_precision_score(fresh["Class"], peer.predict_proba(fresh[features])[:, 1])
    values = forest.value(built.query(f"select * from {name}_parameters where fold = 0"), fresh)
    assert average_precision_score(fresh["Class"], values) > theirs - 0.01


def test_corrected_probabilities_foretell_the_frauds_among_the_top_rows(model):
    fresh = fresh_rows()
    rate, fitted_rate = fresh["Class"].mean(), model["fitted_rate"].iloc[0]
    odds = np.exp(forest.value(model, fresh)) * rate / (1 - rate) * (1 - fitted_rate) / fitted_rate
    top = np.argsort(-odds)[:300]
    assert (odds / (1 + odds))[top].sum() == pytest.approx(fresh["Class"].iloc[top].sum(), rel=0.25)


def test_each_tree_has_its_own_bootstrap_and_features(model):
    roots = model[model["node"] == 1]
    assert len(roots) == TREES
    assert roots["value"].nunique() > 0.9 * TREES
    assert roots["feature"].nunique() > 2


def test_trimming_removes_frauds(built, model):
    trimmed = built.query("select * from forest_smote_trimmed_parameters where fold = 0")
    assert trimmed["fitted_rate"].iloc[0] < model["fitted_rate"].iloc[0]
