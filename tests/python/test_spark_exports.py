"""A model trained on DuckDB gives the same scores in a Spark session that was not set up for it."""

import duckdb
import numpy as np
import pandas as pd
import pytest

import fraudsql
import tables
from engines import DuckDB

pytestmark = pytest.mark.spark_only

# New York's clocks skip from 02:00 to 03:00 on this day.
SPRING = pd.Timestamp("2026-03-08")


def trained(folder, rows, **settings):
    built = DuckDB(folder).new_database("trained")
    built.run("+saved_models +history", source=built.add_source(rows), **settings)
    return built


def on_duckdb(built, rows):
    with duckdb.connect() as bare:
        bare.from_df(rows).create("new_transactions")
        return bare.execute(fraudsql.export(db=built.path)).df().sort_values("n")


def on_spark(built, session, rows, *changed):
    """Each of `changed` is SQL for a column, in place of the frame's own."""
    path = built.folder / "new.parquet"
    rows.to_parquet(path, index=False, coerce_timestamps="us")
    replaced = ", ".join(sql.split()[-1] for sql in changed)
    columns = [f"* except ({replaced})", *changed] if changed else ["*"]
    session.read.parquet(str(path)).selectExpr(*columns).createOrReplaceTempView("new_transactions")
    return session.sql(fraudsql.export(db=built.path, engine="spark"))


def assert_same(found, expected, *columns):
    found = found.select("n", "score", *columns).toArrow().to_pandas().sort_values("n")
    np.testing.assert_allclose(found["score"], expected["score"], rtol=1e-9)
    for name in columns:
        assert found[name].tolist() == expected[name].tolist()


def test_the_sessions_time_zone_changes_no_score_and_no_decision(engine, tmp_path):
    rows = tables.transactions(rows=600, frauds=60)
    times = SPRING + pd.to_timedelta(rows.pop("Time") - 86_399.75, unit="s")
    opened = SPRING - pd.to_timedelta(rows.index % 50 + 2, unit="D")
    due = SPRING - pd.to_timedelta(rows.index % 7 + 2, unit="D")
    rows = rows.assign(Time=times, opened=opened, due_date=due.strftime("%Y%m%d").astype(int))
    built = trained(
        tmp_path,
        rows,
        detectors=["gaussian"],
        gaussian_features=["Hour", "days_since_opened", "days_since_due_date", "is_late"],
        features={"is_late": "Time > '2026-03-08 02:30:00'"},
    )
    fraudsql.rule("add", "night", when="hour(Time) = 2", then="block", db=built.path)
    new = rows.drop(columns="Class").assign(n=range(len(rows)))
    expected = on_duckdb(built, new)
    assert (expected["decision"] == "block").tolist() == (times.dt.hour == 2).tolist()

    with engine.as_installed({"spark.sql.session.timeZone": "America/New_York"}) as session:
        for spelling in [
            "Time",
            "cast(Time as string)",
            "cast(Time + interval 9 hours as string) || '+09:00'",
            "cast(cast(Time as string) || 'Z' as timestamp)",
        ]:
            changed = f"{spelling} as Time", "cast(opened as date) as opened"
            assert_same(on_spark(built, session, new, *changed), expected, "decision")


def test_large_trees_are_scored_with_code_generation(engine, tmp_path):
    """Their sum outgrows a Java method, which Spark must get over."""
    rows = tables.transactions(rows=3000, frauds=1200, features=12, shift=0.5)
    options = {"boosting": {"rounds": 12, "trees_per_round": 16, "depth": 9, "width": 4}}
    built = trained(tmp_path, rows, detectors=["boosting"], options=options, folds=2)
    assert len(built.query("from boosting_parameters where fold = 0")) > 8000
    new = rows.drop(columns="Class").assign(n=range(len(rows)))
    with engine.as_installed({"spark.sql.codegen.factoryMode": "CODEGEN_ONLY"}) as session:
        assert_same(on_spark(built, session, new), on_duckdb(built, new), "decision")
