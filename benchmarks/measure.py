"""Times whole processes, and prints the results as Markdown."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WORK = Path(os.environ.get("FRAUDSQL_BENCHMARK_WORK", ROOT / "benchmarks" / "work"))
BIN = Path(sys.executable).parent


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: str
    sql_seconds: float | None = None

    def __str__(self) -> str:
        in_sql = "" if self.sql_seconds is None else f" ({self.sql_seconds:.1f})"
        return f"{self.seconds:.1f} s{in_sql}, {self.megabytes / 1024:.1f} GB"


def run(*command: object, repeats: int = 1, env: Mapping[str, object] | None = None) -> Run:
    """The median run of a command from the virtual environment."""
    runs = [
        _once([str(BIN / str(command[0])), *map(str, command[1:])], env or {})
        for _ in range(repeats)
    ]
    return sorted(runs, key=lambda one: one.seconds)[repeats // 2]


def peer(script: str, *arguments: object, repeats: int = 1) -> Run:
    """Runs a script from benchmarks/peers."""
    return run("python", ROOT / "benchmarks" / "peers" / script, *arguments, repeats=repeats)


def dbt(database: Path, command: str, *options: str, repeats: int = 1, **settings: object) -> Run:
    """Parses first, so that dbt starts from its saved parse as it does in daily use."""
    variables = {f"fraudsql_{name}": value for name, value in settings.items()}
    shared = [
        *("--quiet", "--project-dir", ROOT, "--profiles-dir", ROOT),
        *("--target-path", WORK / "target", "--log-path", WORK / "logs"),
        *("--vars", json.dumps(variables, default=str)),
    ]
    environment = {"FRAUDSQL_DB": database}
    run("dbt", "parse", *shared, env=environment)
    return run("dbt", command, *options, *shared, env=environment, repeats=repeats)


def model_seconds() -> dict[str, float]:
    """How long each model took in the last run of `dbt`."""
    results = json.loads((WORK / "target" / "run_results.json").read_text())["results"]
    return {
        one["unique_id"].split(".")[-1]: one["execution_time"]
        for one in results
        if one["unique_id"].startswith("model.")
    }


def new_database(name: str = "benchmark") -> Path:
    WORK.mkdir(parents=True, exist_ok=True)
    for old in WORK.glob(f"{name}.duckdb*"):
        if old.is_file():
            old.unlink()
    return WORK / f"{name}.duckdb"


def report(title: str, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n")
    for row in chain([headers, ["---"] * len(headers)], rows):
        cells = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row)
        print("| " + " | ".join(cells) + " |", flush=True)


def _once(command: list[str], env: Mapping[str, object]) -> Run:
    # A pinned BLAS kernel would slow the peers.
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("OPENBLAS_")}
    environment = inherited | {name: str(value) for name, value in env.items()}
    WORK.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("r") as result:
        launcher = [sys.executable, ROOT / "benchmarks" / "launch.py", result.name]
        if Path(command[0]).name in ("dbt", "fraudsql"):
            launcher += [sys.executable, ROOT / "benchmarks" / "sql_clock.py", result.name]
        done = subprocess.run(
            [*launcher, *command], capture_output=True, text=True, env=environment, cwd=WORK
        )
        if done.returncode:
            printed = done.stdout[-3000:] + done.stderr[-3000:]
            raise SystemExit(f"{' '.join(command)} failed:\n{printed}")
        *in_sql, seconds, kilobytes = map(float, result.read().split())
    return Run(seconds, kilobytes / 1024, done.stdout, *in_sql)
