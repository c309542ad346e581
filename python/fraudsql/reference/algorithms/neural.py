"""The logit of a network with one hidden layer of rectified linear units."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fraudsql.reference.algorithms.logistic import inputs


def value(parameters: pd.DataFrame, features: pd.DataFrame) -> NDArray[np.float64]:
    terms = parameters[parameters["unit"] == 1].sort_values("position")
    hidden = parameters.pivot(index="position", columns="unit", values="weight").to_numpy()
    output = parameters.groupby("unit")["output_weight"].first().to_numpy()
    activations = np.maximum(inputs(terms, features, terms["clip"].iloc[0]) @ hidden, 0)
    return np.asarray(activations @ output + terms["output_bias"].iloc[0])
