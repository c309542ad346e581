"""A random forest: the leaves add up to the vote, a probability of fraud."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fraudsql.reference.algorithms.trees import sum_of_leaves


def value(parameters: pd.DataFrame, features: pd.DataFrame) -> NDArray[np.float64]:
    vote = sum_of_leaves(parameters, features)
    return np.asarray(np.log(vote / (1 - vote)))
