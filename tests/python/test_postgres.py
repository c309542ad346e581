"""A model that is exported to PostgreSQL decides there as it does in DuckDB."""

import json
import re
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import duckdb
import numpy as np
import pandas as pd
import psycopg
import pytest

import fraudsql
import postgres_server
from cards import between, payments, with_parties
from fraudsql.errors import InputError
from fraudsql.paths import DIRECTORY
from staging import Staged

pytestmark = [pytest.mark.postgres, pytest.mark.duckdb_only]

LABELS = ["is_fraud", "fraud_reported_at"]
ODD = 'it\'s $$ {{ 1 }} :x \\. <layout>\t"é"'
ROWS = with_parties(payments(rows=2000, days=130)).rename(columns={"channel": ODD})
ROWS["currency"] = np.where(ROWS["id"] % 5, "EUR", "usd")
ROWS["is_domestic"] = ROWS["id"] % 3 > 0
ROWS["merchant"] = ROWS["merchant"].replace("shop 1", ODD)
OLD = between(ROWS, 0, 122)
NEW = between(ROWS, 123, 130).drop(columns=LABELS).sort_values("time")
SETTINGS = {
    "entities": ["card+mcc", "DeviceID", "ip_address", "none"],
    "ignore": ["email"],
    "features": {
        "declines": {
            "function": "count",
            "filter": "response_code <> '00'",
            "key": "mcc",
            "period": "3d",
        },
        "top": {"function": "max", "value": "amount * 2", "key": "merchant", "period": 7},
        "edges": "coalesce(amount / (mcc - 5003), 1) + ln(mcc % 4) + sqrt(amount) + mcc / 7",
        "large_abroad": "amount > 20 and not is_domestic",
    },
}


@pytest.fixture(scope="module")
def new_database():
    with postgres_server.server(fsync="off") as make:
        yield make


@pytest.fixture(scope="module")
def trained(build):
    """A model that reads every feature that fraudsql can make."""
    names = {*Staged(OLD, **SETTINGS).table("feature_gains")["name"], *SETTINGS["features"]}
    select = "+new_version +history"
    path = build(OLD, select=select, gaussian_features=sorted(names), **SETTINGS).path
    return path, script(path)


@pytest.fixture
def db(trained, tmp_path):
    return shutil.copy(trained[0], tmp_path / "fraudsql.duckdb")


@pytest.fixture(scope="module")
def installed(trained, new_database):
    database = new_database()
    with database.connection:
        database.psql(trained[1])
        return database.connection.info.dbname


@pytest.fixture
def pg(installed, new_database):
    return new_database(installed)


def script(db, **model):
    return fraudsql.export(db=db, engine="postgres", function=True, **model)


def as_json(rows):
    return [text for (text,) in duckdb.sql("select to_json(rows) from rows").fetchall()]


def assert_same(found, expected):
    """`found` has rows of score, is_flagged and decision."""
    np.testing.assert_allclose([row[0] for row in found], expected["score"], rtol=1e-9, atol=1e-12)
    assert [row[1:3] for row in found] == [
        *zip(expected["is_flagged"], expected["decision"], strict=True)
    ]


def in_duckdb(db, rows, **model):
    return fraudsql.score(rows, db=db, log=False, **model)


def copy_into(pg, name, rows):
    types = {"VARCHAR": "text", "DOUBLE": "float8", "TIMESTAMP_NS": "timestamp"}
    table = duckdb.from_df(rows)
    columns = [
        f'"{column.replace('"', '""')}" {types.get(str(kind), kind)}'
        for column, kind in zip(table.columns, table.types, strict=True)
    ]
    pg.connection.execute(f"create table {name} ({', '.join(columns)})")
    with pg.connection.cursor().copy(f"copy {name} from stdin (format csv)") as copy:
        copy.write(rows.to_csv(index=False, header=False))


def in_a_batch(pg, db, order, **model):
    select = fraudsql.export(db=db, engine="postgres", **model)
    return pg.rows(f"select * from ({select}) as scored order by {order}")


def assert_nothing_has_drifted(pg):
    """What the calls have kept up is what the whole history gives."""
    kept = ["table fraudsql_events", "table fraudsql_totals"]

    def contents():
        events, totals = (pg.rows(query) for query in kept)
        return sorted(events, key=str), {row[:4]: row[4:] for row in totals if any(row[4:])}

    before = contents()
    pg.rows("select fraudsql_rebuild()")
    assert before == contents()


def test_a_week_of_the_issuer_row_by_row(new_database, shared_file, tmp_path):
    rows, db = pd.read_parquet(shared_file("issuer.parquet")), tmp_path / "issuer.duckdb"
    is_new = rows["timestamp"] >= "2026-04-24"
    week = rows[is_new].drop(columns=LABELS).sort_values("timestamp")
    fraudsql.train(rows[~is_new], db=db, card="card_id", detectors=["boosting"])
    pg = new_database()
    pg.psql(script(db))
    expected = in_duckdb(db, week)
    assert len(week) > 7000 and expected["is_flagged"].sum() > 20
    assert_same([pg.score(payment) for payment in as_json(week)], expected)


def test_every_detector_in_a_batch_and_alone(all_detectors, new_database):
    pg, db = new_database(), all_detectors.path
    rows = all_detectors.rows.head(300).assign(transaction_id=range(300))
    copy_into(pg, "new_transactions", rows)
    for number, detector in enumerate(all_detectors.table("leaderboard")["detector"]):
        expected = in_duckdb(db, rows, detector=detector)
        assert_same(in_a_batch(pg, db, "transaction_id", detector=detector), expected)
        pg.psql(script(db, detector=detector))
        some = slice(20 * number, 20 * number + 20)
        assert_same([pg.score(payment) for payment in as_json(rows[some])], expected[some])


def test_every_feature_alone_and_in_a_batch(db, pg):
    expected = fraudsql.score(NEW, db=db)
    assert_same([pg.score(payment) for payment in as_json(NEW)], expected)
    with duckdb.connect(db) as connection:
        features = connection.sql(
            "select columns('^f_') from main_store.decisions order by id"
        ).df()
        history = connection.sql("from history").df()
    logged = pd.DataFrame(
        row for (row,) in pg.rows("select features from fraudsql_decisions order by id")
    )
    assert len(logged.columns) > 120
    pd.testing.assert_frame_equal(
        logged.astype(float), features[logged.columns], rtol=1e-9, atol=1e-9
    )
    assert_nothing_has_drifted(pg)

    copy_into(pg, "new_transactions", NEW)
    copy_into(pg, "history", history)
    assert_same(in_a_batch(pg, db, "time, id"), expected.iloc[np.lexsort([NEW["id"], NEW["time"]])])


def test_late_rows_and_feedback_count_as_in_duckdb(db, pg):
    late = between(OLD, 100, 120).drop(columns=LABELS).sample(40, random_state=0)
    late = late.assign(
        id=late["id"] + 5000, time=late["time"] + pd.Timedelta(minutes=7), DeviceID="Dev901"
    )
    verdicts = pd.concat([between(OLD, 85, 115).sample(40, random_state=1), late.head(5)])
    verdicts = verdicts.assign(is_fraud=1 - verdicts["is_fraud"].fillna(0).astype(int))[
        ["id", "is_fraud"]
    ]
    before = in_duckdb(db, NEW)
    fraudsql.score(late, db=db, accept_changes=True)
    fraudsql.feedback(verdicts, db=db)
    for payment in as_json(late):
        pg.score(payment)
    for id_, is_fraud in verdicts.itertuples(index=False):
        assert pg.rows("select fraudsql_feedback(%s, %s)", str(id_), bool(is_fraud)) == [(True,)]
    assert pg.rows("select fraudsql_feedback('no such id', true)") == [(False,)]
    expected = in_duckdb(db, NEW)
    assert (expected["score"] != before["score"]).mean() > 0.5
    assert_same([pg.score(payment) for payment in as_json(NEW)], expected)
    assert_nothing_has_drifted(pg)


def test_retries_at_once_and_during_an_install_are_logged_once(trained, pg):
    pg.connection.execute("comment on table fraudsql_history is 'so that the install rebuilds'")
    new, stored = as_json(NEW), pg.rows("select count(*) from fraudsql_history")[0][0]

    def send(seed):
        client = postgres_server.Database(pg.address)
        with client.connection:
            return {
                i: client.score(new[i]) for i in np.random.default_rng(seed).permutation(len(new))
            }

    with ThreadPoolExecutor(5) as pool:
        install, answers = pool.submit(pg.psql, trained[1]), list(pool.map(send, range(4)))
    install.result()
    assert answers[1:] == answers[:1] * 3
    counts = "select (select count(*) from fraudsql_decisions), count(*) from fraudsql_history"
    assert pg.rows(counts) == [(len(NEW), stored + len(NEW))]
    assert_nothing_has_drifted(pg)


def test_a_rebuild_catches_up_with_a_payment_under_way(pg):
    with pg.connect() as till, pg.connect() as other, ThreadPoolExecutor(1) as pool:
        with till.transaction():
            till.execute("select fraudsql_score(%s)", [as_json(NEW.dropna())[0]])
            rebuilt = pool.submit(other.execute, "select fraudsql_rebuild()")
            while not (rebuilt.done() or pg.rows("select 1 from pg_locks where not granted")):
                time.sleep(0.05)
        rebuilt.result()
    assert_nothing_has_drifted(pg)


def test_bad_payments_are_refused_by_name_and_store_nothing(pg):
    good = json.loads(as_json(NEW.dropna())[0])
    for payment, message in [
        ({name: good[name] for name in good.keys() - {"mcc"}}, "has no column mcc"),
        ({name: good[name] for name in good.keys() - {ODD}}, f"has no column {ODD}"),
        (good | {"amount": "12,50"}, "amount must be a finite number"),
        (good | {"amount": "NaN"}, "amount must be a finite number"),
        (good | {"amount": "1e999"}, "amount must be a finite number"),
        (good | {"time": "yesterday"}, "time must be a time"),
        (good | {"time": "2026-02-30"}, "time must be a time"),
        (good | {"merchant": ["a"]}, "merchant must be one value"),
        (good | {"is_domestic": "perhaps"}, "is_domestic must be true or false"),
        (good | {"id": None}, "id must not be empty"),
        ([good], "one JSON object"),
    ]:
        with pytest.raises(psycopg.errors.InvalidParameterValue, match=re.escape(message)):
            pg.score(json.dumps(payment))
    assert pg.rows("table fraudsql_decisions") == []

    first = pg.score(json.dumps(good))
    assert pg.score(json.dumps({name.upper(): value for name, value in good.items()})) == first
    with pytest.raises(psycopg.errors.UniqueViolation, match="came before with other values"):
        pg.score(json.dumps(good | {"amount": 1234}))


def test_another_user_needs_a_grant_and_no_more(trained, pg):
    payment = as_json(NEW)[0]
    with pg.connect(user="till") as till:
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            till.execute("select fraudsql_score(%s)", [payment])
        pg.connection.execute("grant execute on function fraudsql_score to till")
        pg.psql(trained[1])
        assert till.execute("select * from fraudsql_score(%s)", [payment]).fetchone() == pg.score(
            payment
        )


def test_rules_arrive_with_an_install_that_keeps_the_log(db, pg):
    first, rest = NEW[:30], NEW[30:]
    decided = [pg.score(payment) for payment in as_json(first)]
    fraudsql.score(first, db=db)
    listed = pd.DataFrame({"merchant": [ODD, "shop 2"]})
    fraudsql.rule("add", "listed", column="merchant", values=listed, then="block", db=db)
    fraudsql.rule("add", "small", when="mcc / 2 = 2501.5 and amount < 30", then="allow", db=db)
    fraudsql.rule(
        "add", "new", when="is_new_merchant and merchant like 'shop 1%'", then="review", db=db
    )
    events = pg.rows("select 'fraudsql_events'::regclass::oid")
    pg.psql(script(db))
    assert pg.rows("select 'fraudsql_events'::regclass::oid") == events

    assert [pg.score(payment) for payment in as_json(first)] == decided
    expected, found = in_duckdb(db, rest), [pg.score(payment) for payment in as_json(rest)]
    assert_same(found, expected)
    assert [row[3] or "" for row in found] == expected["rule"].fillna("").tolist()
    assert {row[3] for row in found} == {None, "listed", "small", "new"}

    copy_into(pg, "new_transactions", rest)
    with duckdb.connect(db) as connection:
        copy_into(pg, "history", connection.sql("from history").df())
    assert_same(in_a_batch(pg, db, "id"), expected.sort_values("transaction_id"))


def test_a_rule_that_cannot_run_is_named_and_changes_nothing(db, pg):
    fraudsql.rule("add", "coded", when="mcc = '5001.0'", then="block", db=db)
    with pytest.raises(RuntimeError, match="the rule coded can't run on PostgreSQL"):
        pg.psql(script(db))
    assert {pg.score(payment)[3] for payment in as_json(NEW[NEW["mcc"] == 5001])} == {None}
    fraudsql.rule("add", "near", when="levenshtein(merchant, 'shop') < 3", then="block", db=db)
    with pytest.raises(InputError, match="the rule near can't be translated"):
        script(db)


def test_the_manual_closes_the_loop(db, pg, tmp_path):
    manual = (DIRECTORY / "docs" / "postgres.md").read_text()
    out, verdicts_out, verdicts_in = re.findall(r"(?s)```sql\n((?:(?!```).)*\.csv.*?)```", manual)
    found = [pg.score(payment) for payment in as_json(NEW)]
    pg.psql(out, cwd=tmp_path)
    assert_same(found, fraudsql.score(tmp_path / "payments.csv", db=db))
    assert fraudsql.explain(str(NEW["id"].iloc[0]), db=db)

    fraudsql.feedback(NEW[["id"]].head(3).assign(is_fraud=1), db=db)
    with duckdb.connect(db) as connection:
        connection.execute(verdicts_out.replace("verdicts.csv", str(tmp_path / "verdicts.csv")))
    pg.psql(verdicts_in, cwd=tmp_path)
    judged = pg.rows("select id::int from fraudsql_history where has_feedback and is_fraud = 1")
    assert {id_ for (id_,) in judged} == set(NEW["id"].head(3))
