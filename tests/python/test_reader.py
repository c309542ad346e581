import gzip
import math
import os
import subprocess
import sys
from datetime import datetime

import duckdb
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from fraudsql.errors import InputError
from fraudsql.reader import ROW_NUMBER, Loaded, ReadOptions, load, matching_files

CLEAN = {"id": [1, 2], "shop": ["a b", "c"], "amount": [1234.5, -2.25]}
PAST_THE_SAMPLE = 30_000
USUAL = {"usual_date_order": "dmy", "usual_decimal": "comma"}


@pytest.fixture
def connection():
    with duckdb.connect() as connection:
        connection.execute("set timezone = 'Asia/Tokyo'")
        yield connection


@pytest.fixture
def read(connection, tmp_path):
    """Loads text, bytes or a path, and returns the values of each column."""

    def read(content, wanted=None, optional=(), **options):
        path = content
        if isinstance(content, str | bytes):
            path = tmp_path / "in.csv"
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        load(connection, str(path), "rows", ReadOptions(**options), wanted, optional)
        result = connection.sql("from rows")
        columns = dict(
            zip(result.columns, map(list, zip(*result.fetchall(), strict=True)), strict=True)
        )
        numbers = columns.pop(ROW_NUMBER)
        assert numbers == list(range(1, len(numbers) + 1))
        return columns

    return read


def column(*values, separator=","):
    return f"x{separator}n\n" + "".join(f'"{value}"{separator}1\n' for value in values)


def typed(values):
    return [(type(value), value) for value in values]


def parquet(path, **columns):
    pq.write_table(pa.table(columns), path)
    return path


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize(
    "content",
    [
        "id,shop,amount\n1,a b,1234.5\n2,c,-2.25",
        "\ufeffid,shop,amount\r\n1,a b,1234.5\r\n2,c,-2.25\r\n",
        "id,shop,amount\r1,a b,1234.5\r2,c,-2.25\r",
        "id,shop,amount\r\n1,a b,1234.5\n2,c,-2.25\r\n",
        "id\tshop\tamount\n1\ta b\t1234.5\n2\tc\t-2.25\n",
        "id|shop|amount\n1|a b|1234.5\n2|c|-2.25\n",
        "id;shop;amount\n1;a b;1234,5\n2;c;-2,25\n",
        "sep=;\nid;shop;amount\n1;a b;1.234,50\n2;c;-2,25\n",
        ' id , shop , amount \n 1 , "a b", 1234.5 \n2, c ,-2.25\n',
        "Report\n\nid,shop,amount\n1,a b,1234.5\n2,c,-2.25\n",
        "\ufeff\r\n\r\nReport\r\n\r\n\r\nid,shop,amount\r\n1,a b,1234.5\r\n2,c,-2.25\r\n",
        "Report,,\nMade,2024-01-31,\n,,\nid,shop,amount\n1,a b,1234.5\n2,c,-2.25\n",
        '"Two\nlines"\nid,shop,amount\n1,a b,1234.5\n2,c,-2.25\n',
        "id,shop,amount\n\n1,a b,1234.5\n,,\n2,c,-2.25\n,,\n\n",
        "id,shop,amount\n1,a b,1234.5\n  \n,\n2,c,-2.25\n",
        "id,shop,amount\n1,a b,1234.5, \n\u00a0\n2,c,-2.25\n",
        pytest.param(",,\n" * 400 + "id,shop,amount\n1,a b,1234.5\n2,c,-2.25\n", id="low header"),
        "id,shop,amount,\n1,a b,1234.5,\n2,c,-2.25,\n",
        "id,shop,amount,\n1,a b,1234.5\n2,c,-2.25\n",
        "id,shop,amount\n1,a b,1234.5,\n2,c,-2.25,\n",
        gzip.compress(b"id,shop,amount\n1,a b,1234.5\n2,c,-2.25\n", mtime=0),
    ],
)
def test_every_layout_gives_the_clean_table(read, content):
    assert read(content) == CLEAN


@pytest.mark.parametrize(
    ("content", "names"),
    [
        (",a,,b\n0,1,2,3\n", ["Unnamed: 0", "a", "Unnamed: 2", "b"]),
        (",a\n0,1.5\n1,2.5\n", ["Unnamed: 0", "a"]),
        ("0,1,Class\n0.5,1.5,0\n", ["0", "1", "Class"]),
        ("a\n1\n2\n", ["a"]),
        ("a\nx\ny; z\nw\n", ["a"]),
        ("id,amount,2024\n1,2.5,3\n", ["id", "amount", "2024"]),
        ("a,b\nx,y\nz,w\n", ["a", "b"]),
        ('c1,c0,rowid,select,"{{ it\'s ""x"" }}"\n1,2,3,4,5\n', None),
    ],
)
def test_header_names(read, content, names):
    assert list(read(content)) == (names or ["c1", "c0", "rowid", "select", '{{ it\'s "x" }}'])


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["1", "", "NA", "N/A", "#N/A", "null", " NA "], [1, *[None] * 6]),
        (["1", "1e+05"], [1.0, 100000.0]),
        (["+1", "-2"], [1, -2]),
        (["9007199254740993", "1"], [9007199254740993, 1]),
        (["1,234.50", "1,234"], [1234.5, 1234.0]),
        (["1,234,567", "1,234"], [1234567, 1234]),
        (["1.234,5", "1.234"], [1234.5, 1234.0]),
        (["1 234,5", "1\u00a0234"], [1234.5, 1234.0]),
        (["1'234.5", "1,23,456.5"], [1234.5, 123456.5]),
        (["$5.50", "-$1", "(2.5)", "3-", "\u22124"], [5.5, -1.0, -2.5, -3.0, -4.0]),
        (["1.234", "2.345"], [1.234, 2.345]),
        (["TRUE", "false", "Yes", "no", ""], [True, False, True, False, None]),
        (["1.5", "inf"], [1.5, math.inf]),
    ],
)
def test_values_are_typed(read, values, expected):
    assert typed(read(column(*values))["x"]) == typed(expected)


@pytest.mark.parametrize(
    "values",
    [
        ["007", "12"],
        ["12345678901234567890", "1"],
        ["9007199254740993", "1.5"],
        ["1.5", "oops"],
        ["1.5", "1,5"],
        ["$1", "€1"],
        ["0x1F", "1_000"],
        ["12e4567", "1"],
        ["F", "T"],
        ["1.2.10", "1.3.11"],
        ["2024-02-30", "2024-02-01"],
        ["2024-02-01 25:00", "2024-02-01"],
    ],
)
def test_what_would_change_stays_text(read, values):
    assert read(column(*values))["x"] == values


@pytest.mark.parametrize(
    ("early", "late", "expected"),
    [
        ("5", "12.75", [5.0, 12.75]),
        ("5", "007", ["5", "007"]),
        ("5", "12345678901234567890", ["5", "12345678901234567890"]),
        ("5.50", "12345678901234567890", ["5.50", "12345678901234567890"]),
        ("5.50", "oops", ["5.50", "oops"]),
        ("5.50", "1,234.5", [5.5, 1234.5]),
        ("5,50", "1.234", [5.5, 1234.0]),
        ("", "2.5", [None, 2.5]),
    ],
)
def test_a_late_value_is_not_changed(read, early, late, expected):
    found = read(column(*[early] * PAST_THE_SAMPLE, late))["x"]
    assert typed(found[-2:]) == typed(expected)


def test_rows_keep_their_order_when_read_in_parallel(connection, tmp_path):
    path = tmp_path / "long.csv"
    connection.sql("select range + 1 as n, repeat('x', 100) from range(400000)").to_csv(str(path))
    connection.execute("set preserve_insertion_order = false; set threads = 4")
    load(connection, str(path), "rows")
    assert connection.sql(f"select sum((n = {ROW_NUMBER})::int) from rows").fetchall()[0] == (
        400000,
    )
    assert connection.sql("select current_setting('preserve_insertion_order')").fetchall()[0] == (
        False,
    )


@pytest.mark.parametrize("content", [column("1,234"), column("1.234", separator=";")])
def test_an_ambiguous_number_asks_for_the_decimal_mark(read, content):
    with pytest.raises(InputError, match=r"'x', row 1.*the setting decimal \(--decimal\)"):
        read(content)
    readings = {read(content, decimal=mark)["x"][0] for mark in ("point", "comma")}
    assert readings == {1.234, 1234}


@pytest.mark.parametrize("wanted", [None, {"a": "number"}])
def test_another_column_settles_the_decimal_mark(read, wanted):
    assert read("a;b\n1.234;0,5\n", wanted)["a"] == [1234]
    assert read("a;b\n1.234;0.5\n", wanted)["a"] == [1.234]


@pytest.mark.parametrize(
    "value",
    [
        "2024-03-25 14:05:00",
        "2024-03-25T14:05:00Z",
        "2024-03-25T16:05:00+02:00",
        "2024-03-25 09:35:00.000 -0430",
        "2024-03-25 14:05:00 UTC",
        "2024/3/25 14:05",
        "25/03/2024 14:05",
        "25.03.2024 14:05:00",
        "3/25/24 2:05 PM",
        "25-Mar-24 14:05",
        "Mon, 25 Mar 2024 14:05:00 +0000",
        "2024-03-25T14:05:00.0000000Z",
        "25MAR2024:14:05:00",
        "Monday, March 25th, 2024 at 2:05pm",
    ],
)
def test_date_spellings_give_utc(read, value):
    assert read(column(value, ""))["x"] == [datetime(2024, 3, 25, 14, 5), None]


def test_spellings_may_be_mixed_in_a_column(read):
    values = ["25/03/2024 14:05", "25/03/24 14:05", "2024-03-25 14:05", "25 March 2024 2:05 PM"]
    assert read(column(*values))["x"] == [datetime(2024, 3, 25, 14, 5)] * 4


def test_an_ambiguous_date_asks_for_the_order(read):
    content = column("01/01/2024", "01/02/2024")
    with pytest.raises(InputError, match=r"row 2.*the setting date_order \(--date-order\)"):
        read(content)
    assert read(content, date_order="dmy")["x"][1] == datetime(2024, 2, 1)
    assert read(content, date_order="mdy")["x"][1] == datetime(2024, 1, 2)


def test_a_short_year_may_come_first(read):
    content = column("24/03/25", "24/03/26")
    with pytest.raises(InputError, match="dmy or ymd"):
        read(content)
    assert read(content, date_order="ymd")["x"][0] == datetime(2024, 3, 25)


def test_another_column_settles_the_date_order(read):
    assert read("a,b\n01/02/2024,12/31/1980\n")["a"] == [datetime(2024, 1, 2)]


def test_a_setting_that_the_file_contradicts_is_refused(read):
    with pytest.raises(InputError, match="--date-order"):
        read(column("12/31/2024"), date_order="dmy")
    with pytest.raises(InputError, match="--decimal"):
        read(column("1.5"), decimal="comma")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("\n,,\n", "is empty"),
        ("a,b\n", "no rows"),
        ("a,b\n,\n", "no rows"),
        ("1.5,2,0\n2.5,3,1\n", "no header"),
        ("T1,shop,12\nT2,shop,15\n", "no header"),
        ("<!DOCTYPE html>\n<html>\n", "web page"),
        ("a,b, A\n1,2,3\n", "columns 1 and 3"),
        ("fraudsql_row,b\n1,2\n", "Rename"),
        ("a,b,c\n1,2,3\n4,5", "line 3 has 2 fields where the header has 3: the file is cut off"),
        ('Title\na,b,c\n1,"x\ny",3\n\n4,5\n6,7,8\n', "line 6 has 2 fields"),
        ("a,b\n1,2,3\n4,5,6\n", "line 2 has 3 fields where the header has 2"),
        ("a,b\n1,2\n3,4,NA,5\n", "line 3 has 4 fields"),
        ('a,b\n1,2\n3,"x\n4,y\n', "line 3 has a quote"),
        ('a,b\n1,2\n3,"x', "line 3 has a quote"),
        ('a,b\n1.5,2\n"3.5,x\n4,y\n', "line 3 has a quote"),
        ("a;b;c\n1,5;2,5;3,5\n4;5", "line 3 has 2 fields where the header has 3"),
        ('"a,b"\n"1,2"\n', "line 1 has 1 field"),
        ("id,amount\n1,2.5\n2,2.5\nTotal,5\n", "'id', last row.*totals"),
        ("version https://git-lfs.github.com/spec/v1\nsize 5\n", "Git LFS pointer"),
        (b"PAR1\x15\x00\x00", "cut-off Parquet"),
        (b"PK\x03\x04\x00\x00", "not a workbook"),
        (b"\x00\x01\x02", "not utf-8 text"),
    ],
)
def test_a_bad_file_is_refused_and_leaves_nothing_behind(read, connection, content, message):
    with pytest.raises(InputError, match=message):
        read(content)
    assert connection.sql("show tables").fetchall() == []


def test_a_late_malformed_row_is_refused_by_line(read):
    with pytest.raises(InputError, match=f"line {PAST_THE_SAMPLE + 2} has 1 field "):
        read("a,b\n" + "1.5,2\n" * PAST_THE_SAMPLE + "3\n1.5,2\n")


@pytest.mark.parametrize("lost", [4, 8, 100])
def test_a_cut_off_gzip_file_is_refused(read, lost):
    whole = gzip.compress(b"a\n" + b"".join(b"%d\n" % n for n in range(PAST_THE_SAMPLE)))
    with pytest.raises(InputError, match="cut-off gzip"):
        read(whole[:-lost])


def test_limits(read):
    with pytest.raises(InputError, match="2,001 columns"):
        read(",".join(f"c{n}" for n in range(2001)) + "\n" + ",".join(["1"] * 2001))
    for rows in 1, PAST_THE_SAMPLE:
        with pytest.raises(InputError, match=f"line {rows + 2} is longer"):
            read("a,b\n" + "1,2\n" * rows + "1," + "x" * 1_100_000 + "\n")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
@pytest.mark.parametrize("rows", [0, PAST_THE_SAMPLE])
def test_another_encoding_needs_its_setting(read, encoding, rows):
    content = ("a,b\n" + "x,1\n" * rows + "café,2\n").encode(encoding)
    with pytest.raises(InputError, match=r"the setting encoding \(--encoding\)"):
        read(content)
    assert read(content, encoding=encoding)["a"][-1] == "café"


@pytest.mark.parametrize("name", ["encoding", "decimal", "date_order"])
def test_an_unknown_setting_value_is_refused(name):
    with pytest.raises(InputError, match=f"the setting {name}"):
        ReadOptions(**{name: "what"})


def test_wanted_columns_get_the_wanted_names_and_types(read):
    found = read(
        "junk, AMOUNT ,Zip,flag,at,Card  Id\nx,5,01.50,1,2024-01-02,7\ny,,,,,\n",
        {
            "card id": "any",
            "amount": "number",
            "zip": "text",
            "flag": "boolean",
            "at": "timestamp",
            "label": "number",
        },
        optional=["label", "zip"],
    )
    assert list(found) == ["card id", "amount", "zip", "flag", "at"]
    first, second = zip(*found.values(), strict=True)
    assert typed(first) == typed([7, 5.0, "01.50", True, datetime(2024, 1, 2)])
    assert second == (None,) * 5


def test_a_missing_wanted_column_is_named(read):
    with pytest.raises(InputError, match="no column 'V7'"):
        read("a,b\n1,2\n", {"a": "number", "V7": "number"})


@pytest.mark.parametrize(
    ("kind", "good", "bad"),
    [
        ("number", "1.5", "oops"),
        ("number", "1.5", "NaN"),
        ("number", "1", "-inf"),
        ("number", "$1", "€1"),
        ("any", "1.5", "inf"),
        ("boolean", "yes", "2"),
        ("timestamp", "2024-01-02", "2024-02-30"),
        ("timestamp", "31/01/2024", "soon"),
    ],
)
def test_a_value_of_the_wrong_type_is_refused_by_column_and_row(read, kind, good, bad):
    with pytest.raises(InputError, match="column 'x', row 301: "):
        read(column(*[good] * 300, bad, good), {"x": kind})


@pytest.mark.parametrize("card", ["4111111111111234", "4111 1111 1111 1234"])
def test_messages_show_only_the_end_of_a_card_number(read, card):
    with pytest.raises(InputError, match=r"'\.\.\.1234'") as refusal:
        read(column(card), {"x": "boolean"})
    assert "4111" not in str(refusal.value)


def test_a_path_with_glob_characters_is_literal(read, tmp_path):
    folder = tmp_path / "it's {{ a }} n=1"
    folder.mkdir()
    (folder / "a1.csv").write_text("n\n1\n")
    (folder / "a[1].csv").write_text("n\n2\n")
    (folder / "a*.csv.gz").write_text("n\n3\n")
    assert matching_files(str(folder / "a[1].csv")) == [folder / "a[1].csv"]
    assert read(folder / "a[1].csv") == {"n": [2]}
    assert read(folder / "a*.csv.gz") == {"n": [3]}
    assert read(parquet(folder / "[p]?.csv", n=[4])) == {"n": [4]}


def test_no_match_and_a_folder_are_refused(tmp_path):
    with pytest.raises(InputError, match="No file matches"):
        matching_files(str(tmp_path / "*.csv"))
    with pytest.raises(InputError, match="is a folder"):
        matching_files(str(tmp_path))


def test_parquet_in_folders_keeps_its_partition_columns(read, tmp_path):
    days = [datetime(2026, 3, day) for day in (1, 1, 2)]
    rows = {"n": [1, 2, 3], "day": days, "shop": ["a/b='c'", None, "007"], "hour": [5, 6, 7]}
    table = pa.table({**rows, "day": [day.date() for day in days]})
    folder = tmp_path / "run=1" / "payments"
    pq.write_to_dataset(table, folder, partition_cols=["day", "hour", "shop"])
    assert read(folder / "**" / "*.parquet") == rows
    assert read(next(folder.glob("*-02/*/*/*")), {"day": "timestamp"}) == {"day": days[2:]}
    assert read(parquet(tmp_path / "run=1" / "own.parquet", Run=[2])) == {"Run": [2]}
    with pytest.raises(InputError, match=r"such as '.*/\*\*/\*\.parquet'"):
        read(folder)


def test_a_glob_joins_files_by_column_name(read, tmp_path):
    (tmp_path / "1.csv").write_text("id,shop,amount\n1,a b,1234.5\n")
    (tmp_path / "2.csv").write_text("Amount;ID;shop\n-2.25;2;c\n")
    parquet(tmp_path / "1.parquet", id=[1], shop=["a b"], amount=[1234.5])
    parquet(tmp_path / "2.parquet", Amount=[-2.25], ID=["2"], shop=["c"])
    assert read(tmp_path / "*.csv") == read(tmp_path / "*.parquet") == CLEAN
    with pytest.raises(InputError, match="Parquet files and others"):
        read(tmp_path / "1.*")
    (tmp_path / "3.csv").write_text("id,shop\n3,d\n")
    with pytest.raises(InputError, match=r"3\.csv has no column 'amount'"):
        read(tmp_path / "*.csv")


def test_parquet_is_typed_without_a_copy(read, connection, tmp_path):
    noon = datetime(2024, 1, 2, 12)
    path = parquet(
        tmp_path / "in.parquet",
        small=pa.array([1], pa.int8()),
        huge=pa.array([2**64 - 1], pa.uint64()),
        single=pa.array([0.5], pa.float32()),
        nested=[{"a": 1}],
        zoned=pa.array([noon], pa.timestamp("ns", "UTC")),
        spelled=["2024-01-02 12:00"],
        file_row_number=[9],
    )
    found = [values[0] for values in read(path).values()]
    assert typed(found) == typed([1, str(2**64 - 1), 0.5, "{'a': 1}", noon, noon, 9])
    assert connection.sql("from duckdb_tables()").fetchall() == []
    assert read(path, {"SMALL": "boolean", "single": "text"}) == {
        "SMALL": [True],
        "single": ["0.5"],
    }


def test_parquet_names_follow_the_same_rules(read, tmp_path):
    assert list(read(parquet(tmp_path / "a", **{"": [1], " b ": [2]}))) == ["Unnamed: 0", "b"]
    with pytest.raises(InputError, match="duplicate"):
        read(parquet(tmp_path / "b", a=[1], A=[2]))


def test_a_workbook_keeps_its_values(read, tmp_path):
    noon = datetime(2024, 1, 2, 12)
    rows = [["Report"], [], ["n", "x", "zip", "at", "ok"], [1, 1.234, "007", noon, True]]
    path = workbook(tmp_path / "book.csv", Notes=[["Read me"]], Data=rows)
    expected = {"n": [1], "x": [1.234], "zip": ["007"], "at": [noon], "ok": [True]}
    assert read(path) == read(path, decimal="comma") == expected


def test_several_sheets_need_the_setting(read, tmp_path):
    path = workbook(tmp_path / "b.xlsx", May=[["a", "b"], [1, 2]], June=[["a", "b"], [3, 4]])
    for sheet in None, "July":
        with pytest.raises(InputError, match=r"'May', 'June' with the setting sheet"):
            read(path, sheet=sheet)
    assert read(path, sheet="june") == {"a": [3], "b": [4]}


def test_reading_and_writing_import_no_heavy_library(tmp_path):
    (tmp_path / "in.csv").write_text("a,b\n1.5,31/12/2024\n")
    script = (
        "import sys, pathlib, duckdb; from fraudsql import reader, writer; c = duckdb.connect();"
        "reader.load(c, 'in.csv', 'v'); writer.write(c, 'from v', pathlib.Path('o.csv'), []);"
        "print({'pandas', 'numpy', 'pyarrow', 'python_calamine'} & set(sys.modules))"
    )
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-c", script]
    assert subprocess.check_output(command, cwd=tmp_path, env=environment).strip() == b"set()"


def test_a_spreadsheet_error_is_not_taken_for_a_missing_value(read, tmp_path):
    path = workbook(tmp_path / "b.xlsx", Data=[["n", "x"], [1, 2.5], [2, "#N/A"], [3, "#DIV/0!"]])
    assert read(path)["x"] == ["2.5", None, "#DIV/0!"]


def test_hundreds_of_columns_load_in_little_memory(read, connection):
    connection.execute("set memory_limit = '500MB'")
    names = ",".join(f"x{n}" for n in range(300))
    found = read(f"{names}\n" + ",".join(["1", "1.5", "shop"] * 100))
    assert list(found.values()) == [[1], [1.5], ["shop"]] * 100


def loaded(connection, tmp_path, content, wanted=None, **options):
    (tmp_path / "in.csv").write_text(content)
    return load(connection, str(tmp_path / "in.csv"), "rows", ReadOptions(**options), wanted)


def test_all_columns_are_reported_also_those_not_wanted(connection, tmp_path):
    found = loaded(connection, tmp_path, "Id, Shop ,Sum\n1,a,2\n", {"sum": "number"})
    assert found == Loaded(["Id", "Shop", "Sum"], None, None)


@pytest.mark.parametrize(
    ("content", "options", "settled"),
    [
        ("a;b\n31/01/2024;1,5\n", {}, ("dmy", "comma")),
        ("a,b\n1/31/24,1.5\n", {}, ("mdy", "point")),
        ("a,b\n1,1.234\n", {}, (None, "point")),
        ("a,b\n2024-01-02,15\n", {}, (None, None)),
        ("a,b\n1/1/2024,15\n", {}, (None, None)),
        ("a,b\n1,2\n", {"date_order": "mdy", "decimal": "comma"}, ("mdy", "comma")),
        ("a,b\n1,2\n", USUAL, (None, None)),
        ("a;b\n01/02/2024;1.234\n", USUAL, ("dmy", "comma")),
        ("a,b\n1/31/24,1.5\n", USUAL, ("mdy", "point")),
    ],
)
def test_what_settled_the_file_is_reported(connection, tmp_path, content, options, settled):
    found = loaded(connection, tmp_path, content, **options)
    assert (found.date_order, found.decimal) == settled


@pytest.mark.parametrize("wanted", [None, {"at": "timestamp", "x": "number"}])
@pytest.mark.parametrize(
    ("rest", "at", "x"),
    [
        (",\n", datetime(2024, 2, 1), 1234),
        (",\n1/31/2024,1.5,,\n", datetime(2024, 1, 2), 1.234),
        ("12/31/1980,0.5\n", datetime(2024, 1, 2), 1.234),
        ("12/31/80,0.5\n", datetime(2024, 1, 2), 1.234),
    ],
)
def test_the_usual_reading_yields_to_what_the_file_shows(read, wanted, rest, at, x):
    found = read(f"at,x,born,risk\n01/02/2024,1.234,{rest}", wanted, **USUAL)
    assert (found["at"][0], found["x"][0]) == (at, x)


def test_the_usual_order_may_put_the_year_first(read):
    assert read(column("24/03/25"), usual_date_order="ymd")["x"] == [datetime(2024, 3, 25)]


def test_a_workbooks_numbers_do_not_depend_on_the_usual_mark(read, tmp_path):
    path = workbook(tmp_path / "b.xlsx", Data=[["n", "x"], [1, 1.234]])
    assert read(path, usual_decimal="comma")["x"] == [1.234]


@pytest.mark.parametrize("wanted", [None, {"x": "any"}, {"x": "text"}])
@pytest.mark.parametrize(
    "values",
    [
        ["4.11111E+15", "5.5E+15"],
        ["4,11111E+15", "4E+15"],
        ["6.30423e+11", "60416207185"],
        [*["4111111111111111"] * 400, "4.11111E+15"],
    ],
)
def test_ids_that_a_spreadsheet_shortened_stay_text(read, tmp_path, wanted, values):
    assert read(column(*values), wanted)["x"] == values
    assert read(parquet(tmp_path / "p", x=values), wanted)["x"] == values


def test_a_huge_quantity_is_no_shortened_id(read):
    assert read(column("1.5", "4.1E+16"))["x"] == [1.5, 4.1e16]
    assert read(column("4.1E+15"), {"x": "number"})["x"] == [4.1e15]


@pytest.mark.parametrize("wanted", [None, {"amount": "number"}])
@pytest.mark.parametrize(
    "last",
    [
        "Total,,4",
        "TOTALS:,all,4",
        "Grand total,all,4",
        "Sum,all,4",
        "Subtotal,all,4\n,,",
        "Total (2 rows),all,4",
        ",Total,4",
    ],
)
def test_a_row_of_totals_is_refused(read, wanted, last):
    with pytest.raises(InputError, match="row of totals"):
        read(f"id,shop,amount\nT1,a,1.5\nT2,b,2.5\n{last}\n", wanted)


def test_totals_are_found_in_every_file_and_format(read, tmp_path):
    ids = [*(f"T{n}" for n in range(400)), "Total"]
    (tmp_path / "1.csv").write_text(column(*ids))
    (tmp_path / "2.csv").write_text(column("T9"))
    book = workbook(tmp_path / "b", Data=[["x", "n"], ["ab", 1], ["Total", None]])
    for source in tmp_path / "*.csv", parquet(tmp_path / "p", x=ids), book:
        with pytest.raises(InputError, match="column 'x', last row: 'Total' marks a row of totals"):
            read(source)


@pytest.mark.parametrize(
    "shops",
    [
        ["Total"],
        ["Aldi", "Shell", "Total"],
        ["shop 1", "shop 2", "Total Wine"],
        ["m1", "m1", "m1", "Total"],
        ["Total", "A1", "B2", "Total"],
    ],
)
def test_a_merchant_may_be_called_total(read, shops):
    assert read(column(*shops))["x"] == shops


@pytest.mark.parametrize(
    "content",
    [
        "The data is too large to upload: https://example.com/data\n",
        "The data, 2013, is at https://example.com/data\n",
        "Download the data here\nhttps://example.com/data\n",
        "Too large, sorry.\n\nGet it from https://example.com/data\n",
        "The file is too large, sorry.\nGet it here, please: https://example.com/data\n",
    ],
)
def test_a_sentence_and_a_link_hold_no_table(read, content):
    with pytest.raises(InputError, match="holds no table"):
        read(content)


def test_a_table_may_hold_links(read):
    assert read("id,link\nT1,https://example.com/1\n")["id"] == ["T1"]


def test_quotes_in_a_title_or_a_value_lose_no_row(read):
    found = read('"Q1" report, 5" wide\nid,shop,"the\nsum"\n1,5" tv,2\n2,"a\nb",3\n')
    assert found == {"id": [1, 2], "shop": ['5" tv', "a\nb"], "the\nsum": [2, 3]}
    assert read('id,note\nT1,x\nT2,"Paid\nTotal due"\n')["id"] == ["T1", "T2"]


def test_a_short_year_far_down_is_not_in_antiquity(read):
    found = read(column(*["25/03/2024"] * 400, "25/03/24"))["x"]
    assert found[-1] == datetime(2024, 3, 25)


def test_names_that_look_the_same_are_the_same(read):
    found = read("id,shop\n1,Caf\u00e9 30\n2,Cafe\u0301 30\n3,Caf\u00e9\u00a030\u00a0\n")
    assert found["shop"] == ["Caf\u00e9 30"] * 3
