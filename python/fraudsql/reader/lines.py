"""Reading a text file in Python: for its first lines, and to explain what DuckDB refuses."""

import codecs
import csv
import gzip
import zlib
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from fraudsql.errors import InputError
from fraudsql.reader.messages import reason
from fraudsql.reader.options import setting

MAX_LINE_LENGTH = 1_000_000


@dataclass(frozen=True)
class TextFile:
    #: The user's file, for messages. `path` differs from it when it is a converted copy.
    name: Path
    path: Path
    gzipped: bool = False
    encoding: str = "utf-8"

    @property
    def is_utf8(self) -> bool:
        return codecs.lookup(self.encoding).name in ("utf-8", "utf-8-sig")

    def lines(self) -> Generator[str, None, None]:
        opener = gzip.open if self.gzipped else open
        encoding = "utf-8-sig" if self.is_utf8 else self.encoding
        try:
            with opener(self.path, "rt", encoding=encoding, newline="") as file:
                for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_LENGTH + 1), "")):
                    self._check(number + 1, line)
                    yield line
        except UnicodeError:
            raise self._not_text() from None
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise InputError(
                f"{self.name} is a damaged or cut-off gzip file ({reason(error)}). Fetch it again."
            ) from None

    def _check(self, number: int, line: str) -> None:
        if "\0" in line:
            raise self._not_text(f" (line {number} has a zero byte)")
        if len(line) > MAX_LINE_LENGTH:
            raise InputError(
                f"{self.name}, line {number} is longer than the limit of {MAX_LINE_LENGTH:,} "
                "characters. Check that the file is a table with one row on each line."
            )

    def _not_text(self, detail: str = "") -> InputError:
        return InputError(
            f"{self.name} is not {self.encoding} text{detail}, Parquet or an Excel workbook. "
            f"If it is text, name its encoding, such as cp1252 or utf-16, with "
            f"{setting('encoding')}."
        )


@dataclass(frozen=True)
class Record:
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in map(str.strip, self.cells) if cell]


class BadQuotes(Exception):
    def __init__(self, line: int) -> None:
        self.line = line


def records(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[Record]:
    """The rows that hold something, each with the line on which it starts."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_LENGTH))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield Record(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise BadQuotes(line) from None
