"""Where the dbt project, its cache and the database are."""

import os
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from platformdirs import user_cache_path

type StrPath = str | os.PathLike[str]

DEFAULT_DATABASE = "fraudsql.duckdb"
_PACKAGE = Path(__file__).resolve().parent
# A wheel holds the dbt project. In a checkout, it is the checkout.
DIRECTORY = _PACKAGE / "dbt_project" if (_PACKAGE / "dbt_project").is_dir() else _PACKAGE.parents[1]


def database_path(db: StrPath | None) -> Path:
    return Path(os.environ.get("FRAUDSQL_DB", DEFAULT_DATABASE) if db is None else db).expanduser()


def cache_folder(project: Path) -> Path | None:
    """Where a project's parse is kept, which holds nothing of the user's. None if read-only."""
    folder = user_cache_path("fraudsql") / f"{crc32(bytes(project)):08x}"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else None
