"""Small seeded tables of transactions."""

import numpy as np
import pandas as pd


def transactions(rows=2000, frauds=120, features=4, shift=1.5, seed=0):
    """Normal features x1, x2, ..., of which the first two are shifted for frauds."""
    random = np.random.default_rng(seed)
    is_fraud = random.permutation(np.arange(rows) < frauds).astype(int)
    values = random.normal(size=(rows, features))
    values[:, :2] += np.outer(is_fraud, [shift, -shift])[:, :features]
    frame = pd.DataFrame(values, columns=[f"x{n}" for n in range(1, features + 1)])
    return frame.assign(
        Time=random.integers(0, 172_800, rows),
        Amount=random.lognormal(3, 1, rows).round(2),
        Class=is_fraud,
    )


def with_categories(frame, seed=0):
    """Adds a category of 3 levels, one of 40, a boolean and gaps, all related to fraud."""
    random = np.random.default_rng(seed)
    rows, is_fraud = len(frame), frame["Class"].to_numpy() == 1
    shops = np.where(is_fraud & (random.random(rows) < 0.6), 5, 40)
    return frame.assign(
        channel=random.choice(["web", "shop", "phone"], rows),
        shop=[f"shop {n}" for n in random.integers(0, shops)],
        is_abroad=random.random(rows) < np.where(is_fraud, 0.5, 0.1),
        x2=frame["x2"].mask(random.random(rows) < 0.1),
    )
