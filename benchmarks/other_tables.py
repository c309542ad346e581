"""Detection on the ADBench sets, with labels and without."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd
from sklearn.ensemble import IsolationForest
from sklearn.metrics import average_precision_score, roc_auc_score
from xgboost import XGBClassifier

import inputs
from measure import report
from peers.ulb import THIRTY, TUNED_XGBOOST, read
from studies import study

UNSUPERVISED = ["mahalanobis", "isolation_forest", "blend"]


def against(file: Path, model: XGBClassifier) -> dict[str, float]:
    """Average precision of boosting and of a peer, on the same holdout."""
    built = study(file, ["boosting"], split="holdout")
    is_test = (
        built.query("select split from transactions order by transaction_id")["split"] == "test"
    )
    rows = pd.read_parquet(file)
    labels = rows.pop("label")
    score = model.fit(rows[~is_test], labels[~is_test]).predict_proba(rows[is_test])[:, 1]
    return {
        "boosting": built.on_test("average_precision")["boosting"],
        "peer": average_precision_score(labels[is_test], score),
    }


def unlabelled_scores(file: Path, features: pd.DataFrame) -> pd.DataFrame:
    """Every row's scores, with those of five seeds of scikit-learn's IsolationForest."""
    built = study(file, UNSUPERVISED, "+detector_scores", label="none")
    scores = built.query("from detector_scores order by transaction_id")[UNSUPERVISED]
    for seed in range(5):
        forest = IsolationForest(random_state=seed).fit(features)
        scores[f"IsolationForest {seed}"] = -forest.score_samples(features)
    return scores


def judged(scores: pd.DataFrame, metric: Callable[..., float], labels: pd.Series) -> pd.Series:
    figures = scores.apply(lambda score: metric(labels, score))
    return figures.groupby(lambda name: name.split()[0], sort=False).mean()


def show(title: str, figures: dict[str, object]) -> None:
    table = pd.DataFrame(figures).T
    if len(table) > 1:
        table.loc["mean"] = table.mean()
    report(title, ["table", *table], table.itertuples())


def main() -> None:
    sets = sorted(inputs.shared("adbench").glob("*.parquet"))
    tuned = {file.stem: against(file, XGBClassifier(**TUNED_XGBOOST)) for file in sets}
    show("Average precision beside tuned XGBoost", tuned)

    areas = {}
    for file in sets:
        rows = pd.read_parquet(file)
        labels = rows.pop("label")
        areas[file.stem] = judged(unlabelled_scores(file, rows), roc_auc_score, labels)
    show("ROC AUC with the labels hidden", areas)

    rows = read(str(inputs.ulb()))
    scores = unlabelled_scores(inputs.ulb(), rows[THIRTY])
    show(
        "Average precision with the labels hidden",
        {"ULB": judged(scores, average_precision_score, rows["Class"])},
    )


if __name__ == "__main__":
    main()
