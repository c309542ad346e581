"""The logit of a logistic regression on standard scores."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

LARGEST_SCORE = 1e12


def value(parameters: pd.DataFrame, features: pd.DataFrame) -> NDArray[np.float64]:
    terms = parameters.sort_values("position")
    return np.asarray(inputs(terms, features, LARGEST_SCORE) @ terms["coefficient"].to_numpy())


def inputs(terms: pd.DataFrame, features: pd.DataFrame, limit: float) -> NDArray[np.float64]:
    """A 1 for the first term, which is the intercept, and a standard score for each other."""
    scaling = terms.iloc[1:]
    values = features[scaling["feature"]].to_numpy(dtype=float)
    scores = (values - scaling["mean"].to_numpy()) / scaling["stddev"].to_numpy()
    return np.column_stack([np.ones(len(values)), np.nan_to_num(scores).clip(-limit, limit)])
