"""A user's SQL conditions are judged beside the champion, or refused by name."""

import argparse

import pytest

import tables
from fraudsql import flags, settings
from fraudsql.errors import InputError

# On Spark, test_backtest.py compares these tables with DuckDB's, in one shared build.
pytestmark = pytest.mark.duckdb_only

RULES = {
    "it's {{ large }}": "amount > 40 -- a comment",
    "low x2": "x2 < -1 and channel like 'w%'",
    "never": "amount < 0",
}


@pytest.fixture(scope="module")
def frame():
    return tables.with_categories(tables.transactions())


@pytest.fixture(scope="module")
def built(build, frame):
    return build(frame, "+rule_metrics +scores", rules=RULES)


def test_rules_are_judged_on_the_test_rows_at_the_real_fraud_rate(built, frame):
    stored = built.query("""
        select split, is_flagged from transactions inner join scores using (transaction_id)
        order by transaction_id
    """)
    test = frame.join(stored).query("split == 'test'")
    is_fraud, rate = test["Class"] == 1, frame["Class"].mean()
    metrics = built.table("rule_metrics").set_index("rule_name")
    assert metrics["rule_condition"].to_dict() == RULES
    assert metrics.loc["never", ["alerts", "recall", "caught_amount"]].tolist() == [0, 0, 0]

    for name, is_met in {
        "it's {{ large }}": test["Amount"] > 40,
        "low x2": (test["x2"] < -1) & (test["channel"] == "web"),
    }.items():
        caught, false = rate * is_met[is_fraud].mean(), (1 - rate) * is_met[~is_fraud].mean()
        extra = test[is_met & ~test["is_flagged"]]
        expected = {
            "alerts": is_met.sum(),
            "precision": caught / (caught + false),
            "recall": is_met[is_fraud].mean(),
            "missed_amount": test["Amount"][is_fraud & ~is_met].sum(),
            "extra_alerts": len(extra),
            "extra_frauds": extra["Class"].sum(),
            "extra_amount": extra["Amount"] @ extra["Class"],
        }
        assert metrics.loc[name, list(expected)].to_dict() == pytest.approx(expected)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"big": "amout > 9"}, r"the rule big \(amout > 9\) is not a condition.*amout.*can use"),
        ({"big": "amount > and 9 ("}, "the rule big .* is not a condition.*syntax"),
        ({"one": "crad = 4111111100815660"}, r"the rule one \(crad = \.\.\.5660\)"),
        ({"big": "amount + 9"}, "neither true nor false"),
        ({"cheat": "is_fraud = 1"}, "the rule cheat .* is not a condition"),
        ({"gaussian": "amount > 9"}, "has the name of a detector"),
        ("amount > 9", "must be SQL conditions by name"),
    ],
)
def test_a_bad_rule_is_refused_before_anything_is_fitted(build, frame, rules, message):
    with pytest.raises(InputError, match=message):
        build(frame, "+transactions", rules=rules)


def test_the_flag_takes_a_name_and_a_condition():
    parser = argparse.ArgumentParser(exit_on_error=False)
    flags.add_flags(parser, "operations")
    options = parser.parse_args(["--rule", "night = Hour <= 5", "--rule", "web=channel = 'web'"])
    with settings.given(vars(options), ["operations"]) as given:
        assert given == {"rules": {"night": "Hour <= 5", "web": "channel = 'web'"}}
    with pytest.raises(argparse.ArgumentError, match="give a name and some SQL"):
        parser.parse_args(["--rule", "amount >= 220"])
