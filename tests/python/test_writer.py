import csv
import gzip
import os
from pathlib import Path

import duckdb
import pytest

from fraudsql.errors import InputError
from fraudsql.sql import literal
from fraudsql.writer import check_target, replacing, write


@pytest.fixture
def connection():
    with duckdb.connect() as connection:
        yield connection


def cells(path):
    with path.open(newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize(
    ("name", "start"), [("o.csv", b"n\n"), ("o.CSV.gz", b"\x1f\x8b"), ("o.parquet", b"PAR1")]
)
def test_the_suffix_chooses_the_format(connection, tmp_path, name, start):
    out = tmp_path / f"it's {{a}} {name}"
    assert write(connection, "select range as n from range(3)", out, []) == 3
    assert out.read_bytes().startswith(start)
    assert list(tmp_path.iterdir()) == [out]


def test_an_unknown_suffix_is_refused(connection, tmp_path):
    with pytest.raises(InputError, match=r"\.csv, \.csv\.gz, \.parquet"):
        write(connection, "select 1", tmp_path / "o.xlsx", [])


def test_rows_keep_the_order_of_the_query(connection, tmp_path):
    connection.execute("set preserve_insertion_order = false; set threads = 4")
    connection.execute("create table t as select range as n from range(300000)")
    out = tmp_path / "o.csv.gz"
    write(connection, "select n from t order by n desc", out, [])
    assert list(map(int, gzip.decompress(out.read_bytes()).split()[1:])) == [*range(300000)][::-1]


@pytest.mark.parametrize("text", ["=1+1", "+a", "-1+1", "@a", "\ta", "\r=a", " =a", "\uff1da"])
def test_a_formula_is_written_as_text(connection, tmp_path, text):
    write(connection, f'select {literal(text)} as "=a"', tmp_path / "o.csv", [])
    assert cells(tmp_path / "o.csv") == [["'=a"], ["'" + text]]


def test_numbers_and_plain_text_are_unchanged(connection, tmp_path):
    query = "select -1.5::double as a, -2 as b, '-3.5' as c, 'a=b' as d, null::varchar as e"
    write(connection, query, tmp_path / "o.csv", [])
    assert cells(tmp_path / "o.csv")[1] == ["-1.5", "-2", "-3.5", "a=b", ""]


def test_parquet_text_is_unchanged(connection, tmp_path):
    write(connection, "select '=a' as a", tmp_path / "o.parquet", [])
    assert connection.read_parquet(str(tmp_path / "o.parquet")).fetchall() == [("=a",)]


def test_a_failing_query_leaves_the_old_output(connection, tmp_path):
    out = tmp_path / "o.csv"
    out.write_text("old")
    with pytest.raises(duckdb.Error, match="late"):
        write(connection, "select if(range < 90000, 1, error('late')) from range(99999)", out, [])
    assert out.read_text() == "old"
    assert list(tmp_path.iterdir()) == [out]


@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_an_input_is_never_overwritten(connection, tmp_path, link):
    source = out = tmp_path / "in.csv"
    source.write_text("data")
    if link:
        out = tmp_path / "link.csv"
        link(source, out)
    with pytest.raises(InputError, match="overwrite the input"):
        write(connection, "select 1", out, [Path("other.csv"), source])
    assert source.read_text() == "data"


def test_a_target_that_cannot_be_a_file_is_refused(tmp_path):
    os.mkfifo(tmp_path / "pipe.csv")
    for name, message in ("", "is a folder"), ("no/o.csv", "not exist"), ("pipe.csv", "a pipe"):
        with pytest.raises(InputError, match=message):
            check_target(tmp_path / name, [])


def test_replacing_keeps_a_link_and_a_private_mode(tmp_path):
    real, link = tmp_path / "real.sql", tmp_path / "link.sql"
    real.write_text("old")
    real.chmod(0o600)
    link.symlink_to(real)
    with replacing(link) as temporary:
        temporary.write_text("new")
        assert real.read_text() == "old"
    assert (real.read_text(), real.stat().st_mode & 0o777, link.is_symlink()) == (
        "new",
        0o600,
        True,
    )
