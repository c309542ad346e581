"""Roles, labels, categories and odd names."""

import numpy as np
import pandas as pd
import pytest

import tables
from fraudsql.errors import InputError
from fraudsql.reference.check import differences

ROWS = tables.transactions()


def test_columns_that_only_identify_or_count_are_left_out_with_a_reason(build):
    random = np.random.default_rng(0)
    frame = ROWS.assign(
        **{"Unnamed: 0": range(2000)},
        device_id=random.integers(0, 50, 2000),
        sequence=random.permutation(2000) * 3,
        token=[f"t{n:x}" for n in range(2000)],
        note=[f"paid for order {n}" for n in range(2000)],
        hours_since_start=ROWS["Time"] // 3600,
        cents=random.integers(0, 10**9, 2000),
        paid=random.random(2000) < 0.5,
    )
    columns = build(frame, "stg_columns").table("stg_columns").set_index("name")
    assert columns["left_out"].dropna().to_dict() == {
        "Unnamed: 0": "an unnamed index",
        "device_id": "an identifier, by its name",
        "sequence": "an identifier or a count of rows: no value comes twice",
        "token": "an identifier: most values come once",
        "note": "free text",
        "hours_since_start": "only counts time",
    }
    assert columns["role"].dropna().to_dict() == {
        "Time": "time",
        "Amount": "amount",
        "Class": "label",
    }


@pytest.mark.duckdb_only
def test_a_strong_honest_feature_is_no_leak_and_a_kept_leak_is_used(build):
    frame = tables.transactions(rows=20_000, frauds=200, shift=3.9).assign(
        code=lambda f: f["Class"]
    )
    features = build(frame, "+features", keep="code").table("features")
    assert {"x1", "code"} <= set(features["name"])


@pytest.mark.duckdb_only
def test_a_label_that_is_switched_off_is_no_feature(build):
    built = build(ROWS, "+features", label="none", detectors=[])
    assert "Class" not in set(built.table("features")["name"])
    assert built.table("transactions")["is_fraud"].isna().all()


@pytest.mark.duckdb_only
@pytest.mark.parametrize(
    ("labels", "settings"),
    [
        (ROWS["Class"] == 1, {}),
        (ROWS["Class"].map({1: " Bad", 0: "good"}), {"fraud_value": "bad"}),
        (1 - ROWS["Class"], {"fraud_value": 0}),
        (ROWS["Class"].where(ROWS["Class"] == 1), {"only_frauds_labelled": True}),
    ],
)
def test_spellings_of_a_label(build, labels, settings):
    built = build(ROWS.assign(Class=labels), "+transactions", **settings)
    found = built.query("select is_fraud from transactions order by transaction_id")
    assert found["is_fraud"].tolist() == ROWS["Class"].tolist()


def test_labels_from_a_table_of_chargebacks(engine):
    built = engine.new_database("chargebacks")
    frame = ROWS.assign(id=[f"t{n:04}" for n in range(2000)])
    settings = {
        "source": built.add_source(frame.drop(columns="Class")),
        "labels": built.add_source(frame.loc[frame["Class"] == 1, ["id"]], "chargebacks"),
        "detectors": ["gaussian"],
    }
    with pytest.raises(InputError, match=r"120 frauds and 0 authentic.*only_frauds_labelled"):
        built.run("+transactions", **settings)
    built.run("+transactions", only_frauds_labelled=True)
    found = built.query("select is_fraud from transactions order by transaction_id")
    assert found["is_fraud"].tolist() == ROWS["Class"].tolist()


@pytest.mark.duckdb_only
def test_rows_without_a_label_or_too_recent_for_one_are_only_scored(build):
    frame = ROWS.assign(Class=ROWS["Class"].mask(ROWS.index < 10))
    built = build(frame, "+scores", labels_as_of=172_800, label_delay_days=0.5)
    rows = built.query("select * from transactions order by transaction_id")
    unknown = (ROWS.index < 10) | ((ROWS["Time"] > 129_600) & (ROWS["Class"] == 0))
    assert rows["is_fraud"].isna().tolist() == unknown.tolist()
    assert rows["split"].isna().tolist() == (unknown | (ROWS["Time"] >= 86_400)).tolist()
    assert built.table("scores")["score"].notna().sum() == 2000


@pytest.mark.duckdb_only
def test_a_row_is_never_encoded_by_its_own_label(build):
    """Levels that are pure noise must not seem to predict fraud in the fitting rows."""
    levels = np.random.default_rng(1).integers(0, 400, 2000)
    frame = ROWS.assign(shop=[f"shop {level}" for level in levels])
    built = build(frame, "+fitting_rows +feature_values", split="holdout")
    query = "select corr(f_shop, is_fraud) as r from {} where split <> 'test'"
    assert abs(built.query(query.format("fitting_rows"))["r"][0]) < 0.07
    assert built.query(query.format("feature_values"))["r"][0] > 0.3


@pytest.mark.duckdb_only
@pytest.mark.slow
def test_hundreds_of_columns(build):
    built = build(tables.transactions(rows=500, frauds=60, features=400), "+scores +metrics")
    assert len(built.table("features")) == 402
    assert not any(found.is_mismatch for found in differences(built.query))


ODD_NAMES = [
    'it\'s "x"',
    "{{ 1 / 0 }} {0}",
    "select",
    "a`b; --",
    "ünï code",
    "split",
    "f_select",
    "score",
]
ODD_LEVELS = ["o'neil", "{{ x }}", "back\\slash", "${env:HOME}", "{0}%s", "a\nb"]


def test_names_and_values_are_just_text(build):
    frame = tables.transactions(features=8).rename(
        columns={f"x{n}": name for n, name in enumerate(ODD_NAMES, 1)}
    )
    random = np.random.default_rng(0)
    frame["{% raw %}"] = random.choice(ODD_LEVELS, 2000)
    frame["many's"] = pd.Series(random.choice(ODD_LEVELS, 2000)) + random.choice(list("abc"), 2000)
    staged = [*(name + "_2" * (name == "split") for name in ODD_NAMES), "{% raw %}", "many's"]
    built = build(frame, "+saved_models +scores", gaussian_features=staged)
    features = built.table("features")
    assert set(features["input"]) == set(frame) - {"Class"}
    assert set(features["level"].dropna()) == {level.lower() for level in ODD_LEVELS}
    assert not any(found.is_mismatch for found in differences(built.query))

    relation = built.add_table(
        frame.rename(columns={"Class": "truth"}).assign(n=range(2000)), "new"
    )
    rescored = built.query(built.render("{{ fraudsql.score('" + relation + "') }}"))
    stored = built.query("select score from scores order by transaction_id")["score"]
    np.testing.assert_allclose(rescored.iloc[rescored["n"].argsort(), 0], stored, rtol=1e-9)


@pytest.mark.duckdb_only
def test_a_table_of_labels_with_an_unusual_column_is_never_taken_for_a_list_of_frauds(engine):
    built = engine.new_database("outcomes")
    frame = ROWS.assign(id=range(2000))
    labels = frame[["id"]].assign(disputed=frame["Class"], reason="stolen")
    built.settings = {
        "source": built.add_source(frame.drop(columns="Class")),
        "labels": built.add_source(labels, "outcomes"),
        "detectors": ["gaussian"],
    }
    with pytest.raises(InputError, match="does the column disputed in the table of labels say"):
        built.run("+transactions")
    with pytest.raises(InputError, match="names the column dispute, which"):
        built.run("+transactions", label="dispute")
    built.run("+transactions", label="disputed")
    found = built.query("select is_fraud from transactions order by transaction_id")
    assert found["is_fraud"].tolist() == ROWS["Class"].tolist()
