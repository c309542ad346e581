"""The two Gaussian detectors over ten seeds of the anomaly split."""

import pandas as pd

import inputs
from measure import report
from studies import study

METRICS = ["average_precision", "real_average_precision", "real_f2"]


def main() -> None:
    runs = [
        study(inputs.ulb(), ["gaussian", "gaussian_tails"], seed=seed).on_test(METRICS)
        for seed in range(10)
    ]
    means = pd.concat(runs).groupby("detector").mean()
    means.loc["gain"] = means.loc["gaussian_tails"] - means.loc["gaussian"]
    rows = means.map("{:.4f}".format).itertuples()
    report("Ten seeds of the anomaly split", ["detector", *METRICS], rows)


if __name__ == "__main__":
    main()
