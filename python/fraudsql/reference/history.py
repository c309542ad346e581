"""The features of a card's and a merchant's past that every table gets."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from fraudsql.reference.timeline import DAY, Timeline, sum_between

SPANS = (1, 7, 30)
MONTH = SPANS[-1]


def history_features(transactions: pd.DataFrame, label_delay_days: float) -> pd.DataFrame:
    """Every history feature, from time_seconds, amount, card, merchant, currency and is_fraud."""
    facts = ["time_seconds", "amount", "currency", "card", "merchant", "is_fraud", "label_seconds"]
    rows = timed_rows(transactions.filter(facts))
    seconds = rows["time_seconds"]
    times = pd.DataFrame(
        {"is_night": seconds % 86400 < 6 * 3600, "is_weekend": (seconds // 86400 + 3) % 7 >= 5}
    )
    visits = Timeline(rows, ["card", "merchant"])
    is_new = pd.Series(visits.start(MONTH) == visits.start(0), visits.rows.index)
    events = _with_reports(rows, rows["label_seconds"] - label_delay_days * 86400)
    of_merchant = _of_merchant(events, label_delay_days).reindex(range(len(rows)))
    parts = [times, _of_card(rows), _of_amounts(rows), of_merchant.set_axis(rows.index)]
    parts.append(is_new.to_frame("is_new_merchant"))
    return pd.concat([part.astype(float).reindex(transactions.index) for part in parts], axis=1)


def timed_rows(transactions: pd.DataFrame) -> pd.DataFrame:
    """The rows that have a time, with it in microseconds and their amount's size in thousandths."""
    rows = transactions.dropna(subset="time_seconds")
    return rows.assign(
        moment=np.floor(rows["time_seconds"] * 1e6 + 0.5).astype("int64"),
        currency=rows["currency"].astype("str").fillna("") if "currency" in rows else "",
        size=np.floor(rows["amount"].abs().clip(upper=1e10) * 1000 + 0.5),
        label_seconds=rows.get("label_seconds", np.nan),
    )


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
    card = Timeline(rows, ["card"])
    end = card.start(0)
    values: dict[str, ArrayLike] = {f"card_count_{n}d": 1 + end - card.start(n) for n in SPANS}
    is_used = end > card.start(MONTH)
    values["days_since_card_use"] = np.where(is_used, card.days_since(end - 1), MONTH)
    return pd.DataFrame(values, card.rows.index)


def _of_amounts(rows: pd.DataFrame) -> pd.DataFrame:
    card = Timeline(rows, ["card", "currency"])
    size, end = card.rows["size"], card.start(0)
    whole = size.fillna(0).astype("int64")
    values: dict[str, ArrayLike] = {}
    for days in SPANS:
        start = card.start(days)
        total, count = sum_between(whole, start, end), sum_between(size.notna(), start, end)
        values[f"card_mean_amount_{days}d"] = (size + total) / (1 + count) / 1000

    def mean(terms: pd.Series, start: NDArray[np.intp], end: NDArray[np.intp]) -> pd.Series:
        count = pd.Series(sum_between(size.notna(), start, end), size.index)
        return sum_between(terms, start, end).astype(float) / count.where(count > 0)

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
    merchant = Timeline(rows, ["merchant"])
    is_fraud = merchant.rows["is_fraud"].to_numpy()
    end = merchant.start(delay)
    values: dict[str, ArrayLike] = {}
    for days in SPANS:
        start = merchant.start(delay + days)
        frauds, uses = (
            sum_between(is_fraud, start, end),
            sum_between(merchant.rows["is_use"], start, end),
        )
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
    streak = sum_between(
        is_fraud, np.where(is_broken, merchant.start(-1 / DAY)[authentic], start), end
    )
    length = np.where(is_broken, merchant.days_since(authentic), delay + MONTH)
    values["merchant_fraud_streak"] = streak
    values["merchant_fraud_streak_days"] = np.where(streak > 0, length, 0)
    values["is_last_merchant_label_fraud"] = streak > 0
    return pd.DataFrame(values, merchant.rows.index)
