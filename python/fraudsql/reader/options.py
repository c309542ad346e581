"""What a caller can say about a file."""

import io
from dataclasses import dataclass
from typing import Literal, get_args

from fraudsql.errors import InputError

Kind = Literal["number", "text", "boolean", "timestamp", "any"]
DateOrder = Literal["dmy", "mdy", "ymd"]
DecimalMark = Literal["point", "comma"]


def setting(name: str) -> str:
    return f"the setting {name} (--{name.replace('_', '-')})"


@dataclass(frozen=True)
class ReadOptions:
    """Settles what a file alone cannot."""

    date_order: DateOrder | None = None
    decimal: DecimalMark | None = None
    sheet: str | None = None
    encoding: str = "utf-8"

    def __post_init__(self) -> None:
        for name, choices in ("date_order", DateOrder), ("decimal", DecimalMark):
            value = getattr(self, name)
            if value is not None and value not in get_args(choices):
                allowed = " or ".join(get_args(choices))
                raise InputError(f"{value!r} is no value for {setting(name)}: use {allowed}.")
        try:
            io.TextIOWrapper(io.BytesIO(), self.encoding)
        except LookupError:
            raise InputError(
                f"{self.encoding!r} is no value for {setting('encoding')}: "
                "use a name such as utf-8, cp1252 or utf-16."
            ) from None
