"""Showing text with no more of a card number than its last four digits."""

from fraudsql import templates


def masked(text: str, mark: str = "...") -> str:
    return str(templates.pure_macro("masked")(text, mark))
