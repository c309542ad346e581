"""The benchmarks' tables, made once from the outside data that FRAUDSQL_TEST_DATA names."""

import os
from pathlib import Path
from zlib import crc32

import duckdb

from measure import WORK

HOLDOUTS = [f"holdout_{n}" for n in range(5)]


def shared(name: str) -> Path:
    return Path(os.environ["FRAUDSQL_TEST_DATA"], name).resolve()


def made(name: str, query: str) -> Path:
    """The query's rows as a file, whose suffix gives the format."""
    path = WORK / name
    if not path.exists():
        WORK.mkdir(parents=True, exist_ok=True)
        duckdb.execute(f"copy ({query}) to '{path.with_stem('partial')}'")
        path.with_stem("partial").rename(path)
    return path


def ulb(times: int = 1, suffix: str = "parquet", split: str | None = None) -> Path:
    """The ULB set, with one of its stored splits in the column `part`. Copies are jittered."""
    original = made(
        "original.parquet",
        f"select row_number() over () as row_number, * from"
        f" read_csv('{shared('creditcard.csv.gz')}', types = {{Time: double, Class: int}})",
    )
    jitter = "if(copy = 0, 0, (hash(row_number, copy, {0}) % 2001 / 1000 - 1) * 0.05)"
    components = ", ".join(f"V{n} + {jitter.format(n)} as V{n}" for n in range(1, 29))
    return made(
        f"ulb_{times}_{split or 'plain'}.{suffix}",
        f"""
        select Time, {components}, Amount, Class {f", {split} as part" if split else ""}
        from '{original}'
        positional join (
            select * exclude (row_number) from '{shared("creditcard_splits.parquet")}'
            order by row_number
        )
        cross join range({times}) as copies(copy)""",
    )


def issuer(times: int, where: str = "true") -> Path:
    """The issuer's table again and again, with other cards, customers, devices and merchants."""
    keys = ("transaction_id", "card_id", "customer_id", "device_id", "merchant_id")
    own = ", ".join(f"{key} || '_' || copy as {key}" for key in keys)
    return made(
        f"issuer_{times}_{crc32(where.encode())}.parquet",
        f"select * exclude (copy) replace ({own}) from '{shared('issuer.parquet')}'"
        f" cross join range({times}) as copies(copy) where {where}",
    )
