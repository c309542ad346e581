"""`boosting` beside LightGBM on the same features. Arguments choose among the tables."""

import sys
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score

import inputs
from measure import WORK, report
from peers import expert
from studies import study

LARGE_LIGHTGBM = {
    "n_estimators": 300,
    "learning_rate": 0.05,
    "num_leaves": 63,
    "reg_lambda": 0,
    "colsample_bytree": 1,
    "min_child_weight": 0.001,
}


def with_expert_features(name: str) -> pd.DataFrame:
    rows = expert.feature_rows(name, str(inputs.shared(f"{name}.parquet")))
    return rows[rows["is_train"] | rows["is_test"]].sort_values("id", ignore_index=True)


def interacting_table(rows: int = 400_000, frauds: int = 20_000) -> pd.DataFrame:
    """100 related numbers with gaps, and 60 kinds of fraud that each need 2 to 5 conditions."""
    random = np.random.default_rng(21)
    x = random.normal(size=(rows, 100)) + random.normal(size=(rows, 20)).repeat(5, axis=1)
    x /= np.sqrt(2)
    gaps = random.random(x.shape) < random.uniform(-0.3, 0.4, 100)
    known = np.where(gaps, np.nan, x)
    logit = x[:, ::10] @ random.normal(0, 0.2, 10) + 0.4 * (x[:, :8] * x[:, 50:58]).sum(axis=1)
    for _ in range(60):
        size = random.integers(2, 6)
        columns = (100 * random.random(size) ** 2).astype(int)
        signed = known[:, columns] * random.choice([-1, 1], size)
        cut = np.quantile(x[:, 0], 1 - 0.006 ** (1 / size))
        logit += (signed > cut).all(axis=1) * random.uniform(2, 5)
    frame = pd.DataFrame(known.round(3)).add_prefix("x")
    for levels in [4, 12, 50, 300]:
        codes = random.integers(0, levels, rows)
        logit += random.normal(0, 0.4, levels)[codes]
        frame[f"c{levels}"] = pd.Categorical.from_codes(codes, [f"l{n}" for n in range(levels)])
    noisy = logit + random.logistic(size=rows)
    is_train = np.arange(rows) < 0.75 * rows
    labels = (noisy > np.quantile(noisy[is_train], 1 - frauds / is_train.sum())).astype(int)
    return frame.assign(
        id=range(rows),
        t=0,
        is_fraud=labels,
        known_fraud=labels,
        is_train=is_train,
        is_test=~is_train,
    )


def as_source(rows: pd.DataFrame) -> pd.DataFrame:
    """The features under names that suggest no role, with the labels known in training."""
    features = rows.drop(columns=expert.NOT_FEATURES)
    return features.set_axis([f"x{n}" for n in range(features.shape[1])], axis="columns").assign(
        label=rows["known_fraud"].where(rows["is_train"], rows["is_fraud"]),
        part=np.where(rows["is_train"], "train", "test"),
    )


def compared(name: str, rows: pd.DataFrame, lightgbm: dict[str, float], seeds: int) -> list[object]:
    file, source = WORK / f"learner_{name}.parquet", as_source(rows)
    WORK.mkdir(parents=True, exist_ok=True)
    source.to_parquet(file)
    kept = list(source.filter(like="x"))
    ours, theirs, nodes, seconds = [], [], [], []
    for seed in range(seeds):
        built = study(file, ["boosting"], split_column="part", keep=kept, seed=seed)
        ours.append(built.on_test("average_precision")["boosting"])
        nodes.append(len(built.query("from boosting_parameters where fold = 0")))
        start = time.perf_counter()
        test = expert.scored_test_rows(rows, random_state=seed, **lightgbm)
        seconds.append((built.seconds["boosting_parameters"], time.perf_counter() - start))
        theirs.append(average_precision_score(test["is_fraud"], test["score"]))
    fits = "{:.0f} s, {:.0f} s".format(*np.mean(seconds, axis=0))
    return [name, seeds, spread(ours), spread(theirs), round(np.mean(nodes)), fits]


def spread(figures: list[float]) -> str:
    return f"{np.mean(figures):.3f} ({min(figures):.3f} to {max(figures):.3f})"


TABLES: dict[str, tuple[Callable[[], pd.DataFrame], dict[str, float], int]] = {
    "issuer": (partial(with_expert_features, "issuer"), {}, 3),
    "sparkov": (partial(with_expert_features, "sparkov"), {}, 3),
    "wide": (interacting_table, LARGE_LIGHTGBM, 1),
}


def main() -> None:
    report(
        "Average precision on the same features",
        ["table", "seeds", "`boosting`", "LightGBM", "nodes", "fits"],
        (compared(name, TABLES[name][0](), *TABLES[name][1:]) for name in sys.argv[1:] or TABLES),
    )


if __name__ == "__main__":
    main()
