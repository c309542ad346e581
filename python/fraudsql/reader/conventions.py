"""Choosing a file's decimal mark or date order, and refusing to guess."""

from dataclasses import dataclass, field

from fraudsql.reader.names import Column
from fraudsql.reader.options import setting
from fraudsql.reader.staged import Staged

#: What to say of a value that no reading fits, that the setting doesn't, and that several do.
PROBLEMS = {
    "decimal": (
        "is not a number. Correct it, or leave it empty if it is missing",
        "has no decimal {}",
        "its separator may mark decimals or thousands. Name the decimal mark",
    ),
    "date_order": (
        "is not a date or time. Write it like 2024-12-31 23:59:00",
        "is not a date in the order {}",
        "nothing in the file shows the order of day, month and year. Name it",
    ),
}


@dataclass
class Convention:
    name: str
    chosen: str | None
    usual: str | None
    #: The values that the file has proved, or has been read by.
    shown: set[str]
    #: For each column and value, SQL that is NULL where the column cannot be read so.
    readings: dict[Column, dict[str, str]] = field(default_factory=dict)
    #: The value that a column suggests without proving it.
    likely: dict[Column, set[str]] = field(default_factory=dict)

    @property
    def settled(self) -> str | None:
        return self.chosen or (min(self.shown) if len(self.shown) == 1 else None)

    def settle(self, staged: Staged) -> dict[Column, str]:
        """The SQL of each column that can be read. What one proves settles the others."""
        unfit, contradicted, ambiguous = PROBLEMS[self.name]
        fitting = {}
        for column, sql in self.readings.items():
            misfits = {value: staged.find(column, f"{sql[value]} is null") for value in sql}
            if fits := {value for value in sql if not misfits[value]}:
                fitting[column] = fits
            elif column.kind != "any":
                closest = self.chosen or max(misfits, key=lambda value: misfits[value][0])
                staged.forbid(column, f"{sql[closest]} is null", unfit)
        self.shown |= {min(fits) for fits in fitting.values() if len(fits) == 1}
        proved, result = set(self.shown), {}
        for column, fits in fitting.items():
            sql = self.readings[column]
            hints = proved | self.likely.get(column, set())
            if self.usual in fits and not proved:
                hints = {self.usual}
            if self.chosen:
                advice = f"Change or leave out {setting(self.name)}"
                problem = f"{contradicted.format(self.chosen)}. {advice}"
                staged.forbid(column, f"{sql[self.chosen]} is null", problem)
                hints = {self.chosen}
            first, *others = left = [value for value in sql if value in (fits & hints or fits)]
            problem = f"is ambiguous: {ambiguous}, {' or '.join(left)}, with {setting(self.name)}"
            for other in {sql[value] for value in others} - {sql[first]}:
                staged.forbid(column, f"{sql[first]} <> {other}", problem)
            result[column] = sql[first]
            if not others and not proved and len({*sql.values()}) > 1:
                self.shown.add(first)
        return result
