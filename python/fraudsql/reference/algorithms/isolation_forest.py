"""An isolation forest: the leaves add up to 1 less the relative mean path length."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fraudsql.reference.algorithms.trees import sum_of_leaves


def value(parameters: pd.DataFrame, features: pd.DataFrame) -> NDArray[np.float64]:
    return sum_of_leaves(parameters, features)
