"""Times whole processes, and prints the results as Markdown."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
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
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=errors, env=environment, cwd=WORK)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        output.seek(0)
        errors.seek(0)
        if status:
            raise SystemExit(
                f"{' '.join(command)} failed:\n{output.read()[-3000:]}{errors.read()[-3000:]}"
            )
        return Run(seconds, usage.ru_maxrss / 1024, output.read())
