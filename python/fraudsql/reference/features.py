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
    staged: pd.DataFrame,
    features: pd.DataFrame,
    parts: pd.Series,
    *,
    out_of_fold: bool,
    is_by_time: bool,
) -> pd.DataFrame:
    """One column for each feature. `parts` is missing where a row is not fitted on."""
    values = {}
    for feature in features.itertuples():
        column = staged[feature.staged_name]
        if feature.kind == "rate":
            learn = _rarity if feature.encoding != feature.staged_name else _rate
            levels, is_fraud = _levels(column), staged["is_fraud"].astype(float)
            teaches = parts.notna() & levels.isin(_commonest(levels[parts.notna()]))
            encoded = levels.map(learn(levels[teaches], is_fraud[teaches]))
            for part in parts.dropna().unique() if out_of_fold and is_fraud.notna().any() else []:
                others = teaches & (parts != part) & ~(is_by_time & (parts == 1))
                encoded[parts == part] = levels[parts == part].map(
                    learn(levels[others], is_fraud[others])
                )
            values[feature.feature] = encoded.astype(float).fillna(0.0)
        elif pd.notna(feature.encoding):
            levels = _levels(staged[feature.encoded_by])
            by_level = column[parts.notna()].groupby(levels)
            usual = by_level.mean().round(6)
            if feature.encoded_by != "currency":
                usual = usual[by_level.count() >= 10]
            values[feature.feature] = column - levels.map(usual)
        elif pd.notna(feature.level):
            values[feature.feature] = (_levels(column) == feature.level).astype(float)
        else:
            values[feature.feature] = column.astype(float).clip(feature.low, feature.high)
    return pd.DataFrame(values)


def _levels(column: pd.Series) -> pd.Series:
    return column.astype("str").str.lower().fillna("")


def _commonest(levels: pd.Series) -> pd.Index:
    counts = levels.value_counts()
    digests = [md5(level.encode(), usedforsecurity=False).hexdigest() for level in counts.index]
    return counts.index[np.lexsort((digests, -counts.to_numpy()))[:MOST_LEVELS]]


def _rate(levels: pd.Series, is_fraud: pd.Series) -> pd.Series:
    by_level = is_fraud.groupby(levels)
    if is_fraud.isna().all():
        return np.log1p(by_level.size())
    return np.log((by_level.sum() + 2) / (by_level.size() * is_fraud.mean() + 2))


def _rarity(levels: pd.Series, _: pd.Series) -> pd.Series:
    return np.log1p(1e4 * levels.value_counts(normalize=True))
