"""Finding the files of a source, and telling their format from their content."""

import glob
import os
import re
from pathlib import Path
from typing import Literal
from urllib.parse import unquote

from fraudsql.errors import InputError
from fraudsql.sql import literal

Format = Literal["text", "gzip", "parquet", "workbook"]

SIGNATURES: dict[bytes, Format] = {
    b"\x1f\x8b": "gzip",
    b"PAR1\x15": "parquet",
    b"PK\x03\x04": "workbook",
    b"\xd0\xcf\x11\xe0": "workbook",
}


def matching_files(source: str) -> list[Path]:
    """The file called `source` or, if there is none, the files it matches as a glob, by name."""
    source = os.path.expanduser(source)
    if os.path.isfile(source):
        return [Path(source)]
    if os.path.isdir(source):
        has_parquet = any(Path(source).rglob("*.parquet"))
        pattern = os.path.join(source, "**/*.parquet" if has_parquet else "*.csv")
        raise InputError(f"{source} is a folder. Name a file, or a pattern such as '{pattern}'.")
    if os.path.exists(source):
        raise InputError(f"{source} is a pipe or a device. Save the data to a file first.")
    found = sorted(name for name in glob.glob(source, recursive=True) if os.path.isfile(name))
    if not found:
        raise InputError(f"No file matches {source}. Check the path.")
    return [Path(name) for name in found]


def partitions(path: Path) -> dict[str, str]:
    """The names and values in the folders right above a file, such as day=2026-03-01."""
    found: dict[str, str] = {}
    for folder in path.absolute().parents:
        if not (match := re.fullmatch(r"([\w .%-]+)=(.*)", folder.name)):
            break
        value = "" if match[2] == "__HIVE_DEFAULT_PARTITION__" else unquote(match[2])
        found = {unquote(match[1]): value} | found
    return found


def format_of(path: Path) -> Format:
    try:
        with path.open("rb") as file:
            start = file.read(256)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    if start.startswith(b"version https://git-lfs.github.com/spec/"):
        size = start.rpartition(b"\nsize ")[2].strip()
        real = f" (the real file has {int(size)} bytes)" if size.isdigit() else ""
        raise InputError(
            f"{path}, line 1: this is a Git LFS pointer, not the data{real}. "
            "Fetch the data with `git lfs pull`."
        )
    if start.lstrip().lower().startswith((b"<!doctype", b"<html", b"<?xml", b'{"', b"[{")):
        raise InputError(
            f"{path} is a web page, XML or JSON. Export the table as CSV, Parquet or xlsx."
        )
    return next((kind for mark, kind in SIGNATURES.items() if start.startswith(mark)), "text")


def path_literal(path: Path) -> str:
    """The path for DuckDB's readers, which take any path as a glob."""
    return literal(glob.escape(str(path.absolute())))
