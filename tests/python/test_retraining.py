"""Training on the store gives what training on the old files would."""

import duckdb
import pandas as pd
import pytest

import fraudsql
from desk import FIRST, OLD, ROWS, SECOND, THIRD
from fraudsql.macros import Macros

pytestmark = pytest.mark.duckdb_only

# Roles in several columns, words for labels, and dates with the day first.
SPELT = ROWS.assign(
    date=ROWS["time"].dt.strftime("%d/%m/%Y"),
    time=ROWS["time"].dt.strftime("%H:%M:%S"),
    user=ROWS["card"] % 1000,
    card=ROWS["card"] % 2,
    is_fraud=ROWS["is_fraud"].map({1: "bad", 0: "good"}),
)
SPELLING = {"time": "date+time", "card": "user+card", "fraud_value": "bad"}


@pytest.mark.slow
def test_the_stored_rows_train_as_their_files_do(tmp_path):
    db, logged = tmp_path / "fraud.duckdb", SPELT.loc[[*FIRST.index, *SECOND.index]]
    settings = {**SPELLING, "detectors": ["gaussian"], "ignore": ["holder"], "label_delay_days": 1}
    fraudsql.train(SPELT.loc[OLD.index], db=db, **settings)
    fraudsql.score(logged.drop(columns="is_fraud"), db=db)
    fraudsql.feedback(logged[["id", "is_fraud"]][::3], db=db)

    def study():
        with duckdb.connect(db, read_only=True) as connection:
            return connection.sql("from transactions order by transaction_id").df()

    fraudsql.train(db=db, from_store=True)
    from_store = study()
    scores = fraudsql.score(SPELT.loc[THIRD.index], db=db, log=False)
    fraudsql.train(
        pd.concat([SPELT.loc[OLD.index], logged.assign(is_fraud=None)]), db=db, **settings
    )
    assert from_store["is_reviewed"].sum() == len(logged[::3])
    pd.testing.assert_frame_equal(from_store, study(), check_dtype=False)
    pd.testing.assert_frame_equal(scores, fraudsql.score(SPELT.loc[THIRD.index], db=db, log=False))


@pytest.mark.parametrize(
    "spelling",
    [
        {"milliseconds": 1772366730500},
        {"hours": 17.5},
        {"yyyymmddhhmmss": 20260301120530},
        {"spreadsheet days": 46082.5},
        {"yyyymmdd": 20260301, "hhmm": 905},
        {"yyyymmdd": 20260301, "hhmmss": 90530},
        {"year": 2026, "month": 3, "day of month": 1, "clock": "09:05:30"},
        {"days": 3, "hours": 9, "minutes": 5},
    ],
)
def test_a_time_is_restored_as_its_columns_spelt_it(spelling):
    macros = Macros(duckdb.connect())
    columns = [
        {"name": unit, "time_unit": unit, "role": "time", "part": part, "type": "number"}
        for part, unit in enumerate(spelling)
    ]
    given = macros.select_list({unit: repr(value) for unit, value in spelling.items()})
    stored = (
        f"(select {macros.facts(columns)['time_seconds']} as time_seconds from (select {given}))"
    )
    model = {"source_columns": columns, "input_columns": {}, "rules": []}
    assert macros.fetch_one(f"from {macros.restored_rows(model, stored)}") == spelling
