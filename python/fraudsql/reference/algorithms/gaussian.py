"""Independent normals: their fit, their log density and the table of thresholds."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

STEPS_PER_DECADE = 25
MOST_DECADES = 110


def fit(authentic: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "feature_column": authentic.columns,
            "mean": np.nanmean(authentic, axis=0),
            "stddev": np.nanstd(authentic, axis=0),
        }
    )


def value(parameters: pd.DataFrame, features: pd.DataFrame) -> NDArray[np.float64]:
    mean, stddev = parameters["mean"].to_numpy(), parameters["stddev"].to_numpy()
    squares = ((features[parameters["feature_column"]].to_numpy() - mean) / stddev) ** 2
    densities = -np.nan_to_num(squares, nan=1.0) / 2 - np.log(stddev * np.sqrt(2 * np.pi))
    return np.asarray(-densities.sum(axis=1))


def f2_by_threshold(
    log_density: NDArray[np.float64], is_fraud: NDArray[np.bool_], features: int, weight: float
) -> pd.DataFrame:
    """The grid of alphas, widened until neither end is as good as the best."""
    frauds, authentic = np.sort(log_density[is_fraud]), np.sort(log_density[~is_fraud])
    for decades in range(MOST_DECADES + 1):
        factors = 10 ** (np.arange(1, decades * STEPS_PER_DECADE + 1) / STEPS_PER_DECADE)
        alpha = np.concatenate([0.001 / factors[::-1], np.arange(1, 51) / 1000, 0.05 * factors])
        log_epsilon = features * np.log(alpha)
        tp, fp = np.searchsorted(frauds, log_epsilon), np.searchsorted(authentic, log_epsilon)
        fn = len(frauds) - tp
        f2 = 5 * tp / (5 * tp + 4 * fn + fp * weight)
        if f2[0] < f2.max() and (f2[-1] < f2.max() or fn[-1] == 0):
            break
    return pd.DataFrame(
        {
            "alpha": alpha,
            "log_epsilon": log_epsilon,
            "tp": tp,
            "fp": fp,
            "fn": fn,
            "tn": len(authentic) - fp,
            "precision": tp / np.maximum(tp + fp * weight, 1e-300),
            "recall": tp / len(frauds),
            "f2": f2,
            "is_best": np.arange(len(alpha)) == f2.argmax(),
        }
    )
