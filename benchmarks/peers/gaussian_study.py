"""FILE: the Gaussian study in pandas and NumPy, up to the best alpha."""

import sys

import numpy as np
import ulb

rows = ulb.read(sys.argv[1])
values, is_fraud = rows[ulb.NINE].to_numpy(), rows["Class"].to_numpy() == 1
draw = np.random.default_rng(0).random(len(rows))
train = ~is_fraud & (draw < 0.8)
validation = ~train & (draw < np.where(is_fraud, 0.5, 0.9))
mean, stddev = values[train].mean(axis=0), values[train].std(axis=0)
squares = ((values[validation] - mean) / stddev) ** 2
log_density = (-squares / 2 - np.log(stddev * np.sqrt(2 * np.pi))).sum(axis=1)
alphas = np.arange(1, 51) / 1000
frauds = is_fraud[validation]
tp = np.searchsorted(np.sort(log_density[frauds]), 9 * np.log(alphas))
fp = np.searchsorted(np.sort(log_density[~frauds]), 9 * np.log(alphas))
print(alphas[np.argmax(5 * tp / (tp + 4 * frauds.sum() + fp))])
