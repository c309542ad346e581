"""Each row's split, from its hash and its time, and the fraud rates that follow from it."""

from hashlib import md5
from typing import Any

import numpy as np
import pandas as pd

PRIME = 2**31 - 1
DAY = 86_400
QUANTILE_ROWS = 200_000


def uniform(row_hash: pd.Series, seed: int, purpose: str) -> pd.Series:
    digest = md5(f"{seed} {purpose}".encode(), usedforsecurity=False).hexdigest()
    shifted = (row_hash.astype("int64") + int(digest[:12], 16) % (PRIME - 1) + 1) % PRIME
    square = shifted * shifted % PRIME
    return (square * square % PRIME * shifted % PRIME + 0.5) / PRIME


def splits(rows: pd.DataFrame, kind: str, delay_days: float, seed: int) -> pd.Series:
    """For the anomaly, holdout and time splits. A row that is only scored gets ''."""
    draw = uniform(rows["row_hash"], seed, "split")
    judged = rows["is_fraud"].notna() & rows["is_mature"] & ~rows["is_reviewed"]
    teaches = rows["is_reviewed"]
    if kind == "time":
        time = rows["time_seconds"]
        test_start = _last_fifth(rows[judged & time.notna()], seed)
        is_early = time < test_start - delay_days * DAY
        validation_start = _last_fifth(rows[judged & is_early], seed)
        is_fitted = is_early & ~(rows["label_seconds"] >= test_start)
        sides = [is_fitted & (time < validation_start), is_fitted, time >= test_start]
        teaches = teaches & is_early
    elif kind == "holdout":
        sides = [draw < 0.56, draw < 0.7, draw < 1]
    else:
        is_fraud = rows["is_fraud"] == 1
        sides = [~is_fraud & (draw < 0.8), draw < np.where(is_fraud, 0.5, 0.9), draw < 1]
    names = ["train", "train", "validation", "test"]
    return pd.Series(
        np.select([teaches, *(judged & side for side in sides)], names, ""), rows.index
    )


def _last_fifth(rows: pd.DataFrame, seed: int) -> float:
    is_sampled = uniform(rows["row_hash"], seed, "quantile") * len(rows) <= QUANTILE_ROWS
    return float(rows["time_seconds"][is_sampled].quantile(0.8))


class Rates:
    """`table` is the share of fraud found without a test label; `real` may be the user's word."""

    def __init__(self, rows: pd.DataFrame, kind: str, settings: dict[str, Any]) -> None:
        rows = rows[~rows["is_reviewed"] & rows["split"].notna()]
        label, split = rows["is_fraud"], rows["split"]
        by_class = kind == "anomaly" or (kind == "column" and not label[split == "train"].any())
        guessed = label[split == "validation"].mean() if by_class else np.nan
        given = float(settings["fraud_rate"] or 0)
        self.table = float(label.mask(split == "test", guessed).mean())
        self.real = given or self.table
        self.by_split: dict[str, float] = {} if kind == "time" else {"tuning": self.real}
        if given or by_class:
            self.by_split = dict.fromkeys(["train", "validation", "tuning"], self.real)
            self.by_split["test"] = given or float(label.mean())
