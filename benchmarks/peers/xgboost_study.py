"""fit|score FILE MODEL OUT: tuned XGBoost, file to file. Prints the seconds of its fit."""

import sys
import time

import ulb
from xgboost import XGBClassifier

step, file, model_file, out = sys.argv[1:]
rows = ulb.read(file)
model = XGBClassifier(**ulb.TUNED_XGBOOST)
if step == "fit":
    train = rows[rows["part"] != "test"]
    start = time.perf_counter()
    model.fit(train[ulb.THIRTY], train["Class"])
    print(time.perf_counter() - start)
    model.save_model(model_file)
else:
    model.load_model(model_file)
ulb.write(out, model.predict_proba(rows[ulb.THIRTY])[:, 1], 0.5)
