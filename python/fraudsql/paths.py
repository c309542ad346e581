"""Where the dbt project and the database are."""

import os
from pathlib import Path

type StrPath = str | os.PathLike[str]

_PACKAGE = Path(__file__).resolve().parent
# A wheel holds the dbt project. In a checkout, it is the checkout.
DIRECTORY = _PACKAGE / "dbt_project" if (_PACKAGE / "dbt_project").is_dir() else _PACKAGE.parents[1]


def database_path(db: StrPath | None) -> Path:
    return Path(os.environ.get("FRAUDSQL_DB", "fraudsql.duckdb") if db is None else db).expanduser()
