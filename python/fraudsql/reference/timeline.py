"""Spans of earlier rows, by binary search in each key's sorted rows."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

DAY = 86_400_000_000  # in microseconds


class Timeline:
    """The rows that have these keys, sorted by them and then by time."""

    def __init__(self, rows: pd.DataFrame, keys: list[str]) -> None:
        rows = rows.dropna(subset=keys)
        self.rows = rows.assign(group=rows.groupby(keys).ngroup()).sort_values(
            ["group", "moment"], kind="stable"
        )
        self.moments = self.rows["moment"].to_numpy()
        self.all_moments = np.sort(self.moments)

    def start(self, days: float) -> NDArray[np.intp]:
        """For each row, the place of its group's first row that is at most so many days older."""
        return np.searchsorted(self._keys(0), self._keys(round(days * DAY)))

    def days_since(self, places: NDArray[np.intp]) -> NDArray[np.float64]:
        return np.asarray((self.moments - self.moments[places]) / DAY)

    def total(self, column: str, days: float, before: float = 0) -> pd.Series:
        values = self.rows[column].astype(float).fillna(0).astype("int64")
        return self._series(sum_between(values, self.start(before + days), self.start(before)))

    def extreme(self, pick: np.ufunc, column: str, days: float, before: float = 0) -> pd.Series:
        start, end = self.start(before + days), self.start(before)
        values = np.append(self.rows[column].to_numpy(dtype=float), np.nan)
        # Every second slice is a row's span.
        found = pick.reduceat(values, np.column_stack([start, end]).ravel())[::2]
        return self._series(found).where(end > start)

    def since_last(self, days: float) -> pd.Series:
        end = self.start(0)
        return self._series(self.days_since(end - 1)).where(end > self.start(days))

    def since_first(self, days: float) -> pd.Series:
        start = self.start(days)
        return self._series(self.days_since(start)).where(self.start(0) > start)

    def last(self, column: str, days: float) -> pd.Series:
        """Of rows with equal times, the last in the order that they were given in."""
        end = self.start(0)
        return self._series(self.rows[column].to_numpy()[end - 1]).where(end > self.start(days))

    def _series(self, values: ArrayLike) -> pd.Series:
        return pd.Series(np.asarray(values), self.rows.index, dtype=float)

    def _keys(self, earlier_by: int) -> NDArray[np.int64]:
        ranks = np.searchsorted(self.all_moments, self.moments - earlier_by)
        return np.asarray(self.rows["group"].to_numpy() * (len(self.rows) + 1) + ranks)


def sum_between(values: ArrayLike, start: NDArray[np.intp], end: NDArray[np.intp]) -> NDArray[Any]:
    running = np.append(0, np.cumsum(np.asarray(values)))
    return np.asarray(running[end] - running[start])
