"""What holds for every detector, on either engine."""

import duckdb
import numpy as np
import pandas as pd
import pytest

import tables
from conftest import SMALL
from engines import DuckDB
from fraudsql.errors import InputError
from fraudsql.macros import Macros
from fraudsql.reference.check import differences


def test_all_thirteen_are_fitted_and_beat_chance(all_detectors):
    board = all_detectors.table("leaderboard")
    assert (len(board), board["is_champion"].sum()) == (13, 1)
    assert board["roc_auc"].min() > 0.6


def test_numpy_agrees_with_each(all_detectors):
    found = differences(all_detectors.query)
    assert [one for one in found if one.largest is None or one.is_mismatch] == []


def assert_saved_sql_gives_the_stored_scores(built, rows, column, run):
    stored = built.query("select * from scores order by transaction_id")
    for model in built.table("saved_models").itertuples():
        found = run(
            "with fraudsql_input as (select * from new_rows)"
            f" select score, fraudsql_source_row.n from ({getattr(model, column)}) as scored"
        ).sort_values("n")
        expected = stored[stored["detector"] == model.detector]
        assert len(found) == len(rows)
        np.testing.assert_allclose(found["score"], expected["score"], rtol=1e-9, atol=1e-12)
        assert (found["score"] > model.threshold).tolist() == expected["is_flagged"].tolist()


def numbered(rows):
    return rows.drop(columns="Class").assign(n=range(len(rows)))


def test_each_saved_model_scores_the_same_in_a_bare_duckdb(all_detectors):
    with duckdb.connect() as bare:
        bare.from_df(numbered(all_detectors.rows)).create("new_rows")
        assert_saved_sql_gives_the_stored_scores(
            all_detectors, all_detectors.rows, "duckdb_sql", lambda sql: bare.execute(sql).df()
        )


@pytest.mark.spark_only
def test_each_model_trained_on_duckdb_scores_the_same_on_spark(all_detectors, tmp_path):
    embedded = DuckDB(tmp_path).new_database("embedded")
    source = embedded.add_source(all_detectors.rows)
    embedded.run("+saved_models +scores", **{**all_detectors.settings, "source": source})
    all_detectors.add_table(numbered(all_detectors.rows), "new_rows")
    with all_detectors.engine.as_installed():
        assert_saved_sql_gives_the_stored_scores(
            embedded, all_detectors.rows, "spark_sql", all_detectors.query
        )


def test_probabilities_add_up_to_the_real_number_of_frauds(all_detectors):
    """The rebalanced models were fitted at 50% fraud, ten times the real rate."""
    means = all_detectors.query(
        "select detector, avg(score) as mean from scores"
        " where detector like 'logistic%' or detector = 'blend' group by detector"
    )
    assert means["mean"].tolist() == pytest.approx([0.05] * 5, abs=0.02)
    bands = all_detectors.query("select * from calibration where split = 'test'")
    test_rows = all_detectors.query("select * from class_balance where split = 'test'")
    assert set(bands.groupby("detector")["transactions"].sum()) == set(test_rows["transactions"])


@pytest.mark.duckdb_only
@pytest.mark.slow
def test_a_second_run_gives_the_same_scores_and_keeps_the_first_version(all_detectors, build):
    again = build(**{**all_detectors.settings, "select": "+scores +saved_models"})
    query = "select * from scores order by detector, transaction_id"
    pd.testing.assert_frame_equal(again.query(query), all_detectors.query(query), rtol=1e-9)
    again.run("new_version", "--full-refresh")
    assert again.table("saved_models")["version"].value_counts().to_dict() == {1: 13, 2: 13}


@pytest.mark.duckdb_only
def test_without_labels_three_detectors_flag_the_share_that_is_asked(build):
    rows = tables.transactions(frauds=40, shift=4)
    settings = {"flag_share": 0.02, "options": {"isolation_forest": {"trees": 20}}}
    built = build(rows.drop(columns="Class"), "+scores +leaderboard", detectors=[], **settings)
    scores = built.query("select * from scores order by transaction_id")
    flagged = scores.groupby("detector")["is_flagged"].sum().to_dict()
    assert flagged == {"blend": 40, "isolation_forest": 40, "mahalanobis": 40}
    assert (
        built.query("select detector from leaderboard where is_champion")["detector"][0] == "blend"
    )
    assert rows["Class"][scores.query("detector == 'blend'")["is_flagged"].to_numpy()].mean() > 0.8
    assert not any(found.is_mismatch for found in differences(built.query))


@pytest.mark.duckdb_only
@pytest.mark.slow
def test_too_few_frauds_for_the_folds(build):
    rows = tables.transactions(frauds=4).assign(part=np.resize(["train", "validation"], 2000))
    with pytest.raises(InputError, match=r"logistic needs 6 frauds .* and there are 4"):
        build(rows, detectors=["logistic"], split_column="part")
    built = build(rows, "+thresholds", detectors=[], split_column="part")
    fitted = built.table("thresholds")["detector"]
    assert set(fitted) == {"gaussian", "mahalanobis", "isolation_forest", "blend"}


@pytest.mark.duckdb_only
def test_a_labelled_table_gets_the_usual_few_and_any_that_is_given_options(build):
    options = {name: SMALL[name] for name in ["boosting", "neural", "blend", "mahalanobis"]}
    built = build(tables.transactions(), "+tuning_scores", detectors=[], options=options, folds=2)
    fitted = set(built.table("tuning_scores")) & set(Macros(None, {}).built_in_detectors())
    assert fitted == {"gaussian", "logistic", "boosting", "neural", "blend", "mahalanobis"}


@pytest.mark.duckdb_only
def test_a_blend_gives_way_to_a_member_that_is_better_alone(build):
    options = {
        "boosting": {"rounds": 1, "depth": 1, "features_per_node": 1},
        "blend": {"members": {"boosting": 5, "logistic": 1}, "most_steps": 0},
    }
    built = build(tables.transactions(), "+blend_parameters", detectors="blend", options=options)
    assert built.table("blend_parameters")["member"].tolist() == ["logistic"]


@pytest.mark.parametrize("settings", [{}, {"source": "own.csv", "detectors": ["All"]}])
def test_the_bundled_set_and_all_get_the_thirteen(settings):
    macros = Macros(None, settings)
    assert len(macros.chosen_detectors()) == 13
    assert not any(map(macros.is_stand_in, macros.chosen_detectors()))
