"""The user's own features are saved, scored, explained and exported, and can't cheat."""

import duckdb
import numpy as np
import pandas as pd
import pytest

import fraudsql
from cards import between, payments, with_parties
from fraudsql import store
from fraudsql.errors import InputError
from staging import Staged

ROWS = with_parties(payments(rows=900, days=40, cards=12))[
    ["id", "time", "card", "amount", "is_fraud", "channel", "response_code", "fraud_reported_at"]
].assign(**{"Free note": lambda rows: "it's {{ 1 }} order " + rows["id"].astype(str)})
OLD, NEW = (
    between(ROWS, 0, 36),
    between(ROWS, 37, 40).drop(columns=["is_fraud", "fraud_reported_at"]),
)
DECLINED = {"filter": "response_code in ('05', '51')", "key": "card", "period": "3d"}
FEATURES = {
    "declines": {"function": "count", **DECLINED},
    "mean_declined": {"function": "avg", "value": "amount", **DECLINED},
    "top": {"function": "max", "value": "amount * 2", "key": "card+channel", "period": 7},
    "order": """"free note" like 'it''s {{ 1 }}%7' -- a comment""",
    "pressure": "declines * AMOUNT / card_count_7d + Hour",
}


def expected(rows):
    def past(row, days):
        age = (row["time"] - rows["time"]) / pd.Timedelta(days=1)
        return rows[(rows["card"] == row["card"]).fillna(False) & (age > 0) & (age <= days)]

    def values(row):
        declined, week = past(row, 3).query("response_code != '00'"), past(row, 7)
        top = 2 * week.loc[week["channel"] == row["channel"], "amount"].max()
        pressure = len(declined) * row["amount"] / (1 + len(week)) + row["time"].hour
        return len(declined), declined["amount"].mean(), top, row["id"] % 10 == 7, pressure

    last = between(rows, 35, 40).dropna(subset="card")
    found = [values(row) for _, row in last.iterrows()]
    return pd.DataFrame(found, last["id"], list(FEATURES), dtype=float)


@pytest.fixture(scope="module")
def trained(build):
    return build(
        OLD, select="+new_version +history", features=FEATURES, gaussian_features=list(FEATURES)
    )


def test_training_and_the_saved_model_give_the_right_values(trained):
    source = trained.add_table(NEW, "new_rows")
    saved = trained.query(
        f"select {trained.engine.name}_sql as sql from {trained.schema}_store.saved_models"
    )
    scored = trained.query(f"""
        with
            fraudsql_input as (select * from {source}),
            fraudsql_history as (select * from history)
        select fraudsql_source_row.id, fraudsql_features.* from ({saved["sql"][0]}) as scored""")
    found = pd.concat(
        [trained.table("transactions").set_index("transaction_id"), scored.set_index("id")]
    )
    wanted = expected(ROWS)
    np.testing.assert_allclose(found.loc[wanted.index, list(FEATURES)], wanted, rtol=1e-9)


@pytest.mark.duckdb_only
def test_they_are_exported_and_explained(trained):
    scores = fraudsql.score(NEW, db=trained.path, log=False)
    trained.run("+reasons")
    assert trained.table("reasons")["words"].str.match(r"pressure is [\d.]+; usually \d").any()
    assert "`order`" in fraudsql.export(db=trained.path, engine="spark")

    with duckdb.connect() as elsewhere:
        elsewhere.register("history", trained.table("history"))
        elsewhere.register("new_transactions", NEW)
        exported = elsewhere.sql(fraudsql.export(db=trained.path)).df().set_index("id")
    np.testing.assert_allclose(exported.loc[NEW["id"], "score"], scores["score"], rtol=1e-9)


@pytest.mark.duckdb_only
def test_an_export_refuses_what_it_cannot_translate(build):
    features = {"weekday": "dayofweek(time) + extract(day from time) // 7", "twice": "2 * weekday"}
    built = build(
        OLD.head(400),
        select="+new_version",
        history=False,
        features=features,
        gaussian_features=["twice"],
    )
    assert "dayofweek" in fraudsql.export(db=built.path)
    with pytest.raises(
        InputError,
        match="the feature twice is written in the SQL of duckdb, and can't be translated",
    ):
        fraudsql.export(db=built.path, engine="spark")


@pytest.mark.duckdb_only
def test_a_history_that_lacks_a_column_is_refused_by_name(trained):
    with store.opened(trained.path) as macros:
        macros.require_history("history", macros.saved_model())
        with pytest.raises(InputError, match="lacks text_response_code"):
            macros.require_history(
                "(select * exclude (text_response_code) from history)", macros.saved_model()
            )


@pytest.mark.parametrize(
    ("features", "message"),
    [
        ({"f": "is_fraud"}, "may not read is_fraud"),
        ({"f": "fraud_reported_at is null"}, "may not read fraud_reported_at"),
        ({"f": "frauds + label_seconds"}, "frauds"),
        ({"f": "total(frauds, card, 1)"}, "can't be made"),
        ({"f": "(select max(is_fraud) from given)"}, "no query"),
        ({"f": "1) + (1"}, "one expression"),
        ({"f": "lead(amount) over (order by time)"}, "(?i)window"),
        ({"f": "avg(amount)"}, "(?i)aggregate"),
        ({"f": "random()"}, "another value each time"),
        ({"f": 'card = "4111111100815660"'}, r'no column or feature "\.\.\.5660"'),
        ({"f": "channel"}, "must be a number"),
        ({"f": "g", "g": "1"}, "the feature f can't"),
        ({"amount": "1"}, "has that name"),
        ({"card_count_1d": "1"}, "has that name"),
        ({"a b": "1"}, "letters, digits and underscores"),
        (
            {"f": {"function": "sum", "value": "is_fraud", "key": "card", "period": 1}},
            "may not read",
        ),
        ({"f": {"function": "count", "key": "is_fraud", "period": 1}}, "as a key"),
        ({"f": {"function": "count", "key": "card", "period": "91d"}}, "at most 90d"),
        ({"f": {"function": "median", "key": "card", "period": 1}}, "count, sum"),
    ],
)
def test_refused(features, message):
    with pytest.raises(InputError, match=message):
        Staged(ROWS.head(100), features=features)
