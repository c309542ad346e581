"""FILE OUT: scores a file with nine normals, reading only the columns that they need."""

import sys

import numpy as np
import ulb

values = ulb.read(sys.argv[1], [*ulb.NINE[:8], "Time"])[ulb.NINE].to_numpy()
mean, stddev = np.array([0] * 8 + [14.0]), np.array([1] * 8 + [5.8])
score = (((values - mean) / stddev) ** 2 / 2 + np.log(stddev * np.sqrt(2 * np.pi))).sum(axis=1)
ulb.write(sys.argv[2], score, 42.4)
