"""What a model learns from is kept apart from what judges it, and its figures are not flattered."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score

import tables
from cards import START, between, payments
from fraudsql.errors import InputError
from fraudsql.reference.check import differences
from staging import Staged

ROWS = tables.transactions().assign(id=range(2000))
DATED = payments(rows=4000).drop(columns=["card", "merchant"]).set_index("id", drop=False)
DAY = (DATED["time"] - START).dt.days
RANKING = ["encoded_rows", "fitting_rows", "feature_sample", "feature_ranking", "gaussian_choice"]


def verdicts_on(rows):
    return pd.DataFrame(
        {
            "transaction_id": rows["id"].astype(str),
            "id": rows["id"].astype(str),
            "is_fraud": 1,
            "amount": rows.filter(regex="(?i)amount").iloc[:, 0],
            "recorded_at": START,
        }
    ).dropna()


def test_copies_stay_together_whatever_their_ids():
    copies = pd.concat([ROWS, ROWS]).assign(
        id=range(4000), receipt=[f"r{number}" for number in range(4000)]
    )
    sides = Staged(copies, split="holdout").rows["split"].tolist()
    assert sides[:2000] == sides[2000:]


def test_other_ids_make_another_history():
    renumbered = Staged(ROWS.assign(id=ROWS["id"] + 1))
    assert renumbered.dataset["fingerprint"] != Staged(ROWS).dataset["fingerprint"]


@pytest.mark.parametrize("split", ["anomaly", "holdout", "time"])
def test_no_test_label_moves_the_fraud_rate(split):
    first = Staged(DATED, split=split)
    tested = first.rows.index[first.rows["split"] == "test"]
    flipped = DATED["is_fraud"].mask(DATED.index.isin(tested[::2]), 1)
    second = Staged(DATED.assign(is_fraud=flipped), split=split)
    assert second.dataset["test_fraud_rate"] > 1.3 * first.dataset["test_fraud_rate"]
    assert second.dataset["fraud_rate"] == first.dataset["fraud_rate"]
    assert first.dataset["fraud_rate"] == pytest.approx(DATED["is_fraud"].mean(), rel=0.2)


def test_a_time_split_is_judged_on_its_test_days_as_they_were(build):
    random = np.random.default_rng(0)
    is_fraud = random.random(len(DATED)) < np.where(DAY < 25, 0.4, 0.04)
    frame = DATED.assign(is_fraud=is_fraud, risk=random.normal(2 * is_fraud))
    built = build(frame, "+leaderboard +scores +features")
    rows = built.query(
        "select * from scores join transactions using (transaction_id) where split = 'test'"
    )
    best = built.table("leaderboard").iloc[0]
    assert best["average_precision"] == pytest.approx(
        average_precision_score(rows["is_fraud"], rows["score"])
    )
    assert best["precision"] == pytest.approx(rows["is_fraud"][rows["is_flagged"]].mean())
    assert set(built.table("score_steps")["authentic_weight"]) == {1}
    assert not any(found.is_mismatch for found in differences(built.query))


def test_an_estimate_lies_inside_its_interval():
    """Every round gives an average precision of 1, and an F2 far below the estimate."""
    staged = Staged(ROWS)
    staged.macros.run("""
        create table score_steps as
        select
            'd' as detector, 'test' as split, -tp as score, tp, 1 as frauds, 0 as authentic,
            1e0 as authentic_weight, 50 as all_frauds, 50 as all_authentic
        from range(1, 51) as steps(tp);
        create table thresholds as select 'd' as detector, -25.5 as threshold;
        create table metrics as
        select 'd' as detector, 'test' as split, 0.9 as real_average_precision,
            1e0 as real_precision, 0.5 as recall, 0.99 as real_f2""")
    staged.run("intervals")
    found = staged.table("intervals").iloc[0]
    assert found["average_precision_low"] == pytest.approx(0.9)
    assert found["f2_high"] == pytest.approx(0.99)
    assert 0.3 < found["recall_low"] < 0.45 and 0.55 < found["recall_high"] < 0.7


def test_reviewed_rows_tune_no_threshold():
    unlabelled = ROWS.assign(Class=ROWS["Class"].mask(ROWS["id"] < 500))
    staged = Staged(unlabelled, *RANKING[:2], verdicts=verdicts_on(ROWS[:40]), split="holdout")
    reviewed = staged.table("fitting_rows").query("transaction_id < 500")
    assert len(reviewed) == 40
    assert not reviewed["is_tuning"].any()


@pytest.mark.parametrize("as_of", [None, "2026-03-08 15:00"])
def test_only_whole_mature_days_are_judged_and_nothing_later_is_fitted(as_of):
    """After day 58, the table knows frauds but not authentic rows."""
    known = DATED["is_fraud"].mask((DAY > 58) & (DATED["is_fraud"] == 0) & (as_of is None))
    verdicts = verdicts_on(between(DATED, 70, 79).query("is_fraud == 0")[:20])
    frame = DATED.assign(is_fraud=known)
    staged = Staged(frame, verdicts=verdicts, labels_as_of=as_of)
    split = staged.rows["split"]
    assert DAY[split == "test"].max() == 58
    assert (split[DAY == 58] == "test").all()
    assert DAY[split.isin(["train", "validation"])].max() < DAY[split == "test"].min() - 5
    assert "reviewed rows are too recent" in staged.said[-1]

    refit = Staged(frame, verdicts=verdicts, labels_as_of=as_of, stage="refit").rows
    fitted = (DAY <= 58) | refit["is_reviewed"]
    assert refit["split"].notna().tolist() == fitted.tolist()


def test_a_refit_leaves_out_what_a_split_column_leaves_out():
    part = np.resize(["train", "validation", "test", None], len(ROWS))
    refit = Staged(ROWS.assign(part=part), split_column="part", stage="refit").rows
    assert refit["split"].fillna("").tolist()[:4] == ["train", "validation", "train", ""]


def without_labels(first_day, last_day):
    return DATED.assign(is_fraud=DATED["is_fraud"].mask(DAY.between(first_day, last_day), 0))


def test_days_whose_labels_were_never_recorded_are_named():
    with pytest.raises(InputError, match="no row from 2026-03-02 to 2026-03-21 is labelled fraud"):
        Staged(without_labels(60, 79))
    assert "no row from 2026-01-11 to 2026-01-25" in Staged(without_labels(10, 24)).said[0]
    assert Staged(DATED).said == []


def test_test_rows_with_next_to_no_fraud_are_refused_or_named():
    rare = DATED.assign(is_fraud=(DATED["id"] % 150 == 0).astype(int))
    assert "too few to say how good" in Staged(rare).said[0]
    with pytest.raises(InputError, match="to 2026-03-21, hold 0 frauds"):
        Staged(rare.assign(is_fraud=rare["is_fraud"].where(DAY < 60, 0)))


def test_a_table_too_short_for_the_label_delay_gets_holdout():
    staged = Staged(between(DATED, 0, 9))
    assert staged.dataset["split_kind"] == "holdout"
    assert "too short" in staged.said[0]
    assert Staged(between(DATED, 0, 9), label_delay_days=1).dataset["split_kind"] == "time"


@pytest.mark.parametrize("huge", [999, -1e12])
def test_a_few_huge_values_do_not_set_a_features_scale(huge):
    staged = Staged(ROWS.assign(x1=ROWS["x1"].mask(ROWS["id"] % 200 == 0, huge)), "feature_values")
    features = staged.table("features").set_index("name")
    assert features.loc["x1", "stddev"] < 1.4
    assert features[["low", "high"]].notna().sum(axis=None) == 1
    values = staged.table("feature_values").set_index("transaction_id")["f_x1"].abs()
    assert values[ROWS["id"] % 200 == 0].min() > values[ROWS["id"] % 200 != 0].max()


def test_ulbs_column_names_do_not_bring_its_features():
    frame = tables.transactions(features=28).rename(columns=lambda name: name.replace("x", "V"))
    assert set(Staged(frame, *RANKING).table("gaussian_choice")["name"]) == {"V1", "V2"}


def champion_of(precisions, frauds, members=()):
    staged = Staged(ROWS[:200])
    staged.macros.fitted_detectors = lambda: [
        {"chooses_features": False, "is_favourite": False, "is_blend": name == "blend"}
        | {"name": name, "members": [{"name": member} for member in members]}
        | getattr(staged.macros, f"about_{name}")()
        for name in precisions
    ]
    figures = [
        f"{name}_{end}"
        for name in ["average_precision", "precision", "recall", "f2"]
        for end in ["low", "high"]
    ]
    figures += ["real_precision", "recall", "real_f2", "roc_auc", "caught_amount", "missed_amount"]
    staged.macros.run(f"""
        create table metrics as
        select *, 'tuning' as split, {frauds} as tp, 0 as fn, 0 as {", 0 as ".join(figures[8:])}
        from (values {", ".join(map(str, precisions.items()))})
            as _(detector, real_average_precision);
        create table thresholds as select detector, 0 as threshold from metrics;
        create table intervals as
        select detector, 0 as {", 0 as ".join(figures[:8])} from metrics""")
    staged.run("leaderboard")
    return staged.table("leaderboard").query("is_champion")["detector"].item()


@pytest.mark.parametrize(("frauds", "champion"), [(30, "boosting"), (3000, "logistic")])
def test_the_favourite_is_champion_unless_another_is_clearly_ahead(frauds, champion):
    assert champion_of({"boosting": 0.6, "logistic": 0.68}, frauds) == champion


@pytest.mark.parametrize(("member", "champion"), [("gaussian", "gaussian"), ("logistic", "blend")])
def test_a_blend_is_not_champion_where_a_member_beats_it(member, champion):
    precisions = {"blend": 0.6, "gaussian": 0.61, "logistic": 0.3}
    assert champion_of(precisions, 30, [member]) == champion
