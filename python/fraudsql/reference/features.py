"""Features from the staged inputs."""

from hashlib import md5

import numpy as np
import pandas as pd

MOST_LEVELS = 10_000


def derived_columns(transactions: pd.DataFrame) -> pd.DataFrame:
    seconds, amount = transactions["time_seconds"], transactions["amount"]
    return pd.DataFrame(
        {
            "Day": seconds // 86400,
            "Hour": seconds // 3600 % 24,
            "Minute": seconds // 60 % 60,
            "Second": seconds // 1 % 60,
            "log_amount": np.log10(amount.abs() + 0.001),
            "is_refund": (amount < 0).astype(float).where(amount.notna()),
        }
    )


def feature_values(
    staged: pd.DataFrame, features: pd.DataFrame, parts: pd.Series, *, out_of_fold: bool
) -> pd.DataFrame:
    """One column for each feature. `parts` is missing where a row is not fitted on."""
    values = {}
    for feature in features.itertuples():
        column = staged[feature.staged_name]
        if feature.kind == "rate":
            levels = _levels(column)
            values[feature.feature] = _encoded(levels, staged["is_fraud"], parts, out_of_fold)
        elif pd.notna(feature.is_by_currency) and feature.is_by_currency:
            currency = _levels(staged["currency"])
            usual = column[parts.notna()].groupby(currency).mean().round(6)
            values[feature.feature] = column - currency.map(usual)
        elif pd.notna(feature.level):
            values[feature.feature] = (_levels(column) == feature.level).astype(float)
        else:
            values[feature.feature] = column.astype(float).clip(feature.low, feature.high)
    return pd.DataFrame(values)


def _levels(column: pd.Series) -> pd.Series:
    return column.astype("str").str.lower().fillna("")


def _encoded(
    levels: pd.Series, is_fraud: pd.Series, parts: pd.Series, out_of_fold: bool
) -> pd.Series:
    has_labels = is_fraud.notna().any()
    common = levels[parts.notna()].value_counts()
    if len(common) > MOST_LEVELS:
        digests = [md5(level.encode(), usedforsecurity=False).hexdigest() for level in common.index]
        common = common.iloc[np.lexsort((digests, -common.to_numpy()))[:MOST_LEVELS]]
    teaches = parts.notna() & levels.isin(common.index)

    def learn(rows: pd.Series) -> pd.Series:
        by_level = is_fraud[rows].astype(float).groupby(levels[rows])
        if not has_labels:
            return np.log1p(by_level.size())
        return np.log((by_level.sum() + 2) / (by_level.size() * is_fraud[rows].mean() + 2))

    encoded = levels.map(learn(teaches))
    for part in parts.dropna().unique() if out_of_fold and has_labels else []:
        encoded[parts == part] = levels[parts == part].map(learn(teaches & (parts != part)))
    return encoded.astype(float).fillna(0.0)
