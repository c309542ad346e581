import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import IsolationForest

from fraudsql.reference.algorithms import isolation_forest
from tables import transactions

pytestmark = pytest.mark.duckdb_only

FEATURES = ["f_x1", "f_x2", "f_x3", "f_x4"]
TREES = 200


@pytest.fixture(scope="module")
def built(build):
    return build(
        transactions(rows=3000, frauds=60, shift=3).drop(columns=["Time", "Class"]),
        "+isolation_forest_parameters",
        detectors=["isolation_forest"],
        ignore=["Amount"],
        options={"isolation_forest": {"trees": TREES}},
    )


@pytest.fixture(scope="module")
def model(built):
    return built.table("isolation_forest_parameters")


def test_without_labels_it_scores_as_scikit_learn_does(built, model):
    rows = built.query("select * from fitting_rows where split = 'train'")[FEATURES]
    theirs = -IsolationForest(n_estimators=TREES, random_state=0).fit(rows).score_samples(rows)
    ours = 2 ** (isolation_forest.value(model, rows) - 1)
    assert np.corrcoef(ours, theirs)[0, 1] > 0.97
    assert ours.mean() == pytest.approx(theirs.mean(), abs=0.01)


def test_every_cut_parts_the_rows_of_its_node(model):
    sizes = model.set_index(["tree", "node"])["size"]
    assert sizes.xs(1, level="node").tolist() == [256] * TREES
    children = model[model["node"] > 1].groupby(["tree", model["node"] // 2])["size"]
    assert (children.count() == 2).all()
    assert (children.sum() == sizes[children.sum().index]).all()
    assert (model.loc[model["feature"].isna() & (model["depth"] < 8), "size"] == 1).all()


def test_a_missing_value_scores_as_the_mean(built, model):
    mean = built.table("fitting_rows")["f_x1"].mean()
    rows = pd.DataFrame({"f_x1": [np.nan, mean, 6], "f_x2": 0.0, "f_x3": 0.0, "f_x4": 0.0})
    missing, ordinary, extreme = isolation_forest.value(model, rows)
    assert missing == ordinary < extreme
