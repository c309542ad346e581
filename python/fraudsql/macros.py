"""Runs the project's macros without dbt, so that their logic is not written again in Python."""

import re
import uuid
from collections.abc import Callable, Mapping
from typing import Any, NoReturn

from duckdb import DuckDBPyConnection

from fraudsql import files, templates
from fraudsql.errors import InputError
from fraudsql.paths import DIRECTORY
from fraudsql.printing import tell

EPHEMERAL = ("stg_transactions", "split_rows", "row_features", "settled_rows")


class Macros:
    """Each macro is an attribute. The methods take the place of macros/host/, which needs dbt."""

    def __init__(
        self,
        connection: DuckDBPyConnection,
        settings: Mapping[str, Any] | None = None,
        say: Callable[[str], None] = tell,
    ) -> None:
        self.connection, self.say = connection, say
        self._settings = dict(settings or {})
        self._context = {"fraudsql": self, "invocation_id": str(uuid.uuid7())}

    def __getattr__(self, name: str) -> templates.Macro:
        found = templates.macros_beside(name, self._context)
        if not found:
            raise AttributeError(name)
        vars(self).update(found)
        return found[name]

    def engine(self) -> str:
        return "duckdb"

    def run(self, statement: str) -> None:
        self.connection.execute(statement)

    def fetch(self, query: str) -> list[dict[str, Any]]:
        cursor = self.connection.execute(query)
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    def fail(self, message: str) -> NoReturn:
        raise InputError(message)

    def can_query(self) -> bool:
        return True

    has_rows = can_query

    def given_settings(self) -> dict[str, Any]:
        return self._settings

    def local_ref(self, name: str) -> str:
        return f"main.{name}"

    live = local_ref

    def stored(self, name: str) -> str:
        return f"main_store.{name}"

    def model_names(self) -> list[str]:
        return sorted(templates.model_files().keys() - EPHEMERAL)

    def model_select(self, name: str) -> str:
        return templates.render_model(name, self._context)

    def running_model(self) -> None:
        return None

    def note_view(self, name: str) -> None:
        """Only dbt keeps a list of relations."""

    def named_relation(self, path: str, view: str) -> str:
        is_table = re.fullmatch(r"\w+(\.\w+)?", path)  # The path of a file is absolute.
        return path if is_table else files.load(self.connection, path, view, self._settings)

    def given_source(self, path: str) -> str:
        return self.named_relation(path, "transactions")

    def package_folder(self) -> str:
        return str(DIRECTORY)
