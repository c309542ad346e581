"""STEP FILE: a step on one of the generated tables, in pandas and the fastest library for it.

`read` only reads. `train` fits tuned XGBoost, saves it and scores; `score` loads it and scores.
`fits` prints the seconds of one fit of each supervised default's counterpart, as JSON.
"""

import json
import sys
import time

import pandas as pd
import ulb

step, file = sys.argv[1:]
rows = pd.read_csv(file, engine="pyarrow") if file.endswith("csv") else pd.read_parquet(file)
values, labels = rows.filter(regex=r"^(x\d+|amount)$"), rows["is_fraud"]

if step in ("train", "score"):
    from xgboost import XGBClassifier

    model = XGBClassifier(**ulb.TUNED_XGBOOST)
    if step == "train":
        model.fit(values, labels).save_model("any_table.json")
    else:
        model.load_model("any_table.json")
    ulb.write("peer_scores.parquet", model.predict_proba(values)[:, 1], 0.5)

if step == "fits":
    from sklearn.linear_model import LogisticRegression
    from sklearn.neural_network import MLPClassifier
    from xgboost import XGBClassifier

    models = {
        "logistic": LogisticRegression(solver="newton-cholesky"),
        "boosting": XGBClassifier(**ulb.TUNED_XGBOOST),
        "neural": MLPClassifier([32], max_iter=5),
    }
    standard = ((values - values.mean()) / values.std()).to_numpy()
    seconds = {}
    for name, model in models.items():
        start = time.perf_counter()
        model.fit(standard, labels)
        seconds[name] = time.perf_counter() - start
    print(json.dumps(seconds))
