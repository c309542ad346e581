"""The SQL agrees with NumPy, and the check notices when it doesn't."""

import duckdb
import pytest

import tables
from fraudsql.reference.check import differences


def mismatches(built):
    return [found.subject for found in differences(built.query) if found.is_mismatch]


@pytest.mark.duckdb_only
def test_every_kind_of_feature_agrees_with_numpy(build):
    frame = tables.with_categories(tables.transactions())
    frame.loc[:20, "Amount"] *= -1
    built = build(frame, fraud_rate=0.01, gaussian_features=["x1", "x2", "shop", "channel"])
    assert set(built.table("features")["kind"]) == {"number", "flag", "rate"}
    assert len(differences(built.query)) == 9
    assert mismatches(built) == []


@pytest.mark.duckdb_only
@pytest.mark.parametrize(
    ("change", "subject"),
    [
        (
            "update detector_scores set gaussian = gaussian + 1e-6 where rowid = 7",
            "gaussian scores",
        ),
        ("delete from detector_scores where transaction_id = 7", "gaussian scores"),
        (
            "create table flipped as select * replace (not is_flagged as is_flagged) from scores;"
            " create or replace view scores as from flipped",
            "gaussian flags",
        ),
        ("update gaussian_scores set log_density = 0 where rowid = 7", "gaussian_scores"),
        ("update gaussian_parameters set mean = mean + 1e-6", "gaussian_parameters"),
        ("update f2_by_threshold set fp = fp + 1 where is_best", "f2_by_threshold"),
        ("update metrics set roc_auc = 0.5 where split = 'test'", "gaussian metrics"),
        ("update transactions set split = 'test' where split = 'train' and rowid < 9", "split"),
        ("update transactions set Hour = Hour + 1 where transaction_id = 7", "times and amounts"),
    ],
)
def test_one_altered_value_is_a_mismatch(untouched, change, subject):
    with duckdb.connect(untouched.path) as connection:
        connection.execute(f"begin; {change}")
        found = differences(lambda sql: connection.execute(sql).df())
        connection.execute("rollback")
    assert subject in [difference.subject for difference in found if difference.is_mismatch]


@pytest.fixture(scope="module")
def untouched(build):
    built = build(tables.transactions())
    assert mismatches(built) == []
    return built
