"""Boosted trees: the leaves add up to the logit of fraud."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fraudsql.reference.algorithms.trees import sum_of_leaves


def value(parameters: pd.DataFrame, features: pd.DataFrame) -> NDArray[np.float64]:
    return sum_of_leaves(parameters, features)
