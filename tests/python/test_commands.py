"""The command line, from training to tomorrow's scores."""

import json
import re
import resource
import shutil
import signal
import subprocess
import sys
from functools import partial

import duckdb
import numpy as np
import pandas as pd
import pytest

import tables
from fraudsql.cli import main

ROWS = tables.with_categories(tables.transactions()).assign(id=[f"{n:05}" for n in range(2000)])
FEATURES = ["--detector", "gaussian", "--gaussian-features", "x1,x2,shop,channel,is_abroad,Hour"]


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("commands") / "it's {{ a }} folder"
    folder.mkdir()
    ROWS.to_csv(folder / "{{ rows }}.csv", index=False)
    database = folder / "{{ my }} fraud.v1.duckdb"
    assert main(["train", str(folder / "{{ rows }}.csv"), "--db", str(database), *FEATURES]) == 0
    return database


@pytest.fixture
def fraudsql(trained, tmp_path, monkeypatch, capsys):
    """Runs a command in a folder with a renamed copy of the trained database."""
    shutil.copy(trained, tmp_path / "fraudsql.duckdb")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FRAUDSQL_DB", raising=False)
    ROWS.to_csv("rows.csv", index=False)

    def run(*arguments, status=0):
        capsys.readouterr()
        assert main([str(argument) for argument in arguments]) == status, capsys.readouterr().err
        printed = capsys.readouterr()
        return printed.err if status == 2 else printed.out

    return run


def query(sql):
    with duckdb.connect("fraudsql.duckdb") as connection:
        return connection.execute(sql).df()


def scored(fraudsql, frame, *options):
    frame.to_csv("new.csv", index=False)
    fraudsql("score", "new.csv", "--out", "out.parquet", "--no-log", *options)
    return pd.read_parquet("out.parquet")


def test_a_row_scores_as_in_training_alone_or_in_any_batch(fraudsql):
    stored = query("from scores").set_index("transaction_id")
    shuffled = ROWS.drop(columns="Class").sample(frac=1, random_state=0).iloc[:, ::-1]
    for batch in [shuffled.rename(columns=lambda name: f" {name.upper()}"), shuffled.iloc[:1]]:
        found = scored(fraudsql, batch)
        assert found["transaction_id"].tolist() == shuffled["id"].iloc[: len(batch)].tolist()
        expected = stored.loc[found["transaction_id"]]
        np.testing.assert_allclose(found["score"], expected["score"], rtol=1e-9)
        assert found["is_flagged"].tolist() == expected["is_flagged"].tolist()


def test_gaps_and_new_levels_are_scored_and_a_missing_column_is_named(fraudsql):
    strange = ROWS.iloc[:3].assign(x1=np.nan, shop="new", channel=None, is_abroad=None)
    assert np.isfinite(scored(fraudsql, strange)["score"]).sum() == 3
    ROWS.drop(columns="x2").to_csv("new.csv", index=False)
    assert "x2" in fraudsql("score", "new.csv", "--out", "other.csv", status=2)


def test_the_output_is_safe_and_never_replaces_an_input(fraudsql, tmp_path):
    ROWS.iloc[:1].assign(id="=1+1").to_csv("new.csv", index=False)
    fraudsql("score", "new.csv", "--out", "out.csv")
    assert pd.read_csv("out.csv")["transaction_id"].tolist() == ["'=1+1"]
    assert "overwrite" in fraudsql("score", "new.csv", "--out", "new.csv", status=2)

    before = (tmp_path / "out.csv").read_text()
    ROWS.assign(x1=np.inf).to_csv("new.csv", index=False)
    assert "x1" in fraudsql("score", "new.csv", "--out", "out.csv", status=2)
    assert (tmp_path / "out.csv").read_text() == before


def test_the_export_and_the_shell_score_without_python(fraudsql):
    expected = query("select score from scores order by transaction_id")["score"]
    exported = fraudsql("export", "--table", "today's")
    with duckdb.connect() as elsewhere:
        elsewhere.from_df(ROWS).create('"today\'s"')
        found = elsewhere.execute(f"select score from ({exported}\n) order by id").df()
    np.testing.assert_allclose(found["score"], expected, rtol=1e-9)

    shell = [shutil.which("duckdb", path=f"{sys.prefix}/bin"), "-readonly", "-json"]
    short = "select score from fraudsql_score('rows.csv') order by id"
    printed = json.loads(subprocess.check_output([*shell, "fraudsql.duckdb", short]))
    np.testing.assert_allclose([row["score"] for row in printed], expected, rtol=1e-9)


@pytest.mark.slow
def test_versions_stay_and_a_pinned_one_scores_until_another_is_promoted(fraudsql):
    first = scored(fraudsql, ROWS)
    fraudsql("promote", 1)
    assert "Version 1 is pinned" in fraudsql("train", "rows.csv", "--detector", "logistic")
    assert scored(fraudsql, ROWS).equals(first)
    assert query("select max(score) as top from fraudsql_score('rows.csv')")["top"][0] > 1
    assert scored(fraudsql, ROWS, "--version", 2)["score"].between(0, 1).all()

    fraudsql("promote", "latest")
    assert scored(fraudsql, ROWS)["score"].between(0, 1).all()
    assert query("select max(score) as top from fraudsql_score('rows.csv')")["top"][0] <= 1
    assert [line.split()[0] for line in fraudsql("models").splitlines()] == ["version", "1", "2"]
    message = fraudsql("score", "rows.csv", "--out", "o.csv", "--detector", "gaussian", status=2)
    assert "version 2 has no detector gaussian" in message


def test_a_saved_model_holds_its_settings_parameters_and_metrics(fraudsql):
    (model,) = query("from saved_models").itertuples()
    assert json.loads(model.settings)["detectors"] == ["gaussian"]
    assert pd.DataFrame(json.loads(model.parameters)).equals(query("from gaussian_parameters"))
    assert {row["split"] for row in json.loads(model.metrics)} >= {"validation", "test"}
    assert (model.format_version, len(model.fingerprint)) == (2, 32)

    query("insert into main_store.formats values (3, now())")
    assert "later fraudsql" in fraudsql("export", status=2)


def test_a_new_threshold_needs_no_refit(fraudsql):
    first = scored(fraudsql, ROWS)
    fraudsql("threshold", 9.5)
    second = scored(fraudsql, ROWS)
    assert second["score"].equals(first["score"])
    assert second["is_flagged"].equals(second["score"] > 9.5)
    assert not second["is_flagged"].equals(first["is_flagged"])
    assert scored(fraudsql, ROWS, "--version", 1).equals(first)


@pytest.mark.slow
def test_a_refit_is_judged_as_usual_and_fitted_on_the_test_rows_too(fraudsql):
    judged = query("from metrics")
    fraudsql("train", "rows.csv", "--refit", *FEATURES)
    pd.testing.assert_frame_equal(query("from metrics"), judged)
    (model,) = query("from saved_models where version > 1").itertuples()
    means = {row["feature"]: row["mean"] for row in json.loads(model.parameters)}
    rows = query("from transactions where is_fraud = 0 and split <> 'validation'")
    assert means["x1"] == pytest.approx(rows["x1"].mean())

    # The encodings have learnt from the test rows too.
    rows = query("from transactions order by transaction_id")
    shop = rows.query("shop == 'shop 0'")["is_fraud"]
    encoding = np.log((shop.sum() + 2) / (len(shop) * rows["is_fraud"].mean() + 2))
    saved = re.search(r"\('shop 0', \(?([-\d.e]+)", model.duckdb_sql)[1]
    assert float(saved) == pytest.approx(encoding)


@pytest.mark.slow
def test_an_interrupted_training_leaves_nothing_behind(fraudsql, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    before = scored(fraudsql, ROWS)
    command = [sys.executable, "-m", "fraudsql", "train", "rows.csv", "--seed", "1", *FEATURES]
    # A job in the background inherits an ignored SIGINT.
    as_in_a_terminal = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, preexec_fn=as_in_a_terminal
    ) as training:
        next(line for line in training.stderr if "Making features" in line)
        training.send_signal(signal.SIGINT)
        assert "Traceback" not in training.stderr.read()
    assert (training.returncode, list(scratch.iterdir())) == (130, [])
    assert scored(fraudsql, ROWS).equals(before)


@pytest.mark.parametrize(
    "command", [["train", "--detector", "gaussian"], ["score", "many.csv", "--out", "out.csv"]]
)
@pytest.mark.slow
def test_a_full_disk_is_explained_and_loses_no_model(fraudsql, tmp_path, command):
    """A limit on the size of files makes writes fail as a full disk does."""
    before = scored(fraudsql, ROWS)
    pd.concat([ROWS] * 100).assign(id=range(10**6, 10**6 + 200_000)).to_csv("many.csv", index=False)
    room = (tmp_path / "fraudsql.duckdb").stat().st_size
    done = subprocess.run(
        [sys.executable, "-m", "fraudsql", *command],
        capture_output=True,
        text=True,
        preexec_fn=partial(resource.setrlimit, resource.RLIMIT_FSIZE, (room, room)),
    )
    assert done.returncode != 0
    assert "disk is full" in done.stderr.splitlines()[-1]
    assert scored(fraudsql, ROWS).equals(before)


def test_too_low_a_memory_limit_is_explained(fraudsql, monkeypatch, capsys):
    monkeypatch.setenv("FRAUDSQL_MEMORY_LIMIT", "4MB")
    assert main(["train", "--detector", "gaussian"]) != 0
    assert "FRAUDSQL_MEMORY_LIMIT" in capsys.readouterr().err
    monkeypatch.delenv("FRAUDSQL_MEMORY_LIMIT")
    assert len(scored(fraudsql, ROWS)) == 2000


def test_check_exits_1_when_a_score_is_altered(fraudsql):
    assert "MISMATCH" not in fraudsql("check")
    query("update detector_scores set gaussian = gaussian * 1.0001 where transaction_id = '00007'")
    assert "MISMATCH" in fraudsql("check", status=1)


def test_check_starts_from_the_input_file(fraudsql):
    query("update transactions set x4 = x4 + 1e-6 where rowid = 7")
    assert re.search(r"^input .* MISMATCH", fraudsql("check", status=1), re.MULTILINE)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["train", "missing.csv"], "missing.csv"),
        (["train", "rows.csv", "--db", "no/folder.duckdb"], "a folder that exists"),
        (["train", "rows.csv", "--db", "rows.csv"], "is a data file"),
        (["train", "rows.csv", "--db", "it's.duckdb"], "another name"),
        (["train", "transactions"], "which is its input"),
        (["check", "--db", "missing.duckdb"], "there is no database"),
        (["export", "--version", "9"], "there is no saved version 9"),
    ],
)
def test_bad_input_is_one_short_message(fraudsql, arguments, message):
    printed = fraudsql(*arguments, status=2).splitlines()
    assert message in printed[-1]
    assert len(printed) <= 3


def test_the_help_of_train_has_its_common_flags_first(capsys):
    with pytest.raises(SystemExit):
        main(["train", "--help"])
    first, rest = capsys.readouterr().out.split("\ncolumns:\n")
    assert all(flag in first for flag in ("--labels ", "--alerts-per-day", "--from-store"))
    assert "--bootstrap-rounds" in rest and "--bootstrap-rounds" not in first
