"""Each dbt data test fails when its model is broken, and then no version is saved."""

import shutil

import duckdb
import pytest

import tables
from fraudsql.cli import main
from fraudsql.errors import BuildError
from fraudsql.paths import DIRECTORY
from fraudsql.project import Project

pytestmark = pytest.mark.duckdb_only

BREAKS = {
    "each_detector_has_a_threshold": "update thresholds set threshold = null",
    "every_row_has_a_finite_score": "update detector_scores set gaussian = 'nan' where rowid = 7",
    "metrics_count_every_judged_row": "delete from metrics where split = 'test'",
    "saved_gaussian_matches_the_study": "update gaussian_scores set log_density = 0",
    "transaction_ids_are_unique": "update transactions set transaction_id = 1 where rowid < 2",
}


def test_each_fails_when_its_model_is_broken(all_detectors, tmp_path):
    database = shutil.copy(all_detectors.path, tmp_path / "fraudsql.duckdb")
    with duckdb.connect(database) as connection:
        connection.execute(";".join(BREAKS.values()))
    with pytest.raises(BuildError, match="failed, so no version is saved") as failure:
        Project(database, all_detectors.settings).dbt("test", "--select", "test_type:data")
    # Two only warn, which test_drift.py and test_month.py make them do.
    tests = {path.stem for path in DIRECTORY.glob("tests/dbt/*.sql")}
    assert {name for name in tests if name in str(failure.value)} == set(BREAKS)
    assert set(BREAKS) == tests - {"latest_period_has_not_drifted", "live_model_has_no_problem"}


@pytest.mark.slow
def test_training_saves_nothing_if_the_study_and_the_saved_model_differ(
    tmp_path, monkeypatch, capsys
):
    for name in ["macros", "models", "tests/dbt"]:
        shutil.copytree(DIRECTORY / name, tmp_path / name)
    for name in ["dbt_project.yml", "profiles.yml"]:
        shutil.copy(DIRECTORY / name, tmp_path)
    model = tmp_path / "models/gaussian/gaussian_scores.sql"
    model.write_text(model.read_text().replace("2 * pi()", "pi()"))
    monkeypatch.setattr("fraudsql.project.DIRECTORY", tmp_path)
    monkeypatch.setenv("DBT_SELECT", "nothing")  # A user's variables for other projects.
    monkeypatch.setenv("DBT_EMPTY", "true")

    tables.transactions().to_csv(tmp_path / "rows.csv", index=False)
    database = tmp_path / "new.duckdb"
    arguments = [str(tmp_path / "rows.csv"), "--detector", "gaussian", "--db", str(database)]
    assert main(["train", *arguments]) == 1
    assert "saved_gaussian_matches_the_study failed" in capsys.readouterr().err
    assert not database.exists()
