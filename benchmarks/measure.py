"""Times whole processes, and prints the results as Markdown."""

import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WORK = Path(os.environ.get("FRAUDSQL_BENCHMARK_WORK", ROOT / "benchmarks" / "work"))
BIN = Path(sys.executable).parent


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


def run(*command: object, repeats: int = 1, env: Mapping[str, object] | None = None) -> Run:
    """The median time and the peak memory of a command from the virtual environment."""
    runs = [
        _once([str(BIN / str(command[0])), *map(str, command[1:])], env or {})
        for _ in range(repeats)
    ]
    seconds = statistics.median(one.seconds for one in runs)
    return Run(seconds, max(one.megabytes for one in runs), runs[-1].output)


def peer(script: str, *arguments: object, repeats: int = 1) -> Run:
    """Runs a script from benchmarks/peers."""
    return run("python", ROOT / "benchmarks" / "peers" / script, *arguments, repeats=repeats)


def new_database(name: str = "benchmark") -> Path:
    WORK.mkdir(parents=True, exist_ok=True)
    for old in WORK.glob(f"{name}.duckdb*"):
        if old.is_file():
            old.unlink()
    return WORK / f"{name}.duckdb"


def report(title: str, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n")
    for row in [headers, ["---"] * len(headers), *rows]:
        cells = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row)
        print("| " + " | ".join(cells) + " |", flush=True)


def _once(command: list[str], env: Mapping[str, object]) -> Run:
    # A pinned BLAS kernel would slow the peers.
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("OPENBLAS_")}
    environment = inherited | {name: str(value) for name, value in env.items()}
    WORK.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("r") as result:
        launcher = [sys.executable, ROOT / "benchmarks" / "launch.py", result.name]
        done = subprocess.run(
            [*launcher, *command], capture_output=True, text=True, env=environment, cwd=WORK
        )
        if done.returncode:
            printed = done.stdout[-3000:] + done.stderr[-3000:]
            raise SystemExit(f"{' '.join(command)} failed:\n{printed}")
        seconds, kilobytes = map(float, result.read().split())
    return Run(seconds, kilobytes / 1024, done.stdout)
