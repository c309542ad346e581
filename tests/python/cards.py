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


def with_parties(frame, seed=1):
    """Payments with a device, an email, an address, a channel, a code, places and report dates."""
    random, rows = np.random.default_rng(seed), len(frame)
    holder = (frame["card"].fillna(0) % 1000).to_numpy(dtype=int)
    is_fraud = frame["is_fraud"].to_numpy() == 1
    device = np.where(random.random(rows) < 0.8, holder, random.integers(0, 400, rows))
    device = np.where(
        is_fraud & (random.random(rows) < 0.6), 900 + random.integers(0, 4, rows), device
    )
    devices = pd.Series([f"Dev{number}" for number in device])
    reported = frame["time"] + pd.to_timedelta(random.integers(1, 20 * 24, rows), "h")
    return frame.assign(
        DeviceID=devices.mask(random.random(rows) < 0.2, "unknown").mask(random.random(rows) < 0.2),
        email=[
            f"user{number}@mail{number % 3}.example" for number in random.integers(0, 300, rows)
        ],
        ip_address=[f"192.0.{a}.{b}" for a, b in random.integers(0, [30, 20], (rows, 2))],
        channel=random.choice(["chip", "swipe", "Online"], rows),
        mcc=random.choice(np.arange(5000, 5012), rows),
        response_code=random.choice(["00", "05", "51"], rows, p=[0.8, 0.1, 0.1]),
        shop_lat=pd.Series(holder + random.normal(0, 0.5, rows)).mask(random.random(rows) < 0.05),
        # Both sides of the date line.
        shop_lon=(179.5 + random.normal(0, 1, rows) + 180) % 360 - 180,
        home_lat=holder + 0.25,
        home_lon=178.5,
        fraud_reported_at=reported.where(is_fraud & (random.random(rows) < 0.9)),
    )
