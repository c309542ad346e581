"""FILE: the logistic models in scikit-learn and imbalanced-learn. Prints JSON."""

import json
import sys

import ulb
from imblearn.over_sampling import SMOTE
from imblearn.pipeline import make_pipeline
from imblearn.under_sampling import RandomUnderSampler
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score
from sklearn.model_selection import GridSearchCV
from sklearn.preprocessing import StandardScaler

rows = ulb.read(sys.argv[1])
train, test = rows[rows["part"] != "test"], rows[rows["part"] == "test"]
scaler = StandardScaler().fit(train[ulb.THIRTY])
values, labels = scaler.transform(train[ulb.THIRTY]), train["Class"].to_numpy()


def logistic(**options: object) -> LogisticRegression:
    return LogisticRegression(solver="newton-cholesky", **options)


models = {
    "logistic": logistic(),
    "logistic_undersampled": make_pipeline(RandomUnderSampler(random_state=0), logistic()),
    "logistic_weighted": logistic(class_weight="balanced"),
    "logistic_smote": GridSearchCV(
        make_pipeline(SMOTE(random_state=0), logistic()),
        {"logisticregression__C": [0.01, 0.1, 1]},
        scoring="average_precision",
        cv=3,
    ),
}
for model in models.values():
    model.fit(values, labels)

held_out = scaler.transform(test[ulb.THIRTY])
scores = {name: model.predict_proba(held_out)[:, 1] for name, model in models.items()}
print(json.dumps({name: average_precision_score(test["Class"], s) for name, s in scores.items()}))
