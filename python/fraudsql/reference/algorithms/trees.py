"""Walks the trees of a parameter table, in which node n has the children 2n and 2n + 1."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray


def sum_of_leaves(parameters: pd.DataFrame, features: pd.DataFrame) -> NDArray[np.float64]:
    columns = {
        name: features[name].to_numpy(dtype=float, na_value=np.nan)
        for name in parameters["feature"].dropna().unique()
    }
    total = np.zeros(len(features))
    for _, tree in parameters.groupby("tree"):
        rows_at = {1: np.arange(len(features))}
        for node in tree.sort_values("node").itertuples():
            rows = rows_at.pop(node.node)
            if pd.isna(node.feature):
                total[rows] += node.value
                continue
            values = columns[node.feature][rows]
            # NaN passes neither test, just as null doesn't.
            passes = values <= node.threshold if node.operator == "<=" else values > node.threshold
            rows_at[2 * node.node], rows_at[2 * node.node + 1] = rows[passes], rows[~passes]
    return total
