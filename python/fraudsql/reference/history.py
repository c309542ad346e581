"""History features, by binary search in each card's and each merchant's sorted rows."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

DAY = 86_400_000_000  # in microseconds
SPANS = (1, 7, 30)
MONTH = SPANS[-1]


def history_features(transactions: pd.DataFrame, label_delay_days: float) -> pd.DataFrame:
    """Every history feature, from time_seconds, amount, card, merchant, currency and is_fraud."""
    seconds = transactions["time_seconds"].dropna()
    rows = transactions.loc[seconds.index, ["amount", "card", "merchant", "is_fraud"]].assign(
        moment=np.floor(seconds * 1e6 + 0.5).astype("int64"),
        currency=transactions["currency"].astype("str").fillna("")
        if "currency" in transactions
        else "",
        size=np.floor(transactions["amount"].abs().clip(upper=1e10) * 1000 + 0.5),
    )
    times = pd.DataFrame(
        {"is_night": seconds % 86400 < 6 * 3600, "is_weekend": (seconds // 86400 + 3) % 7 >= 5}
    )
    visits = _Timeline(rows, ["card", "merchant"])
    is_new = pd.Series(visits.start(MONTH) == visits.start(0), visits.rows.index)
    arrivals = transactions.get("label_seconds", pd.Series(dtype=float)).reindex(rows.index)
    events = _with_reports(rows, arrivals - label_delay_days * 86400)
    of_merchant = _of_merchant(events, label_delay_days).reindex(range(len(rows)))
    parts = [times, _of_card(rows), _of_amounts(rows), of_merchant.set_axis(rows.index)]
    parts.append(is_new.to_frame("is_new_merchant"))
    return pd.concat([part.astype(float).reindex(transactions.index) for part in parts], axis=1)


def _with_reports(rows: pd.DataFrame, placed_at: pd.Series) -> pd.DataFrame:
    """The rows, and after them each dated report of a fraud, placed one delay before it came."""
    is_fraud, moment = rows["is_fraud"].astype(float) == 1, np.floor(placed_at * 1e6 + 0.5)
    is_dated = is_fraud & moment.notna()
    uses = rows.assign(
        is_use=True,
        is_fraud=is_fraud & ~is_dated,
        seems_authentic=~is_fraud | (moment > rows["moment"]),
    )
    reports = rows[is_dated].assign(
        moment=moment[is_dated].astype("int64"), is_use=False, is_fraud=True, seems_authentic=False
    )
    return pd.concat([uses, reports], ignore_index=True)


def _of_card(rows: pd.DataFrame) -> pd.DataFrame:
    card = _Timeline(rows, ["card"])
    end = card.start(0)
    values: dict[str, ArrayLike] = {f"card_count_{n}d": 1 + end - card.start(n) for n in SPANS}
    is_used = end > card.start(MONTH)
    values["days_since_card_use"] = np.where(is_used, card.days_since(end - 1), MONTH)
    return pd.DataFrame(values, card.rows.index)


def _of_amounts(rows: pd.DataFrame) -> pd.DataFrame:
    card = _Timeline(rows, ["card", "currency"])
    size, end = card.rows["size"], card.start(0)
    whole = size.fillna(0).astype("int64")
    values: dict[str, ArrayLike] = {}
    for days in SPANS:
        start = card.start(days)
        total, count = _sum(whole, start, end), _sum(size.notna(), start, end)
        values[f"card_mean_amount_{days}d"] = (size + total) / (1 + count) / 1000

    def mean(terms: pd.Series, start: NDArray[np.intp], end: NDArray[np.intp]) -> pd.Series:
        count = pd.Series(_sum(size.notna(), start, end), size.index)
        return _sum(terms, start, end).astype(float) / count.where(count > 0)

    def log_ratio(one: pd.Series, other: pd.Series) -> pd.Series:
        return np.log((1000 + one) / (1000 + other)).fillna(0).where(size.notna())

    week = card.start(7)
    earlier = mean(whole, start, week)
    this_week = np.sqrt(mean(whole.astype(object) ** 2, week, end))
    values["amount_to_card_mean"] = log_ratio(size, mean(whole, start, end))
    values["amount_to_earlier_weeks"] = log_ratio(size, earlier)
    values["card_week_to_earlier_weeks"] = log_ratio(this_week, earlier)
    return pd.DataFrame(values, card.rows.index)


def _of_merchant(rows: pd.DataFrame, delay: float) -> pd.DataFrame:
    merchant = _Timeline(rows, ["merchant"])
    is_fraud = merchant.rows["is_fraud"].to_numpy()
    end = merchant.start(delay)
    values: dict[str, ArrayLike] = {}
    for days in SPANS:
        start = merchant.start(delay + days)
        frauds, uses = _sum(is_fraud, start, end), _sum(merchant.rows["is_use"], start, end)
        values[f"merchant_count_{days}d"] = uses
        values[f"merchant_fraud_rate_{days}d"] = frauds / np.maximum(uses, 1)

    # The extra place keeps a search that finds no fraud within bounds.
    places = np.append(np.flatnonzero(is_fraud), 0)
    first = merchant.days_since(places[np.searchsorted(places[:-1], start)])
    last = merchant.days_since(places[np.searchsorted(places[:-1], end) - 1])
    values["days_since_first_merchant_fraud"] = np.where(frauds > 0, first, delay + MONTH)
    values["days_since_last_merchant_fraud"] = np.where(frauds > 0, last, delay + MONTH)

    # A streak starts after the last authentic row, and after any row of the same moment.
    others = np.append(np.flatnonzero(merchant.rows["seems_authentic"]), -1)
    authentic = others[np.searchsorted(others[:-1], end) - 1]
    is_broken = authentic >= start
    streak = _sum(is_fraud, np.where(is_broken, merchant.start(-1 / DAY)[authentic], start), end)
    length = np.where(is_broken, merchant.days_since(authentic), delay + MONTH)
    values["merchant_fraud_streak"] = streak
    values["merchant_fraud_streak_days"] = np.where(streak > 0, length, 0)
    values["is_last_merchant_label_fraud"] = streak > 0
    return pd.DataFrame(values, merchant.rows.index)


class _Timeline:
    """The rows that have these keys, sorted by them and then by time."""

    def __init__(self, rows: pd.DataFrame, keys: list[str]) -> None:
        rows = rows.dropna(subset=keys)
        self.rows = rows.assign(group=rows.groupby(keys).ngroup()).sort_values(["group", "moment"])
        self.moments = self.rows["moment"].to_numpy()
        self.all_moments = np.sort(self.moments)

    def start(self, days: float) -> NDArray[np.intp]:
        """For each row, the place of its group's first row that is at most so many days older."""
        return np.searchsorted(self._keys(0), self._keys(round(days * DAY)))

    def days_since(self, places: NDArray[np.intp]) -> NDArray[np.float64]:
        return np.asarray((self.moments - self.moments[places]) / DAY)

    def _keys(self, earlier_by: int) -> NDArray[np.int64]:
        ranks = np.searchsorted(self.all_moments, self.moments - earlier_by)
        return np.asarray(self.rows["group"].to_numpy() * (len(self.rows) + 1) + ranks)


def _sum(values: ArrayLike, start: NDArray[np.intp], end: NDArray[np.intp]) -> NDArray[Any]:
    running = np.append(0, np.cumsum(np.asarray(values)))
    return np.asarray(running[end] - running[start])
