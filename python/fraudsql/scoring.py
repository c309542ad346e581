"""Runs a saved model on a file: its scores, its reasons and its entries in the log."""

from collections.abc import Mapping
from datetime import datetime
from functools import partial
from typing import Any

from fraudsql import reader
from fraudsql.errors import InputError
from fraudsql.macros import Macros
from fraudsql.printing import tell
from fraudsql.sql import literal

REASONS = 3
STORED_AT = {
    "decisions": "decided_at",
    "feedback": "recorded_at",
    "withdrawals": "withdrawn_at",
    "successors": "succeeded_at",
}


class Batch:
    """A file's rows in memory, beside the attached database."""

    def __init__(
        self,
        macros: Macros,
        model: Mapping[str, Any],
        source: str,
        read_options: reader.ReadOptions,
        id_flag: str | None,
        *,
        is_logged: bool,
    ) -> None:
        self.macros, self.model = macros, model
        trained_id = macros.by_role(model["source_columns"]).get("id", {}).get("name")
        id_column = None if id_flag == "none" else id_flag or trained_id
        ids = macros.id_parts(model, id_column) if id_column else []
        wanted: dict[str, reader.Kind] = dict.fromkeys(ids, "any")
        wanted |= macros.input_kinds(macros.batch_columns(model))
        others = macros.input_kinds(macros.other_columns(model))
        ruled = macros.input_kinds(macros.rule_columns(model))
        wanted |= {name: others.get(name, "any") for name in macros.missing_columns(ruled, wanted)}
        others = {
            name: others[name] for name in macros.missing_columns(others, wanted) if is_logged
        }
        needed = {*model["input_columns"], *(ids if id_flag else [])}
        with macros.connection.cursor() as cursor:
            cursor.execute("use memory")
            load = partial(reader.load, cursor, source, "new_rows", read_options)
            optional = {*wanted, *others} - needed
            try:
                self._file = load(wanted | others, optional)
            except InputError:
                if set(others.values()) <= {"text"}:
                    raise
                # A bad value in a column that only the log keeps must not stop the scoring.
                self._file = load(wanted | dict.fromkeys(others, "text"), optional)
        macros.require_rule_columns(self._file.columns, model)
        if macros.missing_columns(ids, self._file.columns):
            tell(f"The file has no column {id_column}, so transaction_id is the row number.")
            id_column = None

        self._given = macros.batch_rows(model, "memory.main.new_rows", id_column)
        self._changes = macros.check_batch(model, self._given)
        self._rows = f"({macros.decided_rows(model, self._given)})"
        self._id = "given_id" if id_column else "row_number"
        self._is_explained = False
        #: What `undo` knows the rows by, once they are logged.
        self.name: str | None = None
        #: When the alerts were logged whose scores the history has moved since.
        self._moments: list[datetime] | None = None

    def recall(self) -> None:
        """Gives each row that this model has logged the decision that it got then."""
        span = self.macros.time_span(self._given, self.model)
        self._rows = self.macros.work_table(
            "decided", self.macros.as_logged(self.model, self._rows, span)
        )
        moved = f"from {self._rows} where logged_at is not null and decision <> 'allow'"
        found = self.macros.fetch(f"select distinct logged_at {moved}")
        self._moments = [row["logged_at"] for row in found]

    def log(self) -> None:
        try:
            self.name = self.macros.log_decisions(
                self.model, self._rows, self._file.columns, self._changes
            )
        except InputError as error:
            raise InputError(f"{error} --no-log scores without storing.") from None

    def explain(self) -> None:
        """Adds to each alert the features that raised its score most, when it was decided."""
        # A version of format 1 has no list of features, and so no words.
        words = "words" if self.macros.saved_text(self.model, "features") else "null::varchar"
        reasons = self.macros.reasons_select(self.model, self._given)
        if self._moments is not None:
            unmoved = f"select row_number from {self._rows} where logged_at is null"
            reasons = f"from ({reasons}) where row_key in ({unmoved})"
        self.macros.work_table("explained", _strongest(reasons, words))
        for moment in self._moments or []:
            then = f"select row_number from {self._rows} where logged_at = '{moment}'"
            rows = f"(from {self._given} where fraudsql_row in ({then}))"
            history = _Earlier(self.macros, moment).history(self.model["history_key"])
            reasons = self.macros.reasons_select(self.model, rows, history)
            self.macros.run(f"insert into work_explained {_strongest(reasons, words)}")
        self._is_explained = True

    def output(self) -> str:
        """The SELECT of the output file, in the order of the input."""
        scores = f"{self._id} as transaction_id, score, decision <> 'allow' as is_flagged, decision"
        scores += ", rule" if self.model["rules"] else ""
        if not self._is_explained:
            return f"select {scores} from {self._rows} order by row_number"
        return (
            f"select {scores}, work_explained.* exclude (row_key) from {self._rows}"
            " left join work_explained on row_number = row_key order by row_number"
        )


def _strongest(reasons: str, words: str) -> str:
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
    columns += [
        f"any_value({words}) filter (rank = {rank}) as reason_{rank}_words"
        for rank in range(1, REASONS + 1)
    ]
    return f"select row_key, {', '.join(columns)} from ({reasons}) where share > 0 group by row_key"


class _Earlier(Macros):
    """Renders the live views over the store as it was at a moment."""

    def __init__(self, macros: Macros, moment: datetime) -> None:
        super().__init__(macros.connection)
        self._moment = moment

    def history(self, key: str) -> str:
        return f"({self.model_select('version_history')}) where history_key = {literal(key)}"

    def live(self, name: str) -> str:
        is_inlined = name in ("decisions", "verdicts")
        return f"({self.model_select(name)})" if is_inlined else super().live(name)

    def stored(self, name: str) -> str:
        table = super().stored(name)
        if name not in STORED_AT:
            return table
        return f"(from {table} where {STORED_AT[name]} <= '{self._moment}')"
