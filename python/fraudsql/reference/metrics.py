"""The metrics of one detector on one split."""

import numpy as np
from numpy.typing import NDArray


def metrics(
    score: NDArray[np.float64],
    is_fraud: NDArray[np.bool_],
    threshold: float,
    fraud_rate: float | None,
) -> dict[str, float]:
    """The `real_` ones are at this fraud rate, or else at the rows' own."""
    flagged = score > threshold
    tp, fp = float((flagged & is_fraud).sum()), float((flagged & ~is_fraud).sum())
    fn, tn = float(is_fraud.sum()) - tp, float((~is_fraud).sum()) - fp
    result = {
        "tp": tp,
        "fp": fp,
        "fn": fn,
        "tn": tn,
        "accuracy": (tp + tn) / len(score),
        "precision": _ratio(tp, tp + fp),
        "f1": _ratio(2 * tp, 2 * tp + fn + fp),
        "f2": _ratio(5 * tp, 5 * tp + 4 * fn + fp),
        "mcc": _ratio(tp * tn - fp * fn, np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))),
    }
    if is_fraud.all() or not is_fraud.any():
        return result

    weight = (tp + fn) / (fp + tn) * (1 - fraud_rate) / fraud_rate if fraud_rate else 1
    frauds, authentic = np.sort(score[is_fraud]), np.sort(score[~is_fraud])
    below = np.searchsorted(authentic, frauds, "left")
    not_above = np.searchsorted(authentic, frauds, "right")
    caught, alarms = len(frauds) - np.searchsorted(frauds, frauds, "left"), len(authentic) - below
    return result | {
        "recall": tp / (tp + fn),
        "average_precision": float(np.mean(caught / (caught + alarms))),
        "roc_auc": float(np.mean((below + not_above) / 2 / len(authentic))),
        "real_precision": _ratio(tp, tp + fp * weight),
        "real_f2": _ratio(5 * tp, 5 * tp + 4 * fn + fp * weight),
        "real_average_precision": float(np.mean(caught / (caught + alarms * weight))),
    }


def _ratio(dividend: float, divisor: float) -> float:
    return dividend / divisor if divisor else 0.0
