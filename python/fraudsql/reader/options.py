"""What a caller can say about a file."""

import io
from dataclasses import dataclass
from typing import Literal

from fraudsql.errors import InputError

Kind = Literal["number", "text", "boolean", "timestamp", "any"]
ORDERS = ("dmy", "mdy", "ymd")
MARKS = {"point": ".", "comma": ","}


def setting(name: str) -> str:
    return f"the setting {name} (--{name.replace('_', '-')})"


@dataclass(frozen=True)
class ReadOptions:
    """Settles what a file alone cannot. A `usual_` value yields to a file that shows another."""

    date_order: str | None = None
    decimal: str | None = None
    sheet: str | None = None
    encoding: str = "utf-8"
    usual_date_order: str | None = None
    usual_decimal: str | None = None

    def __post_init__(self) -> None:
        for name, choices in ("date_order", ORDERS), ("decimal", MARKS):
            if (value := getattr(self, name)) not in (None, *choices):
                allowed = " or ".join(choices)
                raise InputError(f"{value!r} is no value for {setting(name)}: use {allowed}.")
        try:
            io.TextIOWrapper(io.BytesIO(), self.encoding)
        except LookupError:
            raise InputError(
                f"{self.encoding!r} is no value for {setting('encoding')}: "
                "use a name such as utf-8, cp1252 or utf-16."
            ) from None
