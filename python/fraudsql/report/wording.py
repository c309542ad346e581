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


def percent(share: float | None) -> str:
    if share is None:
        return NO_VALUE
    # Rounding must not turn nearly all into all.
    return "99.9%" if 0.999 <= share < 1 else f"{share:.1%}" if 0.99 < share < 1 else _whole(share)


def interval(low: float | None, high: float | None, style: Callable[[float], str]) -> str:
    return NO_VALUE if low is None or high is None else f"{style(low)} to {style(high)}"


def _whole(share: float) -> str:
    return number(100 * share) + "%"
