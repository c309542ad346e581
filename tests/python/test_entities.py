"""The features of entities, pairs, links and places: their values, their choice and their words."""

import numpy as np
import pandas as pd
import pytest

import fraudsql
from cards import START, between, payments, with_parties
from fraudsql.errors import InputError
from fraudsql.reference.made import made_features
from staging import Staged

ROWS = with_parties(payments(rows=2000, days=130))
ROWS["currency"] = np.where(ROWS["id"] % 5, "EUR", "usd")
OLD, NEW = between(ROWS, 0, 125), between(ROWS, 126, 130)
KEYS = {"entities": ["card+mcc", "DeviceID", "none"], "ignore": ["response_code", "email"]}


@pytest.fixture(scope="module")
def plain():
    return Staged(ROWS)


@pytest.fixture(scope="module")
def listed():
    return Staged(OLD, **KEYS).table("feature_gains").set_index("name", drop=False)


@pytest.fixture(scope="module")
def trained(build, engine, listed):
    """Spark gets one feature of each kind, since it takes seconds to plan each sort."""
    names = listed["name"]
    if engine.name == "spark":
        names = names[
            names.str.contains(
                "device|place|speed|largest|last_amount|to_card_mean$|card_use|rate_7d|night$"
            )
        ]
    return build(OLD, select="+saved_models +history", gaussian_features=list(names), **KEYS)


def made(built):
    rows = built.table("transactions").set_index("transaction_id").sort_index()
    return rows, rows.filter(built.table("feature_gains")["name"])


def in_pandas(built, rows):
    return made_features(rows, built.table("input_columns"), built.table("feature_gains"), 7)


def assert_same(found, expected):
    pd.testing.assert_frame_equal(
        found[expected.columns],
        expected,
        check_dtype=False,
        check_names=False,
        rtol=1e-9,
        atol=1e-9,
    )


@pytest.mark.slow
def test_training_agrees_with_pandas(trained):
    rows, found = made(trained)
    expected = in_pandas(trained, rows)
    assert set(found) == set(expected) > {"device_linked_count_30d", "top_speed_6h"}
    assert_same(found, expected)


def test_values_worked_by_hand():
    rows = pd.DataFrame(
        [
            (0, "a", "x", 0.0, 1, 2),
            (1, "b", "x", 0.0, 0, None),
            (3, "c", "x", 0.0, 0, None),
            (3.25, "c", "y", 1.0, 0, None),
            (4, "a", "y", 0.0, 0, None),
            (5, "b", "y", 0.0, 0, None),
        ],
        columns=["time", "card", "device", "lat", "is_fraud", "reported"],
    ).assign(lon=0.5)
    for name in ("time", "reported"):
        rows[name] = START + pd.to_timedelta(rows[name], "D")
    expected = {
        "device_new_cards_7d": [1, 2, 3, 1, 2, 3],
        "device_frauds_60d": [0, 0, 1, 0, 0, 0],
        "card_frauds_60d": [0, 0, 0, 0, 1, 0],
        # Card a is reported on day 2, and uses y on day 4.
        "device_linked_count_30d": [0, 0, 1, 0, 0, 1],
        "days_since_first_device_use": [0, 1, 3, 0, 0.75, 1.75],
        "km_from_last_place": [np.nan, np.nan, np.nan, 111.195, 0, 0],
        "speed_from_last_place": [np.nan, np.nan, np.nan, 111.195 / 6.1, 0, 0],
    }
    settings = {"entities": ["device"], "latitude": "lat", "longitude": "lon"}
    found = Staged(
        rows.assign(id=range(6)),
        stage="inspect",
        label_time="reported",
        gaussian_features=list(expected),
        **settings,
    ).rows
    for name, values in expected.items():
        assert list(found[name]) == pytest.approx(values, nan_ok=True), name


def scored(built, frame, name):
    relation = built.add_table(frame.drop(columns=["is_fraud", "fraud_reported_at"]), name)
    saved = built.query(
        f"select {built.engine.name}_sql as sql from {built.schema}_store.saved_models"
    )
    query = f"""
        with fraudsql_input as (select * from {relation}),
        fraudsql_history as (select * from history)
        select fraudsql_source_row.id, fraudsql_features.* from ({saved["sql"][0]}) as scored"""
    return built.query(query).set_index("id").sort_index()


@pytest.mark.slow
def test_new_rows_get_the_values_of_a_rebuild(trained):
    rebuilt = Staged(
        pd.concat([OLD, NEW.assign(is_fraud=0, fraud_reported_at=pd.NaT)]),
        stage="inspect",
        gaussian_features=list(made(trained)[1]),
        **KEYS,
    ).rows
    batch = pd.concat([NEW, between(OLD, 120, 125)])
    with trained.engine.as_installed():
        found = scored(trained, batch, "batch")
    names = found.columns.intersection(made(trained)[1].columns)
    assert len(names) > 40
    assert_same(found, rebuilt.loc[found.index, names])

    first = NEW.nsmallest(1, "time")
    if trained.engine.name == "duckdb":
        assert_same(scored(trained, first, "alone"), found.loc[first["id"], names])


@pytest.mark.slow
def test_later_rows_and_labels_that_had_not_arrived_move_no_feature(listed):
    now = START + pd.Timedelta(days=95)
    changed = OLD.copy()
    is_later = changed["time"] > now
    for column in ["card", "merchant", "amount", "DeviceID", "ip_address", "shop_lat", "mcc"]:
        changed.loc[is_later, column] = changed.loc[is_later, column].array[::-1]
    is_unreported = changed["fraud_reported_at"] >= now
    changed.loc[is_unreported, ["is_fraud", "fraud_reported_at"]] = 0, pd.NaT
    is_found_later = (OLD["is_fraud"] == 0) & (OLD["id"] % 7 == 0)
    changed.loc[is_found_later, "is_fraud"] = 1
    changed.loc[is_found_later, "fraud_reported_at"] = changed["time"].clip(lower=now)
    changed = changed[~is_later | (changed["id"] % 3 > 0)].assign(
        time=changed["time"].mask(is_later, changed["time"] + pd.Timedelta(hours=30))
    )
    changed["fraud_reported_at"] = changed["fraud_reported_at"].mask(
        changed["fraud_reported_at"] < changed["time"], changed["time"]
    )

    names = list(listed["name"])
    before, after = (
        Staged(rows, stage="inspect", gaussian_features=names, **KEYS).rows[names]
        for rows in (OLD, changed)
    )
    earlier, later = (changed["id"][test(now)] for test in [OLD["time"].le, OLD["time"].gt])
    pd.testing.assert_frame_equal(after.loc[earlier], before.loc[earlier], check_exact=True)
    assert after.loc[later].ne(before.loc[later]).any().mean() > 0.95


def test_entities_and_places_are_found():
    found = fraudsql.inspect(ROWS.head(1200))
    assert found["entities"] == ["card", "merchant", "DeviceID", "email", "ip_address"]
    assert (found["roles"]["latitude"], found["roles"]["longitude"]) == ("shop_lat", "shop_lon")
    assert {"places", "links to known fraud", "domains and networks"} < set(found["candidates"])
    assert "email_domain" in found["features"]

    found = fraudsql.inspect(ROWS.head(300), entities=["none"], latitude="none")
    assert found["entities"] == ["card", "merchant"]
    assert "places" not in found["candidates"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"entities": ["is_fraud"]}, "can't be a key: it is the label"),
        ({"entities": ["nothing"]}, "names the column nothing"),
        ({"entities": ["DeviceID"], "time": "none", "label_time": "none"}, "needs a time"),
        ({"latitude": "shop_lat"}, "or neither"),
        ({"latitude": "shop_lon", "longitude": "shop_lat"}, "between -90 and 90"),
    ],
)
def test_a_setting_that_cannot_work_is_refused(settings, message):
    with pytest.raises(InputError, match=message):
        Staged(ROWS, **settings)


def test_the_features_of_a_small_table_agree_with_pandas(plain):
    assert_same(plain.rows, in_pandas(plain, plain.rows))


def test_a_value_that_many_rows_share_is_no_device(plain):
    rows = plain.rows
    is_known = rows["DeviceID"].notna() & (rows["DeviceID"] != "unknown")
    assert list(rows["device_count_1h"].notna()) == list(is_known)


def test_without_a_time_domains_networks_and_distances_remain():
    staged = Staged(ROWS.drop(columns=["time", "fraud_reported_at"]))
    names = set(staged.table("features")["name"])
    assert {"email_domain = mail0.example", "ip_address_network", "km_between_places_1_2"} < names
    expected = in_pandas(staged, staged.rows)
    assert_same(staged.rows, expected)


@pytest.mark.slow
def test_the_choice_finds_what_matters_and_reads_no_test_row(build, engine):
    rows = with_parties(payments(rows=9000, cards=150))[
        ["id", "time", "card", "amount", "is_fraud", "DeviceID"]
    ]
    rows["town_size"] = rows["card"] % 1000 * 7.5
    options = {"trial": {"rounds": 1, "depth": 2, "bins": 8} if engine.name == "spark" else {}}
    built = build(rows, select="+features", options=options)
    gains = built.table("feature_gains").sort_values("gain", ascending=False)
    assert "device" in gains["name"].iloc[0]
    assert 1 < gains["is_kept"].sum() <= 40
    features = set(built.table("features")["name"])
    assert features & set(gains["name"]) == set(gains.loc[gains["is_kept"], "name"])
    assert gains.set_index("name").loc["town_size", "family"] == "the cardholder"
    if engine.name == "duckdb":
        is_test = rows["id"].map(made(built)[0]["split"]).eq("test")
        changed = rows.assign(
            amount=rows["amount"].mask(is_test, 1.0), DeviceID=rows["DeviceID"].mask(is_test)
        )
        again = build(changed, select="+feature_gains").table("feature_gains")
        assert dict(again[["name", "gain"]].values) == dict(gains[["name", "gain"]].values)


def test_a_card_stays_in_one_part_and_its_town_tells_nothing():
    rows = payments(cards=200).dropna()
    rows["town"] = "town " + rows["card"].astype(str).str[-3:]
    rows["is_fraud"] = (rows["card"] % 10 == 0).astype(int)
    staged = Staged(rows, "encoded_rows", split="holdout", keep=["town"])
    fitted = staged.table("encoded_rows").query("encoding_part > 0").set_index("transaction_id")
    assert fitted.groupby(staged.rows["card"])["encoding_part"].nunique().max() == 1
    assert (fitted["f_town"] == 0).all()
    assert (
        staged.table("category_encodings")
        .query("part == 0 and staged_name == 'town'")["value"]
        .max()
        > 1
    )


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("device_new_cards_7d", 4, "4 new cards with this device in 7 days; usually 0"),
        ("device_new_cards_7d", 1, "1 new card with this device in 7 days; usually 0"),
        ("amount_to_card_mean", np.log(3.24), "the amount is 3.2 times this card's mean; usually"),
        ("days_since_card_use", 0.01, "14.4 min since this card's last payment; usually"),
        ("days_since_card_use", 30, "30 days or more since this card's last payment"),
        ("merchant_fraud_rate_7d", 0.25, "25% of this merchant's payments were fraud"),
        ("log_amount", np.log10(120.501), "the amount is 120.5"),
        ("is_night", 1, "before 06:00"),
        ("channel = chip", 0, "channel is not chip"),
        ("shop_lat", None, "shop_lat is missing"),
        ("shop_lat", 1e90, "shop_lat is a huge number"),
    ],
)
def test_words(plain, name, value, words):
    said = plain.macros.in_words(f"cast({'null' if value is None else float(value)} as double)")
    (found,) = plain.macros.fetch(f"select {said} as words from features where name = '{name}'")
    assert found["words"].startswith(words)
