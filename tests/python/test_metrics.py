"""Seeded properties of the metrics, against scikit-learn. Coarse features make many ties."""

import numpy as np
import pytest
from sklearn import metrics as sk

import tables

REAL_RATE = 0.01


@pytest.fixture(scope="module", params=[(0, 0), (1, 1), (2, 9)], ids=["ties", "some", "none"])
def judged(request, build):
    seed, decimals = request.param
    frame = tables.with_categories(tables.transactions(rows=4000, frauds=400, seed=seed))
    built = build(
        frame.round(decimals),
        "+leaderboard +curves +metrics_by_segment +scores",
        gaussian_features=["x1", "x2"],
        detectors=["gaussian", "gaussian_tails"],
        fraud_rate=REAL_RATE,
        split="holdout",
    )
    rows = built.query(
        "select * from scores inner join transactions using (transaction_id)"
        " where split = 'test' and detector = 'gaussian'"
    )
    odds = rows["is_fraud"].mean() / (1 - rows["is_fraud"].mean())
    rows["weight"] = np.where(rows["is_fraud"] == 1, 1, odds * (1 - REAL_RATE) / REAL_RATE)
    return built, rows


pytestmark = pytest.mark.duckdb_only
TEST_ROWS = "where split = 'test' and detector = 'gaussian'"


def test_metrics_match_scikit_learn(judged):
    built, rows = judged
    truth, flags, score = rows["is_fraud"], rows["is_flagged"], rows["score"]
    real = {"sample_weight": rows["weight"]}
    expected = {
        "accuracy": sk.accuracy_score(truth, flags),
        "precision": sk.precision_score(truth, flags),
        "recall": sk.recall_score(truth, flags),
        "f1": sk.f1_score(truth, flags),
        "f2": sk.fbeta_score(truth, flags, beta=2),
        "mcc": sk.matthews_corrcoef(truth, flags),
        "average_precision": sk.average_precision_score(truth, score),
        "roc_auc": sk.roc_auc_score(truth, score),
        "real_precision": sk.precision_score(truth, flags, **real),
        "real_f2": sk.fbeta_score(truth, flags, beta=2, **real),
        "real_average_precision": sk.average_precision_score(truth, score, **real),
    }
    found = built.query(f"select * from metrics {TEST_ROWS}").iloc[0][list(expected)]
    assert found.to_dict() == pytest.approx(expected, abs=1e-9)


def test_each_point_of_a_curve_is_what_its_threshold_flags(judged):
    built, rows = judged
    curve = built.query(f"select * from curves {TEST_ROWS} order by threshold desc")
    flags = rows["score"].to_numpy() > curve[["threshold"]].to_numpy()
    assert (flags @ rows["is_fraud"]).tolist() == curve["tp"].tolist()
    assert (flags @ (1 - rows["is_fraud"])).tolist() == curve["fp"].tolist()
    area = np.trapezoid([0, *curve["recall"], 1], [0, *curve["false_positive_rate"], 1])
    assert area == pytest.approx(sk.roc_auc_score(rows["is_fraud"], rows["score"]))


def test_the_threshold_has_the_best_f2_of_any_on_the_tuning_rows(judged):
    built, _ = judged
    rows = built.table("tuning_scores")
    odds = rows["is_fraud"].mean() / (1 - rows["is_fraud"].mean())
    weight = np.where(rows["is_fraud"] == 1, 1, odds * (1 - REAL_RATE) / REAL_RATE)
    precision, recall, _ = sk.precision_recall_curve(
        rows["is_fraud"], rows["gaussian_tails"], sample_weight=weight
    )
    best = np.max(5 * precision * recall / np.maximum(4 * precision + recall, 1e-12))
    found = built.query(
        "select real_f2 from metrics where split = 'tuning' and detector = 'gaussian_tails'"
    )
    assert found["real_f2"].tolist() == pytest.approx([best])


def test_intervals_are_as_wide_as_a_bootstrap_of_single_rows(judged):
    built, rows = judged
    random = np.random.default_rng(0)
    resampled = [
        sk.average_precision_score(
            rows["is_fraud"], rows["score"], sample_weight=rows["weight"] * counts
        )
        for counts in random.exponential(size=(300, len(rows)))
    ]
    board = built.table("leaderboard").set_index("detector").loc["gaussian"]
    found = [board["average_precision_low"], board["average_precision_high"]]
    assert found == pytest.approx(np.quantile(resampled, [0.025, 0.975]).tolist(), abs=0.04)


def test_the_champion_is_best_on_the_tuning_rows(judged):
    board = judged[0].table("leaderboard").set_index("detector")
    assert board.index[board["is_champion"]].tolist() == [
        board["tuning_average_precision"].idxmax()
    ]


def test_segments_share_out_the_test_rows(judged):
    built, rows = judged
    segments = built.query("select * from metrics_by_segment where detector = 'gaussian'")
    caught = rows["is_flagged"] & (rows["is_fraud"] == 1)
    by_channel = segments[segments["segmented_by"] == "channel"].set_index("segment")["tp"]
    assert by_channel.to_dict() == caught.groupby(rows["channel"]).sum().to_dict()
    totals = segments.groupby("segmented_by")[["tp", "fp", "fn", "tn"]].sum().sum(axis=1)
    assert totals.to_dict() == {"amount": len(rows), "channel": len(rows), "shop": len(rows)}
