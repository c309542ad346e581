"""What the tree detectors share, on one tiny build that both engines can afford."""

import numpy as np
import pytest

from fraudsql.reference.algorithms import boosting, forest, isolation_forest
from tables import transactions

FEATURES = ["f_x1", "f_x2", "f_x3"]
REFERENCES = {"boosting": boosting, "forest_smote": forest, "isolation_forest": isolation_forest}
L2, MIN_HESSIAN, RATE, DEPTH, WIDTH = 1.0, 0.5, 0.1, 3, 2
OPTIONS = {
    # One tree that sees every row, feature and value.
    "boosting": {
        "rounds": 1,
        "trees_per_round": 1,
        "depth": DEPTH,
        "width": WIDTH,
        "features_per_tree": 3,
        "bins": 1024,
        "row_share": 1,
        "small_gradient": 0,
        "l2": L2,
        "min_hessian": MIN_HESSIAN,
        "learning_rate": RATE,
        "max_step": 100,
    },
    "forest": {"trees": 3, "depth": 2},
    "isolation_forest": {"trees": 3, "depth": 2},
}


@pytest.fixture(scope="module")
def frame():
    """Few distinct values, so that each has its own bin; gaps that lean to each class."""
    frame = transactions(rows=700, frauds=140, features=3, shift=1.0)
    is_fraud, draw = frame["Class"] == 1, np.random.default_rng(1).random(len(frame))
    frame = frame.round(dict.fromkeys(["x1", "x2", "x3"], 1))
    frame["x1"] = frame["x1"].mask(draw < np.where(is_fraud, 0.3, 0.02))
    frame["x2"] = frame["x2"].mask(draw > np.where(is_fraud, 0.98, 0.8))
    return frame.drop(columns="Time").assign(serial=range(len(frame)))


@pytest.fixture(scope="module")
def built(build, frame):
    return build(
        frame,
        " ".join(f"+{name}_parameters" for name in REFERENCES),
        detectors=list(REFERENCES),
        options=OPTIONS,
        split="holdout",
        id="serial",
        ignore=["Amount"],
    )


@pytest.fixture(scope="module")
def rows(built):
    return built.query("select * from fitting_rows order by transaction_id")


def final_model(built, name):
    return built.query(f"select * from {name}_parameters where fold = 0")


def passes(rows, feature, operator, threshold):
    return rows[feature] <= threshold if operator == "<=" else rows[feature] > threshold


def gain(rows, passed):
    sides = [rows[passed], rows[~passed]]
    if min(side["hessian"].sum() for side in sides) < MIN_HESSIAN:
        return 0.0
    merits = [part["gradient"].sum() ** 2 / (part["hessian"].sum() + L2) for part in [*sides, rows]]
    return merits[0] + merits[1] - merits[2]


def best_gain(rows):
    return max(
        gain(rows, passes(rows, feature, operator, threshold))
        for feature in FEATURES
        for operator in ["<=", ">"]
        for threshold in rows[feature].dropna().unique()
    )


@pytest.mark.parametrize("fold", [0, 2])
def test_every_split_is_the_best_of_a_brute_force_search(built, rows, fold):
    rows = rows[rows["fold"] != fold]
    rate = rows["is_fraud"].mean()
    rows_at = {1: rows.assign(gradient=rate - rows["is_fraud"], hessian=rate * (1 - rate))}
    tree = built.query(f"select * from boosting_parameters where fold = {fold} and tree = 1")
    assert tree.groupby("depth").size().tolist() == [1, 2, 4, 2 * WIDTH]

    for node in tree.sort_values("node").itertuples():
        here = rows_at.pop(node.node)
        newton_step = -here["gradient"].sum() / (here["hessian"].sum() + L2)
        assert node.value == pytest.approx(RATE * newton_step, abs=1e-5)
        if node.operator in ("<=", ">"):
            passed = passes(here, node.feature, node.operator, node.threshold)
            assert gain(here, passed) == pytest.approx(best_gain(here))
            assert node.gain == pytest.approx(best_gain(here), rel=1e-3)
            rows_at[2 * node.node], rows_at[2 * node.node + 1] = here[passed], here[~passed]
        else:
            rivals = tree["gain"][tree["depth"] == node.depth].dropna()
            to_beat = rivals.min() if len(rivals) == WIDTH else 1e-6
            assert node.depth == DEPTH or best_gain(here) < to_beat
    assert not rows_at


def test_the_features_with_the_last_fiftieth_of_the_gain_are_not_counted_as_useful(built):
    gains = [*enumerate([30, 20, 10, 10, 5, 4, 0.5, 0.5], 1), (1, 20)]
    nodes = f"(select * from (values {str(gains)[1:-1]}) as given(position, gain))"
    assert built.render(f"{{{{ fraudsql._count_useful_features('{nodes}') if execute }}}}") == "6"


@pytest.fixture(scope="module")
def statements(built):
    """Each detector's scoring and explaining SELECT, rendered in one go."""
    template = """
        {% for name in NAMES if execute %}
            {% set detector, engine = fraudsql.fitted_detector(name), fraudsql.engine() %}
            {% set plan = fraudsql.hook("score", detector)(detector, 0, engine) %}
            select {{ plan.value }} as value
            from {{ fraudsql.with_steps("fitting_rows", plan.steps) }}
            order by transaction_id;

            with explained_rows as (select *, transaction_id as row_key from fitting_rows)
            select * from ({{ fraudsql.hook("explain", detector)(detector, engine) }}) as shares;
        {% endfor %}
    """
    texts = iter(built.render(template.replace("NAMES", str(list(REFERENCES)))).split(";"))
    return {name: {"score": next(texts), "explain": next(texts)} for name in REFERENCES}


@pytest.mark.parametrize("name", REFERENCES)
def test_sql_values_match_numpy_and_shares_add_up_to_them(built, rows, statements, name):
    expected = REFERENCES[name].value(final_model(built, name), rows)
    assert rows["f_x1"].isna().any()
    assert len(set(expected)) > 3
    values = built.query(statements[name]["score"])["value"]
    np.testing.assert_allclose(values, expected, rtol=0, atol=1e-9)

    shares = built.query(statements[name]["explain"])
    np.testing.assert_allclose(
        shares.groupby("row_key")["share"].sum(), expected, rtol=0, atol=1e-9
    )
    assert shares["feature"].isna().sum() == len(rows)


def test_a_feature_gets_the_changes_in_value_at_the_nodes_that_test_it(built, rows, statements):
    tree = final_model(built, "boosting").query("tree == 1").set_index("node")
    shares = built.query(statements["boosting"]["explain"]).dropna()
    for index in range(10):
        row, node, expected = rows.iloc[index], 1, {}
        while (test := tree.loc[node])["operator"] in ("<=", ">"):
            node = 2 * node + (
                not passes(row, test["feature"], test["operator"], test["threshold"])
            )
            step = tree.loc[node, "value"] - test["value"]
            expected[test["feature"]] = expected.get(test["feature"], 0) + step
        own = shares[shares["row_key"] == row["transaction_id"]]
        assert dict(zip(own["feature"], own["share"], strict=True)) == pytest.approx(expected)


@pytest.mark.duckdb_only
def test_the_order_of_the_rows_changes_no_tree(build):
    frame = transactions(rows=4000).assign(serial=range(4000))
    options = {
        "boosting": {"rounds": 8, "pool_rows": 500},
        "forest": {"trees": 6, "pool_authentic": 500},
        "isolation_forest": {"trees": 6},
    }
    select = " ".join(f"+{name}_parameters" for name in REFERENCES)
    first, second = (
        build(data, select, detectors=list(REFERENCES), options=options, id="serial")
        for data in [frame, frame.sample(frac=1, random_state=0)]
    )
    for name in REFERENCES:
        query = f"select * from {name}_parameters order by fold, tree, node"
        one, other = first.query(query), second.query(query)
        columns = ["fold", "tree", "node", "feature", "operator", "threshold"]
        assert one[columns].equals(other[columns])
        np.testing.assert_allclose(one["value"], other["value"], rtol=0, atol=1e-9)
