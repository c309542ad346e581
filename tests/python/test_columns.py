"""How the columns of real exports are understood."""

import json

import duckdb
import numpy as np
import pandas as pd
import pytest
import yaml

from fraudsql.cli import main
from fraudsql.errors import InputError
from fraudsql.macros import Macros
from fraudsql.reference.check import differences

N = 1200
RANDOM = np.random.default_rng(0)
SECONDS = np.sort(RANDOM.choice(70 * 1440, N, replace=False)) * 60 + 1_772_323_200
WHEN = pd.Series(pd.to_datetime(SECONDS, unit="s"))
MIDNIGHT = SECONDS // 86400 * 86400
FRAUD = (RANDOM.random(N) < 0.1).astype(int)
AMOUNT = RANDOM.lognormal(3, 1, N).round(2)
USER, SHOP, NOISE = RANDOM.integers(0, 60, N), RANDOM.integers(0, 25, N), RANDOM.normal(size=N)
EARLIER = WHEN - pd.to_timedelta(RANDOM.integers(1, 400, N), unit="D")


def understood(columns, **settings):
    """The macros, over the table `given`, and its columns' descriptions."""
    connection = duckdb.connect()
    connection.register("given", pd.DataFrame(columns))
    macros = Macros(connection, {"source": "given", **settings}, say=lambda line: None)
    return macros, macros.describe_columns("given")


def roles(columns, **settings):
    macros, described = understood(columns, **settings)
    return {role: column["name"] for role, column in macros.by_role(described).items()}


def uses(columns, **settings):
    described = understood(columns, **settings)[1]
    return {one["name"]: one["use"] or one["left_out"] for one in described if not one["role"]}


@pytest.fixture
def inspect(tmp_path, capsys):
    def run(columns, *flags):
        pd.DataFrame(columns).to_csv(tmp_path / "rows.csv", index=False)
        status = main(["inspect", str(tmp_path / "rows.csv"), "--json", *map(str, flags)])
        printed = capsys.readouterr()
        return printed.err if status else json.loads(printed.out)

    return run


@pytest.mark.parametrize(
    "names",
    [
        ("Created (UTC)", "Gross EUR", "Card Fingerprint", "Merchant Name", "has_cbk"),
        ("EVENT_TIMESTAMP", "order_price", "nameOrig", "nameDest", "Is Fraud?"),
        ("purchaseTime", "PURCHASEVALUE", "user_id", "payee_account", "Chargeback Flag"),
        ("Datum", "Betrag", "account no", "store_id", "isfraud"),
    ],
)
def test_roles_are_found_from_the_words_of_names(names):
    others = {"signup_time": EARLIER, "fee_amount": AMOUNT / 9, "card_type": SHOP % 3}
    columns = others | dict(zip(names, [WHEN, AMOUNT, USER, SHOP, FRAUD], strict=True))
    wanted = ("time", "amount", "card", "merchant", "label")
    assert roles(columns) == dict(zip(wanted, names, strict=True))


def test_values_rule_a_name_out():
    columns = {
        "Card": AMOUNT,
        "customer_id": USER,
        "order_id": SHOP,
        "hour": WHEN.dt.hour,
        "payer": pd.Series(USER).where(FRAUD == 1),
        "chargeback": AMOUNT,
    }
    assert roles(columns) == {"card": "customer_id"}


@pytest.mark.parametrize(
    ("columns", "settings", "message"),
    [
        ({"order_date": WHEN, "payment_date": EARLIER}, {}, "order_date or payment_date.*--time"),
        ({"debit": AMOUNT, "credit": AMOUNT}, {}, r"--amount.*debit\+credit"),
        ({"step": np.arange(N)}, {}, "step count.*--time-unit"),
        ({"is_legit": 1 - FRAUD}, {}, "is_legit say which rows are frauds.*--label"),
        ({"time": np.where(USER, SECONDS, 0)}, {}, "time holds '0'"),
        ({"date": np.where(USER, 20260301, 20260231)}, {}, "date holds '20260231'"),
        ({"date": WHEN.dt.floor("D"), "time": np.where(USER, "10:30", "25:00")}, {}, "'25:00'"),
        ({"opened": WHEN}, {"keep": "opened"}, "--keep.*opened.*a date"),
        ({"amount": AMOUNT}, {"categories": "amount", "amount": "amount"}, "it is the amount"),
        ({"x": NOISE}, {"keep": "x", "ignore": "x"}, "--keep.*ignored"),
        ({"time": WHEN}, {"time_unit": "hours"}, "--time-unit.*holds dates"),
        ({"x": NOISE}, {"time_unit": "hours"}, "--time-unit.*needs a time"),
        ({"x": NOISE}, {"fraud_value": "bad"}, "--fraud-value.*needs a label"),
        ({"x": SHOP}, {"currency": "x"}, "--currency.*needs an amount"),
        ({"is_fraud": FRAUD}, {"flag_share": 0.1}, "--flag-share.*without labels"),
    ],
)
def test_a_doubt_or_a_setting_without_effect_stops(columns, settings, message):
    with pytest.raises(InputError, match=message):
        understood(columns, **settings)


def spelled(pattern):
    return WHEN.dt.strftime(pattern)


CALENDAR = {"Year": WHEN.dt.year, "Month": WHEN.dt.month, "Day": WHEN.dt.day}


@pytest.mark.parametrize(
    ("columns", "settings", "seconds"),
    [
        ({"time": SECONDS}, {}, SECONDS),
        ({"ts": SECONDS * 1000}, {}, SECONDS),
        ({"created": SECONDS * 10**9}, {}, SECONDS),
        ({"date": spelled("%Y%m%d").astype(int)}, {}, MIDNIGHT),
        ({"time": spelled("%Y%m%d%H%M%S")}, {}, SECONDS),
        ({"time": SECONDS / 86400 + 25569}, {}, SECONDS),
        ({"Date": MIDNIGHT // 86400 + 25569}, {}, MIDNIGHT),
        ({"Date": WHEN.dt.floor("D"), "Time": spelled("%I:%M %p")}, {}, SECONDS),
        ({"tx_date": spelled("%Y-%m-%d"), "tx_time": spelled("%H%M%S").astype(int)}, {}, SECONDS),
        (CALENDAR | {"Time": spelled("%H:%M")}, {}, SECONDS),
        (CALENDAR | {"Hour": WHEN.dt.hour, "Minute": WHEN.dt.minute}, {}, SECONDS),
        ({"year": spelled("%Y"), "month": spelled("%m"), "day": spelled("%d")}, {}, MIDNIGHT),
        ({"b": WHEN.dt.time, "a": WHEN.dt.floor("D")}, {"time": "a+b"}, SECONDS),
        ({"Time": np.arange(N) + 44_000}, {}, np.arange(N) + 44_000),
        ({"hour": np.arange(N)}, {}, np.arange(N) * 3600),
        ({"step": np.arange(N)}, {"time_unit": "days"}, np.arange(N) * 86400),
    ],
)
def test_spellings_of_a_time(columns, settings, seconds):
    macros, described = understood(columns, **settings)
    time = macros.by_role(described)["time"]
    found = macros.fetch(f"select {macros.seconds(time)} as seconds from given")
    np.testing.assert_allclose([row["seconds"] for row in found], seconds, atol=1e-3, rtol=0)
    assert time["holds_dates"] == (seconds[0] > 1e9)


def test_what_each_other_column_becomes():
    columns = {
        "time": WHEN,
        "is_fraud": FRAUD,
        "isFlaggedFraud": FRAUD * (USER < 5),
        "outcome": np.where(FRAUD, "fraud", "legit"),
        "prior_fraud": USER % 2,
        "MCC": 5400 + SHOP,
        "billing_zip": 90000.0 + USER,
        "zip_distance": USER,
        "x": SHOP,
        "items": SHOP,
        "opened": EARLIER,
        "posted": WHEN + pd.Timedelta(hours=2),
        "card_expiry": WHEN + (WHEN - EARLIER),
    }
    assert uses(columns, categories="x") == {
        **dict.fromkeys(["isFlaggedFraud", "outcome"], "looks like a label"),
        **dict.fromkeys(["MCC", "billing_zip", "x"], "category"),
        **dict.fromkeys(
            ["prior_fraud", "zip_distance", "items", "opened", "card_expiry"], "number"
        ),
        "posted": "written after the event",
    }
    assert uses(columns, keep=["posted", "MCC"]).items() >= {
        ("posted", "number"),
        ("MCC", "number"),
    }


def test_without_labels_a_refund_is_left_out():
    assert uses({"Amount Refunded": AMOUNT}) == {"Amount Refunded": "written after the event"}


def test_labels_in_words_and_in_several_columns(inspect):
    found = inspect({"x": NOISE, "verdict": np.where(FRAUD, "Fraud", "legit")})
    assert (found["roles"]["label"], found["frauds"]) == ("verdict", FRAUD.sum())
    columns = {"a": FRAUD, "b": USER < 3, "out": pd.Series(AMOUNT).where(USER < 9), "in": 1}
    found = inspect(columns, "--label", "a+b", "--amount", "out+in")
    assert found["frauds"] == (FRAUD | (USER < 3)).sum()
    assert found["amount_sum"] == pytest.approx(AMOUNT[USER < 9].sum() + N)
    reversed_ = {"x": NOISE, "is_legit": 1 - FRAUD}
    assert "Say which means fraud" in inspect(reversed_, "--label", "is_legit")


def test_training_without_labels_says_so():
    macros, said = understood({"x": NOISE})[0], []
    macros.say = said.append
    macros.describe_columns("given")
    assert "no column is the label" in said[0]


def test_columns_written_after_the_event_stop_training_and_strong_ones_pass(inspect):
    nearly = FRAUD ^ (np.arange(N) % 150 == 0)
    found = inspect(
        {
            "is_fraud": FRAUD,
            "case": np.where(nearly, RANDOM.choice(["won", "lost"], N), ""),
            "stage": np.where(nearly, "closed", "settled"),
            "loss": AMOUNT * nearly,
            "dispute_note": np.where(USER < 3, "x", ""),
            "strong": NOISE + 4 * FRAUD,
            "is_abroad": (FRAUD == 1) | (USER < 6),
        }
    )
    assert found["features"] == ["strong", "is_abroad"]
    assert [problem.split()[2] for problem in found["problems"]] == [
        *("case", "stage", "loss", "dispute_note")
    ]


def test_a_written_config_is_read_back_and_flags_override_it(inspect, tmp_path):
    columns = {"step": np.arange(N), "No": USER, "mcc": SHOP, "x": NOISE, "is_fraud": FRAUD}
    path = tmp_path / "team.yml"
    found = inspect(columns, "--time-unit", "hours", "--card", "No", "--write-config", path)
    assert (found["entities"], found["categories"]) == (["No"], ["mcc"])
    assert yaml.safe_load(path.read_text()).items() >= {("time", "step"), ("time_unit", "hours")}
    assert inspect(columns, "--config", path) == found
    path.write_text("card: No\ntime-unit: hours\nignore: x")
    found = inspect(columns, "--config", path, "--card", "none")
    assert (found["roles"]["card"], found["left_out"]["x"]) == (None, "ignored")
    path.write_text("lable: x")
    assert "has lable, which is no setting" in inspect(columns, "--config", path)
    assert "--sheet is for a workbook" in inspect(columns, "--sheet", "May")


YEN = RANDOM.random(N) < 0.3
EXPORT = pd.DataFrame(
    CALENDAR
    | {
        "Time": spelled("%I:%M %p"),
        "User": USER,
        "Card": SHOP % 2,
        "Amount": np.where(YEN, (AMOUNT * 150).round(), AMOUNT),
        "Currency": np.where(YEN, "JPY", "usd"),
        "opened_date": EARLIER.dt.strftime("%Y%m%d").astype(int),
        "response": np.where(
            RANDOM.random(N) < 0.05 + 0.7 * FRAUD, "59", np.where(USER % 2, "05", "N7")
        ),
        "is_fraud": FRAUD,
    }
)


@pytest.mark.slow
def test_an_export_is_staged_and_its_saved_model_agrees(build):
    features = ["response", "log_amount", "days_since_opened_date", "amount_to_card_mean"]
    built = build(EXPORT, "+saved_models +scores", gaussian_features=features)
    rows = built.table("transactions order by transaction_id")
    assert built.table("dataset")["split_kind"][0] == "time"
    assert rows["time_seconds"].tolist() == SECONDS.tolist()
    assert rows["card"].tolist() == [f"{u}|{c}" for u, c in zip(USER, SHOP % 2, strict=True)]
    np.testing.assert_allclose(
        rows["days_since_opened_date"], (WHEN - EARLIER.dt.floor("D")) / pd.Timedelta(days=1)
    )
    means = (
        EXPORT.set_index(WHEN)
        .groupby(["User", "Card", "Currency"])["Amount"]
        .transform(lambda amounts: amounts.rolling("30D", closed="both").mean())
    )
    np.testing.assert_allclose(rows["card_mean_amount_30d"], means)
    sizes = built.table("feature_values order by transaction_id")["f_log_amount"]
    assert abs(sizes[YEN].mean() - sizes[~YEN].mean()) < 0.1
    assert not any(found.is_mismatch for found in differences(built.query))

    respelled = EXPORT["response"].replace({"59": "59.0", "05": "5"})
    new = built.add_table(EXPORT.assign(response=respelled, n=range(N)), "new")
    rescored = built.query(built.render("{{ fraudsql.score('" + new + "') }}")).sort_values("n")
    stored = built.table("scores order by transaction_id")["score"]
    np.testing.assert_allclose(rescored["score"], stored, rtol=1e-9)


def test_a_saved_model_remembers_how_its_files_were_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = pd.DataFrame(
        {
            "till": SHOP,
            "receipt": np.arange(N),
            "date": spelled("%d/%m/%Y %H:%M"),
            "amount": AMOUNT,
            "mcc": 5400 + USER % 5,
            "is_fraud": FRAUD,
        }
    )
    rows.to_csv("past.csv", sep=";", decimal=",", index=False)
    assert main(["train", "past.csv", "--detector", "gaussian", "--id", "till+receipt"]) == 0
    (tmp_path / "new.csv").write_text(
        "till;receipt;date;amount;mcc\n7;9000;11/05/2026 10:00;1,250;N7"
    )
    assert main(["score", "new.csv", "--out", "scores.csv"]) == 0
    (tmp_path / "verdicts.csv").write_text("till,receipt,is_fraud\n7,9000,1")
    assert main(["feedback", "verdicts.csv"]) == 0
    with duckdb.connect("fraudsql.duckdb") as connection:
        logged = connection.sql(
            "select id, time_seconds, amount, is_fraud from feedback"
        ).fetchall()
    assert logged == [("7|9000", pd.Timestamp("2026-05-11 10:00").timestamp(), 1.25, 1)]


def test_a_labels_arrival_is_neither_the_time_nor_a_feature(inspect):
    reported = (WHEN + pd.Timedelta(days=3)).where(FRAUD == 1)
    found = inspect({"fraud_reported_at": reported, "Datum": WHEN, "is_fraud": FRAUD})
    assert (found["roles"]["time"], found["roles"]["label_time"]) == ("Datum", "fraud_reported_at")
    assert found["features"] == ["Hour"]


def test_a_busy_table_counts_its_time_in_seconds_unless_it_has_few_values():
    def unit(span):
        column = {"name": "Time", "type": "integer", "filled": 10**7, "fractions": 0}
        column |= {"minimum": 0, "median": span / 2, "maximum": span}
        Macros(None)._settle_unit("given", column, None)
        return column["time_unit"]

    assert unit(2 * 86400) == "seconds"
    with pytest.raises(InputError, match="--time-unit"):
        unit(365 * 24)
