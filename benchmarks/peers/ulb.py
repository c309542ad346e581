"""What the peer scripts share: reading ULB's columns as fast as pandas can."""

import numpy as np
import pandas as pd

NINE = ["V4", "V11", "V12", "V14", "V16", "V17", "V18", "V19", "Hour"]
THIRTY = [*(f"V{n}" for n in range(1, 29)), "Hour", "log_amount"]
TUNED_XGBOOST = {
    "n_estimators": 300,
    "max_depth": 5,
    "learning_rate": 0.05,
    "colsample_bytree": 0.5,
    "subsample": 0.8,
}


def read(path: str, columns: list[str] | None = None) -> pd.DataFrame:
    if path.endswith(".parquet"):
        rows = pd.read_parquet(path, columns=columns)
    else:
        rows = pd.read_csv(path, usecols=columns, engine="pyarrow")
    rows["Hour"] = rows["Time"] // 3600 % 24
    if "Amount" in rows:
        rows["log_amount"] = np.log10(rows["Amount"] + 0.001)
    return rows


def write(path: str, score: np.ndarray, threshold: float) -> None:
    rows = pd.DataFrame(
        {
            "transaction_id": np.arange(1, len(score) + 1),
            "score": score,
            "is_flagged": score > threshold,
        }
    )
    if path.endswith(".parquet"):
        rows.to_parquet(path, index=False)
    else:
        rows.to_csv(path, index=False)
