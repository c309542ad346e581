"""The tutorial's commands print what its page shows."""

import gzip
import os
import re
import shutil
import subprocess
import sys
from doctest import ELLIPSIS, OutputChecker
from pathlib import Path

import pytest

from fraudsql.paths import DIRECTORY

EXAMPLES = DIRECTORY / "examples"


def steps():
    """Each command, the output shown below it, and whether that depends on what was fitted."""
    page = (DIRECTORY / "docs" / "tutorial.md").read_text().replace("\\\n", "")
    for mark, block in re.findall(r"(?s)(<!-- fitted -->\n)?```console\n(.*?)```", page):
        for step in re.split(r"(?m)^\$ ", block)[1:]:
            yield *step.split("\n", 1), bool(mark)


def stable(text, is_fitted):
    """Without batches' names. If it is fitted, also without figures, reasons and tables' rows."""
    text = re.sub(r"\b[0-9a-f]{12}\b", "BATCH", text)
    if is_fitted:
        text = re.sub(r"(?m)^( +reason .*|.*\S  +[\d,.]+  .*)\n", "", text)
        text = re.sub(r"(?<!ersion )[-+]?\b\d+([,.]\d+)*", "N", text)
    return re.sub(r"\s+", " ", text).strip()


@pytest.mark.slow
def test_each_command_prints_what_the_page_shows(tmp_path):
    folder = shutil.copytree(EXAMPLES, tmp_path / "tutorial")
    (tmp_path / "analysis").symlink_to(DIRECTORY / "analysis")
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "FRAUDSQL_DB": "fraudsql.duckdb",
        "PYTHONUNBUFFERED": "1",  # Results and progress then come in a terminal's order.
    }
    commands = []
    for command, shown, is_fitted in steps():
        ran = subprocess.run(
            f"({command}) 2>&1", shell=True, cwd=folder, env=environment, capture_output=True
        )
        printed = ran.stdout.decode()
        assert ran.returncode == 0, f"{command}\n{printed}"
        wanted = re.sub(r" ?\.\.\. ?", "...", stable(shown, is_fitted))
        assert OutputChecker().check_output(wanted, stable(printed, is_fitted), ELLIPSIS), (
            f"{command}\n{printed}"
        )
        for detector in re.findall(r"\] Fitting (\w+)", printed):
            assert f"\n{detector} " in printed, "It is not on the leaderboard."
        commands += re.findall(r"^fraudsql (\w+)", command)
    assert {"inspect", "train", "score", "feedback", "monitor", "compare"} <= set(commands)


def test_the_readme_shows_the_tutorials_output():
    (shown,) = re.findall(r"(?s)```text\n(.*?)```", (DIRECTORY / "README.md").read_text())
    assert any(shown in output for _, output, _ in steps())


def test_the_script_makes_the_files_that_are_shipped(tmp_path):
    def content(path):
        return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()

    subprocess.run([sys.executable, EXAMPLES / "simulate.py"], cwd=tmp_path, check=True)
    made = list(tmp_path.iterdir())
    assert len(made) == 6
    assert [path.name for path in made if content(path) != content(EXAMPLES / path.name)] == []
