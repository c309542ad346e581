"""Runs a saved model's SQL on a file: its scores, its reasons and its entries in the log."""

from collections.abc import Iterator
from contextlib import contextmanager

from duckdb import DuckDBPyConnection

from fraudsql import reader
from fraudsql.cards import masked
from fraudsql.errors import InputError
from fraudsql.printing import tell
from fraudsql.saved import SavedModel
from fraudsql.sql import identifier

REASONS = 3


class Batch:
    """A file's rows in memory, beside the attached database `saved`."""

    def __init__(
        self,
        connection: DuckDBPyConnection,
        model: SavedModel,
        source: str,
        read_options: reader.ReadOptions,
        id_flag: str | None,
    ) -> None:
        self.connection, self.model = connection, model
        id_column = None if id_flag == "none" else id_flag or model.id_column
        wanted: dict[str, reader.Kind] = {id_column: "any"} if id_column else {}
        wanted |= model.logging["columns"] | model.input_columns
        optional = wanted.keys() - model.input_columns.keys() - {id_flag}
        connection.execute("use memory")
        reader.load(connection, source, "new_rows", read_options, wanted, optional)
        absent = wanted.keys() - connection.table("new_rows").columns
        connection.execute("use saved")
        if id_column in absent:
            tell(f"The file has no column {id_column}, so transaction_id is the row number.")
            id_column = None

        added = [f"{identifier(id_column) if id_column else 'null'} as fraudsql_id"]
        added += [f"null as {identifier(name)}" for name in absent]
        given = f"(select *, {', '.join(added)} from memory.main.new_rows)"
        self._steps = model.reading_from(given).rpartition("\n")[0]
        self._rows = f"({self._steps}\n{model.logging['rows']})"
        self._id = "given_id" if id_column else "row_number"

    @contextmanager
    def logged(self) -> Iterator[None]:
        """Logs the decisions, but only if the block succeeds."""
        self.connection.execute(f"create table memory.main.decided as from {self._rows}")
        self._rows = "memory.main.decided"
        problem, insert = (
            text.format(rows=self._rows, version=self.model.version)
            for text in (self.model.logging["problem"], self.model.logging["insert"])
        )
        for (message,) in self.connection.execute(problem).fetchall():
            raise InputError(f"{masked(message)} --no-log scores without storing.")
        self.connection.begin()
        self.connection.execute(insert)
        yield
        self.connection.commit()

    def explain(self) -> None:
        """Adds to each alert the features that raised its score most."""
        columns = [
            f"any_value({value}) filter (rank = {rank}) as reason_{rank}{suffix}"
            for rank in range(1, REASONS + 1)
            for suffix, value in [
                ("", "feature"),
                ("_value", "value"),
                ("_usual", "usual_value"),
                ("_share", "share"),
            ]
        ]
        self.connection.execute(
            f"create table memory.main.explained as select row_key, {', '.join(columns)}"
            f" from ({self._steps}\n{self.model.reasons_sql}) where share > 0 group by row_key"
        )

    def output(self, *, with_reasons: bool) -> str:
        """The SELECT of the output file, in the order of the input."""
        scores = f"{self._id} as transaction_id, score, decision <> 'allow' as is_flagged, decision"
        if not with_reasons:
            return f"select {scores} from {self._rows} order by row_number"
        return (
            f"select {scores}, explained.* exclude (row_key) from {self._rows}"
            " left join memory.main.explained on row_number = row_key order by row_number"
        )
