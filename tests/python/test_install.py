"""The command, installed from a wheel or a git URL and run far from the checkout."""

import os
import subprocess
import sys

import pytest

import tables
from fraudsql.paths import DIRECTORY

OFFLINE = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index", "--no-cache-dir"]


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", *arguments, *OFFLINE], check=True)


def seeds(project):
    return {path.name: path.stat().st_size for path in project.glob("seeds/*.parquet")}


@pytest.fixture
def installed(tmp_path):
    """Installs into a folder that hides the checkout, and returns a way to run the command."""
    site, work = tmp_path / "site packages", tmp_path / "work"
    work.mkdir()
    tables.transactions().to_csv(work / "rows.csv", index=False)
    environment = {**os.environ, "PYTHONPATH": str(site), "PYTHONDONTWRITEBYTECODE": "1"}
    environment.pop("FRAUDSQL_DB", None)

    def run(*command):
        return subprocess.check_output(command, cwd=work, env=environment, text=True)

    def install(requirement):
        pip("install", "--target", site, requirement)
        where = "import fraudsql; print(fraudsql.__file__)"
        assert run(sys.executable, "-c", where).startswith(str(site))
        assert seeds(site / "fraudsql" / "dbt_project") == seeds(DIRECTORY) != {}
        return lambda *arguments: run(site / "bin" / "fraudsql", *arguments)

    return install, site, work


@pytest.mark.slow
def test_a_wheel_trains_scores_and_checks_and_writes_only_what_was_asked(installed, tmp_path):
    install, site, work = installed
    pip("wheel", "--wheel-dir", tmp_path, DIRECTORY)
    fraudsql = install(next(tmp_path.glob("*.whl")))
    before = set(site.rglob("*"))

    fraudsql("train", "rows.csv", "--detector", "gaussian")
    fraudsql("score", "rows.csv", "--out", "scores.csv")
    assert "gaussian scores" in fraudsql("check")
    written = {path.name for path in work.iterdir()}
    assert written == {"rows.csv", "scores.csv", "fraudsql.duckdb"}
    assert set(site.rglob("*")) == before


@pytest.mark.skipif(not (DIRECTORY / ".git").exists(), reason="not a git checkout")
def test_an_install_from_a_git_url(installed):
    install, _, _ = installed
    fraudsql = install(f"git+{DIRECTORY.as_uri()}")
    assert "train" in fraudsql("--help")
