"""The squared Mahalanobis distance of features whose tails are tamed by asinh."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

LARGEST_SCORE = 1e12


def value(parameters: pd.DataFrame, features: pd.DataFrame) -> NDArray[np.float64]:
    model = parameters.sort_values("position")
    values = features[model["feature"]].to_numpy(dtype=float)
    scores = np.nan_to_num((values - model["median"].to_numpy()) / model["scale"].to_numpy())
    tamed = np.arcsinh(scores.clip(-LARGEST_SCORE, LARGEST_SCORE))
    deviations = tamed - model["centre"].to_numpy()
    inverse_covariance = np.stack(list(model["inverse_covariance"]))
    return np.asarray((deviations @ inverse_covariance * deviations).sum(axis=1))
