"""A table with every kind of column that a rule, the log and the queue must handle."""

import numpy as np
import pandas as pd

import fraudsql
from cards import START, between

FEATURES = ["log_amount", "channel", "card_count_7d", "merchant_fraud_rate_7d"]
SETTINGS = {"gaussian_features": FEATURES, "ignore": ["holder"], "label_delay_days": 1}
SELECT = "+review_queue +history +active_rules"


def payments(rows=2000, days=40):
    random = np.random.default_rng(0)
    is_fraud = random.random(rows) < 0.05
    return pd.DataFrame(
        {
            "id": np.arange(rows) + 1000,
            "time": START + pd.to_timedelta(np.sort(random.integers(0, days * 86400, rows)), "s"),
            "card": 4_111_111_100_000_000 + 7919 * random.integers(0, 400, rows),
            "merchant": random.choice([f"Shop {number}" for number in range(20)], rows),
            "amount": (random.lognormal(3.5, 0.6, rows) * np.where(is_fraud, 4, 1)).round(2),
            "channel": random.choice(["store", "online"], rows),
            "mcc": random.choice([742, 5411, 7995], rows),
            "risk": random.normal(size=rows).round(3),
            "opened": START - pd.to_timedelta(random.integers(1, 900, rows), "D"),
            "order text": [f"Order {number} of O'Neil" for number in random.permutation(rows)],
            "holder": random.choice(["Ann", "Bo"], rows),
            "is_fraud": is_fraud.astype(int),
        }
    )


ROWS = payments()
OLD = between(ROWS, 0, 36)
FIRST, SECOND, THIRD = (between(ROWS, day, day).drop(columns="is_fraud") for day in (37, 38, 39))


def scored(team, rows, **keywords):
    """The rows with their scores and decisions."""
    return rows.join(fraudsql.score(rows, db=team.database, **keywords))


def add(team, name, then, when=None, **keywords):
    rules = fraudsql.rule("add", name, db=team.database, when=when, then=then, **keywords)
    return rules.attrs["trial"]
