"""Half the squared z-score, on the chosen side of each feature."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray


def value(parameters: pd.DataFrame, features: pd.DataFrame) -> NDArray[np.float64]:
    mean, stddev, side = (parameters[name].to_numpy() for name in ("mean", "stddev", "side"))
    z = (features[parameters["feature_column"]].to_numpy() - mean) / stddev
    return np.asarray(np.nan_to_num(np.maximum(side * z, 0) ** 2 / 2, nan=0.25).sum(axis=1))
