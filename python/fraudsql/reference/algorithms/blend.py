"""A weighted sum of the members' evidence. `features` holds their values, by name."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray


def value(parameters: pd.DataFrame, features: pd.DataFrame) -> NDArray[np.float64]:
    rates = parameters["member_rate"].to_numpy(dtype=float)
    evidence = features[parameters["member"]].to_numpy() - np.nan_to_num(
        np.log(rates / (1 - rates))
    )
    return np.asarray(evidence @ parameters["weight"].to_numpy() + parameters["intercept"].iloc[0])
