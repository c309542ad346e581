"""A payment in PostgreSQL: its latency on a million rows of history, and the rate in pgbench."""

import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import duckdb
import numpy as np

import fraudsql
from inputs import made, shared
from measure import ROOT, WORK, new_database, report, run

sys.path.append(str(ROOT / "tests" / "python"))
from postgres_server import Database, programs, server

BUSY, COPIES, TIMED, SECONDS = "M_busy", 9, 2000, 8
LAST_WEEK = "timestamp >= '2026-04-24'"


def copies() -> str:
    """The issuer's table again and again with other cards, and a twentieth at one merchant."""
    own = ", ".join(
        f"{name} || '_' || copy as {name}"
        for name in ("transaction_id", "card_id", "customer_id", "device_id")
    )
    return f"""
        select * exclude (copy) replace (
            {own},
            timestamp + to_seconds(copy * 7) as timestamp,
            if(hash(transaction_id, copy) % 19 = 0, '{BUSY}', merchant_id || '_' || copy)
                as merchant_id
        )
        from '{shared("issuer.parquet")}' cross join range(1, {COPIES + 1}) as copies(copy)"""


def trained() -> Path:
    """The default model, with the copies' labelled past added to its history."""
    known = made(
        "postgres_known.parquet", f"from '{shared('issuer.parquet')}' where not {LAST_WEEK}"
    )
    database = WORK / "postgres_trained.duckdb"
    if not database.exists():
        run("fraudsql", "train", known, "--card=card_id", "--db", database)
    grown = Path(shutil.copy(database, new_database("postgres")))
    with duckdb.connect(grown) as connection:
        connection.execute(f"""
            insert into main_store.history by name
            select history.* replace (
                copied.transaction_id as transaction_id, copied.transaction_id as id,
                epoch(timestamp) as time_seconds, card_id as card, merchant_id as merchant,
                customer_id as text_customer_id, device_id as text_device_id
            )
            from ({copies()}) as copied
            inner join main_store.history
                on split_part(copied.transaction_id, '_', 1) = history.id""")
    return grown


def latency(pg: Database, payments: list[str]) -> list[list[object]]:
    process = Path(f"/proc/{pg.connection.info.backend_pid}/schedstat")

    def clocks() -> np.ndarray:
        return np.array([time.perf_counter_ns(), int(process.read_text().split()[0])]) / 1e6

    taken = []
    for payment in payments:
        start = clocks()
        pg.score(payment)
        taken.append(clocks() - start)
    times, is_busy = np.array(taken[1:]), np.array([BUSY in one for one in payments[1:]])
    return [
        [
            name,
            len(some),
            *np.percentile(some[:, 0], [50, 99]),
            *np.percentile(some[:, 1], [50, 99]),
        ]
        for name, some in [
            ("all", times),
            ("at the busy merchant", times[is_busy]),
            ("a connection's first", np.array(taken[:1])),
        ]
    ]


def rate(pg: Database, clients: int) -> list[object]:
    """The clients take the next payments in turn, and send one in ten a second time."""
    script = WORK / "postgres.pgbench"
    script.write_text(
        "\\set again random(1, 10) / 10\n"
        "select fraudsql_score(payment) from waiting where n = (select case when :again = 1"
        " then (select last_value from turn) else nextval('turn') end);\n"
    )
    options = ["--no-vacuum", f"--client={clients}", f"--time={SECONDS}", f"--file={script}"]
    printed = subprocess.run(
        [programs() / "pgbench", *options, pg.address], check=True, capture_output=True, text=True
    ).stdout
    assert "number of failed transactions: 0 " in printed, printed
    ((sent, waiting, logged, stored, events),) = pg.rows("""
        select
            last_value,
            (select max(n) from waiting),
            (select count(*) from fraudsql_decisions),
            (select count(*) from fraudsql_history inner join fraudsql_decisions using (id)),
            (select count(distinct row_id) from fraudsql_events
                inner join fraudsql_history using (row_id) inner join fraudsql_decisions using (id))
        from turn""")
    assert waiting > sent == logged == stored == events, (waiting, sent, logged, stored, events)
    return [clients, round(float(re.findall(r"tps = ([\d.]+)", printed)[0])), sent, logged]


def main() -> None:
    script = fraudsql.export(db=trained(), engine="postgres", function=True)
    week = f"select * exclude (is_fraud, fraud_reported_at) from ({copies()}) where {LAST_WEEK}"
    query = f"select to_json(week) from ({week}) as week order by timestamp, transaction_id"
    payments = [text for (text,) in duckdb.sql(query).fetchall()]

    with server(shared_buffers="2GB", max_wal_size="8GB") as new:
        pg, start = new(), time.perf_counter()
        pg.psql(script)
        seconds = time.perf_counter() - start
        ((version, rows, busy),) = pg.rows(
            "select current_setting('server_version'), count(*),"
            " count(*) filter (where merchant = %s) from fraudsql_history",
            BUSY,
        )
        pg.connection.execute("vacuum fraudsql_history, fraudsql_events, fraudsql_totals")
        report(
            f"PostgreSQL {version}: {rows:,} rows, {busy:,} at one merchant,"
            f" installed in {seconds:.0f} s",
            ["payments", "calls", "median ms", "99th percentile", "server CPU: median", "99th"],
            latency(pg, payments[:TIMED]),
        )
        pg.connection.execute("create table waiting (n int primary key, payment jsonb)")
        with pg.connection.cursor().copy("copy waiting from stdin") as copy:
            for row in enumerate(payments, 1):
                copy.write_row(row)
        pg.connection.execute(f"create sequence turn; select setval('turn', {TIMED})")
        report(
            "Under pgbench, with one call in ten a retry",
            ["clients", "calls a second", "payments sent so far", "logged"],
            [rate(pg, clients) for clients in (1, 2, 8)],
        )


main()
