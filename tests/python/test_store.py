"""No training, whether it succeeds, is refused or is killed, harms what is stored."""

import shutil
import signal
import subprocess
import sys

import duckdb
import pytest

from cards import between, payments
from fraudsql.cli import main
from fraudsql.project import Project
from team import Team

pytestmark = pytest.mark.slow  # Most tests wait for a whole training.

ROWS = payments(cards=480).assign(risk=lambda rows: rows["id"] % 7 + 3.5 * rows["is_fraud"])
ROWS = ROWS.assign(note=[f"secret {number % 3}" for number in ROWS["id"]])
OLD, NEW = between(ROWS, 0, 77), between(ROWS, 78, 79).drop(columns="is_fraud")
CHARGED_BACK = OLD.query("is_fraud == 0")[["id"]].head(100)
# Another bank's table, with the same ids and a column of its own.
OTHER = payments(cards=480, seed=1).assign(grade=lambda rows: rows["id"] % 5 + 2 * rows["is_fraud"])
FEATURES = "risk,card_count_30d,merchant_fraud_rate_30d,amount_to_card_mean"
TRAIN = ["--detector", "gaussian", "--gaussian-features", FEATURES, "--ignore", "note"]


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    """Version 1 with a policy, a logged batch and feedback."""
    team = Team(tmp_path_factory.mktemp("first"))
    policy = ["--block-precision", 0.5, "--alerts-per-day", 4, "--capacity", 3]
    team.run("train", team.file(OLD, "old.csv"), *TRAIN, *policy)
    team.run("score", team.file(NEW, "new.csv"), "--out", team.folder / "logged.csv")
    team.run("feedback", team.file(CHARGED_BACK, "chargebacks.csv"))
    return team


@pytest.fixture(scope="module")
def second(first, tmp_path_factory):
    """Then version 2, on the other bank's table."""
    team = first.copy(tmp_path_factory.mktemp("second"))
    flags = ["--detector", "gaussian", "--gaussian-features", "grade,card_count_7d"]
    team.printed = team.run("train", team.file(OTHER, "other.csv"), *flags, "--capacity", 6)
    return team


def test_a_training_on_another_table_moves_no_score_of_an_earlier_version(first, second):
    assert second.scores("--version", 1).equals(first.scores())


def test_feedback_labels_no_row_of_another_table_with_the_same_ids(second):
    assert second.query("from dataset")["frauds"].item() == OTHER["is_fraud"].sum()


def test_the_policy_carries_over_and_training_says_so(second):
    assert "carries over --alerts-per-day 4, --block-precision 0.5." in second.printed
    blocking = second.query("select count(block_threshold) as n from saved_models group by version")
    assert blocking["n"].tolist() == [1, 1]


def test_a_version_that_needs_a_column_which_the_last_batch_lacks_waits(second):
    assert second.query("from active_version")["version"].item() == 1
    assert "needs grade, which the last logged batch lacks" in second.printed


def test_the_queue_follows_the_version_that_scores(first, second, tmp_path):
    team = second.copy(tmp_path)
    team.run("promote", 2)
    assert team.query("select max(place) as n from review_queue")["n"].item() == 6
    team.run("promote", 1)
    assert team.run("queue", "--day", "all") == first.run("queue", "--day", "all")
    team.run("promote", "latest")
    assert team.query("from active_version")["version"].item() == 2


def test_the_bundled_set_does_not_take_over_from_the_users_model(first, tmp_path):
    team, said = first.copy(tmp_path), []
    project = Project(team.database, {"detectors": ["gaussian"]}, tell=said.append)
    project.dbt("run", "--select", "+saved_models")
    assert team.query("from active_version")["version"].item() == 1
    assert team.scores().equals(first.scores())
    assert any("bundled set" in line for line in said)
    assert team.query("from thresholds")["block_threshold"].isna().all()


def test_a_part_of_the_policy_can_be_taken_back_and_a_stale_backtest_goes(first, tmp_path):
    team = first.copy(tmp_path)
    with duckdb.connect(team.database) as connection:
        for name in ("backtest", "backtest_periods"):
            connection.execute(f"create or replace table {name} as select 1 as period")
    printed = team.run("train", team.folder / "old.csv", *TRAIN, "--block-precision", "none")
    assert "carries over --alerts-per-day 4, --capacity 3." in printed
    assert team.query("from saved_models where version = 2")["block_threshold"].isna().all()
    assert team.query("from duckdb_tables() where table_name = 'backtest'").empty


def test_a_users_own_table_called_backtest_stays(first, tmp_path):
    team = first.copy(tmp_path)
    with duckdb.connect(team.database) as connection:
        connection.execute("drop table if exists backtest_periods")
        connection.execute("create or replace table backtest as select 7 as mine")
    team.run("train", team.folder / "old.csv", *TRAIN)
    said = team.run("train", team.folder / "old.csv", *TRAIN, "--backtest", status=2)
    assert "would replace your table backtest" in said
    assert team.query("from backtest")["mine"].tolist() == [7]


def test_a_refused_training_changes_nothing(first, tmp_path):
    team = first.copy(tmp_path)
    flags = ["--detector", "gaussian", "--rule", "odd=cast(merchant as int) > 0"]
    team.run("train", team.file(OTHER, "other.csv"), *flags, status=1)
    assert team.shown() == first.shown()


def test_no_report_is_made_of_a_dbt_build_that_stopped_halfway(first, tmp_path):
    team = first.copy(tmp_path)
    settings = {"detectors": ["gaussian"], "source": str(team.file(OTHER, "other.csv"))}
    Project(team.database, settings).dbt("run", "--select", "+transactions")
    assert "did not finish" in team.run("report", "--out", tmp_path / "report.html", status=2)
    assert team.run("queue") == first.run("queue")


@pytest.fixture(scope="module")
def interrupted(first, tmp_path_factory):
    """A refit on a shorter table is paused halfway, while other commands run, and then killed."""
    team = first.copy(tmp_path_factory.mktemp("interrupted"))
    shorter = team.file(between(OLD, 0, 60), "shorter.csv")
    command = ["train", shorter, *TRAIN, "--refit", "--db", team.database]
    with subprocess.Popen(
        [sys.executable, "-m", "fraudsql", *command], stderr=subprocess.PIPE, text=True
    ) as training:
        for moment in ["Fitting again", "Making features"]:
            next(line for line in training.stderr if moment in line)
        training.send_signal(signal.SIGSTOP)
        database = ["--db", str(team.database)]
        team.statuses = [
            main([*map(str, arguments), *database])
            for arguments in [
                ["score", team.folder / "new.csv", "--out", team.folder / "meanwhile.csv"],
                ["queue"],
                ["feedback", team.folder / "chargebacks.csv"],
            ]
        ]
        training.kill()
    return team


def test_the_other_commands_work_while_a_training_runs(interrupted):
    assert interrupted.statuses == [0, 0, 0]


def test_a_killed_refit_changes_nothing(first, interrupted):
    assert interrupted.scores().equals(first.scores())
    assert interrupted.shown() == first.shown()


def test_a_refit_has_the_threshold_and_history_of_a_training_on_all_its_rows(tmp_path):
    team, flags = Team(tmp_path), ["--detector", "logistic", "--split-column", "part"]
    parts = (OLD["id"] % 4).map({0: "test", 1: "validation"}).fillna("train")
    team.file(NEW, "new.csv")
    team.run("train", team.file(OLD.assign(part=parts), "old.csv"), *flags, "--refit")
    judged = team.query("from thresholds where detector = 'logistic'")["threshold"].item()
    team.run("train", team.file(OLD.assign(part=parts.replace("test", "train")), "all.csv"), *flags)

    refitted, direct = team.query("from saved_models order by version")["threshold"]
    assert refitted == pytest.approx(direct)
    assert refitted != pytest.approx(judged)
    scores = [team.scores("--version", version)["score"].tolist() for version in (1, 2)]
    assert scores[0] == pytest.approx(scores[1])


def test_the_store_keeps_the_inputs_that_the_model_reads_and_no_ignored_one(first):
    for table, rows in [("history", OLD), ("decisions", NEW)]:
        kept = first.query(f"from main_store.{table} order by id::int")
        assert kept["number_risk"].tolist() == rows["risk"].tolist()
    assert b"secret" not in first.database.read_bytes()


def test_every_view_answers_after_the_input_is_gone_and_the_file_is_renamed(first, tmp_path):
    renamed = shutil.copy(first.database, tmp_path / "renamed.duckdb")
    with duckdb.connect(renamed, read_only=True) as connection:
        views = connection.sql("from duckdb_views() where not internal").df().set_index("view_name")
        counts = {name: len(connection.sql(f"from {name}").fetchall()) for name in views.index}
        (storage,) = connection.sql("from duckdb_databases() where not internal").df()["tags"]
    assert min(counts[name] for name in ["scores", "drift", "reasons", "review_queue"]) > 0
    assert not views["sql"].str.contains("old.csv|fraudsql_files").any()
    assert storage["storage_version"] == "v1.0.0+"


@pytest.mark.parametrize(
    "arguments",
    [
        "inspect old.csv",
        "score new.csv --out again.csv --reasons",
        "feedback chargebacks.csv",
        "promote 1",
        "threshold 9",
    ],
)
def test_only_training_starts_dbt(first, tmp_path, monkeypatch, arguments):
    team = first.copy(tmp_path)
    monkeypatch.chdir(team.folder)
    for name in [name for name in sys.modules if name.partition(".")[0] == "dbt"] + ["dbt"]:
        monkeypatch.setitem(sys.modules, name, None)
    monkeypatch.setattr(Project, "dbt", None)
    team.run(*arguments.split())
