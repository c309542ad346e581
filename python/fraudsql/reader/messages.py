"""Quoting a file's content in a message without leaking a card number."""

from fraudsql.cards import masked

LONGEST_SHOWN = 60


def shown(value: str) -> str:
    text = masked(value)
    return repr(text if len(text) <= LONGEST_SHOWN else text[:LONGEST_SHOWN] + "...")


def listed(values: list[str], most: int = 10) -> str:
    rest = f" and {len(values) - most} more" if len(values) > most else ""
    return ", ".join(map(shown, values[:most])) + rest


def reason(error: BaseException) -> str:
    """The first line of a library's message. Later lines may quote whole rows."""
    return masked(str(error).partition("\n")[0][:200]).rstrip(".")
