"""Numbers as the page prints them."""

from collections.abc import Callable

NO_VALUE = "\N{EN DASH}"


def count(value: float | None) -> str:
    return NO_VALUE if value is None else f"{value:,.0f}"


def score(value: float | None) -> str:
    return NO_VALUE if value is None else f"{value:.3f}"


def number(value: float | None) -> str:
    """Two digits, or all those before the point."""
    if value is None:
        return NO_VALUE
    return count(value) if abs(value) >= 10 else f"{value:.2g}"


def measure(value: float) -> str:
    """Three digits. A number as long as a card's gets an exponent, which hides the rest."""
    return count(value) if 100 <= abs(value) < 1e9 else f"{value:.3g}"


def percent(share: float | None) -> str:
    if share is None:
        return NO_VALUE
    # Rounding must not turn nearly all into all.
    if 0.99 < share < 1:
        return f"{min(share, 0.999):.1%}"
    return number(100 * share) + "%"


def interval(low: float | None, high: float | None, style: Callable[[float], str]) -> str:
    return NO_VALUE if low is None or high is None else f"{style(low)} to {style(high)}"


def money(value: float | None) -> str | None:
    """Cents only where seven digits hold them. None lets a table leave out the whole column."""
    if value is None:
        return None
    return f"{value:,.2f}" if abs(value) < 1e5 else measure(value)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def day(column: str) -> str:
    """SQL for the name of a day, which is a date or, in a table without dates, a number."""
    return f"if(typeof({column}) = 'DATE', '', 'day ') || {column}"
