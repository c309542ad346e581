"""Detection on the ADBench sets, on a wide table, and without labels."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from lightgbm import LGBMClassifier
from sklearn.ensemble import IsolationForest
from sklearn.metrics import average_precision_score, roc_auc_score
from xgboost import XGBClassifier

import inputs
from measure import WORK, report
from peers.ulb import THIRTY, TUNED_XGBOOST, read
from studies import study

UNSUPERVISED = ["mahalanobis", "isolation_forest", "blend"]


def against(file: Path, model: XGBClassifier | LGBMClassifier) -> dict[str, float]:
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


def wide_table(rows: int = 300_000) -> Path:
    """110 numbers with gaps and 10 categories, where fraud depends on curves and interactions."""
    random = np.random.default_rng(20)
    x = random.normal(size=(rows, 110))
    logit = np.sin(2 * x[:, :6]).sum(axis=1) * 0.7 + (x[:, 6:12] * x[:, 12:18]).sum(axis=1) * 0.4
    logit += (x[:, 18:24] > 1).sum(axis=1) * 0.8 + x[:, 24:44] @ random.normal(0, 0.15, 20)
    gaps = random.random(x.shape) < random.uniform(0, 0.4, 110)
    logit += gaps[:, 50] * 0.8
    frame = pd.DataFrame(np.where(gaps, np.nan, x).round(3)).add_prefix("x")
    for number, levels in enumerate([3, 4, 6, 8, 12, 25, 50, 100, 300, 1000]):
        codes = random.integers(0, levels, rows)
        logit += random.normal(0, 0.4, levels)[codes]
        frame[f"c{number}"] = pd.Categorical.from_codes(codes, [f"l{n}" for n in range(levels)])
    noisy = logit + random.logistic(size=rows)
    frame["label"] = (noisy > np.quantile(noisy, 1 - 20_000 / rows)).astype(int)
    frame.to_parquet(WORK / "wide.parquet")
    return WORK / "wide.parquet"


def show(title: str, figures: dict[str, object]) -> None:
    table = pd.DataFrame(figures).T
    if len(table) > 1:
        table.loc["mean"] = table.mean()
    report(title, ["table", *table], table.itertuples())


def main() -> None:
    sets = sorted(inputs.shared("adbench").glob("*.parquet"))
    tuned = {file.stem: against(file, XGBClassifier(**TUNED_XGBOOST)) for file in sets}
    show("Average precision beside tuned XGBoost", tuned)
    lightgbm = LGBMClassifier(n_estimators=300, num_leaves=63, learning_rate=0.05, verbose=-1)
    show("Average precision beside LightGBM", {"wide": against(wide_table(), lightgbm)})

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
