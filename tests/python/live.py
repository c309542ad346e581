"""Steady traffic of 100 payments a day, and what pandas makes of a log."""

import numpy as np
import pandas as pd

from cards import START, between

_random, _size = np.random.default_rng(0), 105 * 100
_is_fraud = (_random.random(_size) < 0.05).astype(int)
ROWS = pd.DataFrame(
    {
        "id": np.arange(_size) + 1000,
        "time": START + pd.to_timedelta(np.arange(_size) * 864, "s"),
        "card": [f"c{number}" for number in _random.integers(0, 3000, _size)],
        "amount": (_random.lognormal(3, 0.3, _size) + 8 * _is_fraud).round(2),
        "risk": _random.normal(4 * _is_fraud),
        "channel": _random.choice(["web", "chip", "swipe"], _size),
        "is_fraud": _is_fraud,
    }
)
SETTINGS = {"gaussian_features": ["risk", "log_amount", "channel"]}


def days_of(first, last):
    return between(ROWS, first, last)


OLD, LIVE = days_of(0, 69), days_of(70, 90)


def unlabelled(rows):
    return rows.drop(columns="is_fraud")


def by_pandas(logged):
    """live_metrics, from rows with a time, an amount, a version, a decision and a verdict."""
    day = logged["time"].dt.normalize()
    weeks_ago = (day.max() - day).dt.days // 7
    is_alert, is_fraud = logged["decision"] != "allow", logged["verdict"] == 1
    counts = pd.DataFrame(
        {
            "period_start": day.max() - pd.to_timedelta(weeks_ago * 7 + 6, "D"),
            "version": logged["version"],
            "transactions": 1,
            "alerts": is_alert,
            "blocks": logged["decision"] == "block",
            "reviewed_alerts": is_alert & logged["verdict"].notna(),
            "frauds": is_fraud,
            "tp": is_fraud & is_alert,
            "caught_amount": logged["amount"].abs() * (is_fraud & is_alert),
            "missed_amount": logged["amount"].abs() * (is_fraud & ~is_alert),
        }
    )
    totals = counts.groupby(["period_start", "version"], as_index=False).sum()
    return totals.eval("precision = tp / alerts").eval("recall = tp / frauds")
