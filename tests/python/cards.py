"""A small seeded table with cards, merchants and dates, and every awkward kind of row."""

import numpy as np
import pandas as pd

START = pd.Timestamp("2026-01-01")


def payments(rows=2400, days=80, cards=40, seed=0):
    """Out of order, on whole hours so that times are often equal, and with gaps."""
    random = np.random.default_rng(seed)
    merchant, hours = random.integers(0, 25, rows), random.integers(0, days * 24, rows)
    is_breached = (hours // (24 * 20) + merchant) % 12 == 0
    is_stolen = random.random(rows) < 0.03
    frame = pd.DataFrame(
        {
            "id": np.arange(rows) + 1000,
            "time": START + pd.to_timedelta(hours, "h"),
            # Neighbouring numbers of this length are the same double.
            "card": pd.array(4_000_000_000_000_001_000 + random.integers(0, cards, rows), "Int64"),
            "merchant": [f"shop {number}" for number in merchant],
            "amount": (random.lognormal(3, 0.6, rows) * np.where(is_stolen, 5, 1)).round(2),
            "is_fraud": (is_stolen | is_breached & (random.random(rows) < 0.8)).astype(int),
        }
    )
    frame.loc[::97, "amount"] *= -1
    for column in ["card", "merchant", "amount"]:
        frame[column] = frame[column].mask(random.random(rows) < 0.01)
    return frame


def between(frame, first_day, last_day):
    """The rows of these days, which count from 0."""
    return frame[(frame["time"] - START).dt.days.between(first_day, last_day)]
