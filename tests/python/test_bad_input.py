"""Bad input stops the build with its cause, and leaves the last good results in place."""

import subprocess
import sys

import numpy as np
import pytest

import tables
from fraudsql.errors import InputError

GOOD = tables.transactions()
ONE_FRAUD_IN_TEST = np.where(GOOD["Class"] == 1, "test", "train")
only_duckdb = pytest.mark.duckdb_only


def with_value(column, value):
    frame = GOOD.astype({column: str}) if isinstance(value, str) else GOOD.astype({column: float})
    frame.loc[6, column] = value
    return frame


# The other checks are the same Jinja on the same counts, whatever the engine.
ON_SPARK_TOO = ["no rows", "infinity", "stray text", "label", "repeated id", "leak"]


def case(name, frame, message, **settings):
    marks = [] if name in ON_SPARK_TOO else [only_duckdb]
    return pytest.param(frame, settings, message, id=name, marks=marks)


CASES = [
    case("no rows", GOOD.iloc[:0], "no rows"),
    case("missing column", GOOD, "names the column cost, which the table doesn't", amount="cost"),
    case("infinity", with_value("x1", np.inf), "x1 holds '[Ii]nf.*' in row 7, which is not a fin"),
    case("too large", with_value("x1", 1e200), "x1 holds .* in row 7"),
    case("stray text", with_value("x2", "oops"), "x2 holds 'oops' in row 7"),
    case("text amount", with_value("Amount", "free"), "Amount holds 'free' in row 7"),
    case("label", with_value("Class", 2), "Class holds '0', '1', '2'. Say which means fraud"),
    case("fraud value", GOOD, "is 'bad', but the label column Class holds", fraud_value="bad"),
    case("no fraud", GOOD.assign(Class=0), "0 frauds and 2000 authentic rows"),
    case("only fraud", GOOD.assign(Class=1), "2000 frauds and 0 authentic rows"),
    case(
        "no fraud in validation",
        GOOD.assign(part=ONE_FRAUD_IN_TEST),
        "no fraud in validation",
        split_column="part",
    ),
    case("split value", GOOD.assign(p="dev"), "p holds 'dev' in row 1", split_column="p"),
    case("two labels", GOOD.assign(is_fraud=0), "which column is the label: Class or is_fraud"),
    case("repeated id", GOOD.assign(id=4111111111111111), r"holds '\.\.\.1111' more than once"),
    case("leak", GOOD.assign(code=GOOD["Class"] * 3), "code gives the label away", by_dbt=True),
    case(
        "leak by gaps",
        GOOD.assign(refunded=GOOD["Amount"].where(GOOD["Class"] == 1)),
        "refunded gives the label away",
    ),
    case(
        "leak in a category",
        GOOD.assign(state=np.where(GOOD["Class"] == 1, "disputed", "settled")),
        "state gives the label away",
    ),
    case(
        "no features",
        GOOD[["Class"]].assign(x=1.0, id=range(2000)),
        "no column can be a feature",
    ),
    case("no labels", GOOD.drop(columns="Class"), "gaussian needs labels"),
    case("feature", GOOD, "names x9, which is not a feature", gaussian_features="x9"),
    case("constant", GOOD.assign(c=1.5), "is constant in the", gaussian_features="c"),
    case("misspelt setting", GOOD, "there is no setting fraudsql_sead", sead=1),
    case("bad setting", GOOD, "must be anomaly or holdout or time, not half", split="half"),
    case("rate", GOOD, "must be above 0 and below 1, not 2", fraud_rate=2),
    case("detector", GOOD, "there is no detector oracle", detectors=["oracle"], by_dbt=True),
    case("option", GOOD, "has no option depth", options={"gaussian": {"depth": 1}}),
]


@pytest.fixture(scope="module")
def built(build):
    return build(GOOD, "+f2_by_threshold")


def results(built):
    queries = ["transactions order by transaction_id", "f2_by_threshold order by alpha"]
    return [built.table(query).to_csv() for query in queries]


@pytest.mark.parametrize(("frame", "settings", "message"), CASES)
def test_it_is_named_and_loses_nothing(built, frame, settings, message):
    before = results(built)
    built.settings = {"detectors": ["gaussian"]}
    with pytest.raises(InputError, match=message):
        built.run("+f2_by_threshold", source=built.add_source(frame, "bad"), **settings)
    assert results(built) == before


@only_duckdb
@pytest.mark.parametrize("value", ["nan", "-Infinity"])
def test_a_csv_value_that_is_not_finite(build, tmp_path, value):
    with_value("x3", value).to_csv(tmp_path / "bad.csv", index=False)
    with pytest.raises(InputError, match=r"x3 holds .* in row 7"):
        build(tmp_path / "bad.csv")


def test_a_missing_source(build):
    with pytest.raises(InputError, match="nowhere"):
        build("nowhere", by_dbt=True)


@only_duckdb
def test_a_database_that_a_shell_holds_open(built):
    hold = "import duckdb, sys; c = duckdb.connect(sys.argv[1]); print(flush=True); input()"
    command = [sys.executable, "-c", hold, built.path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as shell:
        shell.stdout.readline()
        with pytest.raises(InputError, match=f"held open by process {shell.pid}"):
            built.run("stg_columns", detectors=["gaussian"])
        shell.communicate(b"\n")


def test_a_users_table_with_a_models_name_is_not_replaced(engine):
    built = engine.new_database("occupied")
    built.add_table(GOOD, "scores")
    built.add_table(GOOD, "stg_columns")  # Not a sign that an earlier fraudsql built here.
    with pytest.raises(InputError, match=r"would replace your table \w+\.scores"):
        built.run("+scores", source=built.add_source(GOOD), detectors=["gaussian"])
    assert list(built.table("scores")) == list(GOOD)
