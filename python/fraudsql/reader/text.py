"""Copying a text file to UTF-8 with one kind of line end, which DuckDB reads strictly."""

import codecs
import gzip
import re
import zlib
from pathlib import Path

from fraudsql.errors import InputError
from fraudsql.reader.options import setting

BLANK_LINE = re.compile(r"\n[ \t\xa0,;|]+(?=\n|\Z)")


def copy_text(path: Path, copy: Path, encoding: str, *, gzipped: bool) -> None:
    codec = "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding
    try:
        with (
            (gzip.open if gzipped else open)(path, "rt", encoding=codec) as file,
            copy.open("w", encoding="utf-8", newline="") as out,
        ):
            while lines := file.read(2**18) + file.readline():
                if "\0" in lines:
                    raise UnicodeError
                out.write(BLANK_LINE.sub("\n", "\n" + lines)[1:])
    except UnicodeError:
        raise InputError(
            f"{path} is not {encoding} text, Parquet or an Excel workbook. If it is text, "
            f"name its encoding, such as cp1252 or utf-16, with {setting('encoding')}."
        ) from None
    except EOFError, zlib.error, gzip.BadGzipFile:
        raise InputError(f"{path} is a damaged or cut-off gzip file. Fetch it again.") from None
    except OSError as error:
        raise InputError(f"{path} was not copied to {copy.parent}: {error.strerror}.") from None
