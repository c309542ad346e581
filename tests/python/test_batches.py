"""The mistakes of a month of scoring and feedback are refused, or can be undone."""

import re

import duckdb
import numpy as np
import pandas as pd
import pytest

from cards import START, between
from fraudsql.errors import InputError
from fraudsql.macros import Macros
from team import Team

SCORE = "decisions_on_new_rows"
FEATURES = "risk,log_amount,channel,card_count_30d,merchant_fraud_rate_30d"


def payments(rows=4000, days=50):
    random = np.random.default_rng(0)
    is_fraud = random.random(rows) < 0.05
    shops = [*(f"shop {number}" for number in range(39)), "ref 4111.1111.0081.5660"]
    return pd.DataFrame(
        {
            "id": (7_000_000_000_000_000 + np.arange(rows)).astype(str),
            "time": START + pd.to_timedelta(np.sort(random.integers(0, days * 86400, rows)), "s"),
            "card": (4_111_111_100_000_000 + 7919 * random.integers(0, 900, rows)).astype(str),
            "merchant": random.choice(shops, rows),
            "amount": random.lognormal(3.5, 0.8, rows).round(2),
            "channel": random.choice(["store", "online"], rows),
            "risk": (random.normal(size=rows) + 3 * is_fraud).round(3),
            "unread": random.normal(size=rows),
            "is_fraud": np.where(is_fraud, "bad", "good"),
        }
    )


ROWS = payments()
OLD = between(ROWS, 0, 47)
DAY, NEXT = (between(ROWS, day, day).drop(columns="is_fraud") for day in (48, 49))
SETTINGS = {"gaussian_features": FEATURES.split(","), "fraud_value": "bad", "label_delay_days": 1}
BURST = pd.concat([DAY] * 8).assign(
    id=lambda rows: [f"burst {number}" for number in range(len(rows))],
    time=lambda rows: DAY["time"].max() + pd.to_timedelta(np.arange(len(rows)), "s"),
    card=lambda rows: (5_500_000_000_000_000 + np.arange(len(rows))).astype(str),
    merchant="new shop",
    amount=lambda rows: np.linspace(0.1, 1, len(rows)),
    channel="api",
)


def rounded(keys):
    return keys.str[:15] + "0"


def shortened(keys):
    return keys.astype(float).map("{:.5E}".format)


@pytest.fixture(scope="module")
def trained(build):
    return build(OLD, select="+review_queue +history", **SETTINGS)


@pytest.fixture
def team(trained, tmp_path):
    if trained.engine.name != "duckdb":
        pytest.skip("the command line runs on DuckDB")
    return Team(trained.folder).copy(tmp_path)


def score(team, rows, *flags, status=0):
    out = team.folder / "scores.parquet"
    return team.run("score", team.file(rows, "new.csv"), "--out", out, *flags, status=status)


def written(team):
    return pd.read_parquet(team.folder / "scores.parquet")


def feedback(team, rows, *flags, status=0):
    return team.run(
        "feedback", team.file(pd.DataFrame(rows), "verdicts.csv"), *flags, status=status
    )


def name_in(printed):
    return re.search(r"fraudsql undo (\w+)", printed)[1]


def live(team):
    tables = ["decisions", "feedback", "history", "review_queue_ranking"]
    return [team.query(f"from {table} order by all").to_csv() for table in tables]


REFUSED = {
    "card holds '4.11111E+15'": DAY.head(1).assign(card=shortened(DAY["card"])),
    "card is rounded to 15 digits": DAY.assign(card=rounded(DAY["card"])),
    "card is rounded": DAY[DAY["card"].isin(OLD["card"]) & (DAY["card"].str[-1] != "0")]
    .head(1)
    .assign(card=rounded(DAY["card"])),
    "id is rounded": DAY[::10].assign(id=rounded(DAY["id"])),
    "risk is empty in every row": DAY.assign(risk=None),
    "merchant is empty": DAY.assign(merchant=None),
    "channel seems recoded: 'online'": DAY.replace({"online": "ECOM"}),
    "merchant seems recoded": DAY.assign(merchant=DAY["merchant"].str.upper()),
    "amount seems to be in another unit, such as cents": DAY.assign(
        amount=(DAY["amount"] * 100).round()
    ),
    "amount seems to be in another unit:": DAY.assign(amount=DAY["amount"] / 100),
    "risk seems to be in another unit": DAY.assign(risk=DAY["risk"] * 100),
    "time starts 365 days after": DAY.assign(time=DAY["time"] + pd.Timedelta(days=365)),
    "time holds times far smaller": DAY.assign(time=DAY["time"] - (START - pd.Timestamp(0))),
    "risk holds '1e+200' in row 1": DAY.assign(risk=1e200),
}


@pytest.mark.duckdb_only
@pytest.mark.parametrize("message", REFUSED)
def test_a_changed_batch_is_refused_by_column_and_cause(team, message):
    assert f"the column {message}" in score(team, REFUSED[message], status=2)
    assert team.query("from decisions").empty
    assert not (team.folder / "scores.parquet").exists()


@pytest.mark.duckdb_only
@pytest.mark.parametrize(
    "rows",
    [
        DAY.head(3).assign(amount=[2000, 3000, 5000], channel="phone", risk=None),
        DAY.assign(channel=DAY["channel"].mask(DAY.index % 3 == 0, "app"), unread=None),
        BURST,
        pd.concat([DAY, BURST]),
    ],
    ids=["small", "new level", "card testing", "card testing in a day"],
)
def test_unusual_traffic_passes(team, rows):
    score(team, rows, "--no-log")
    assert len(written(team)) == len(rows)


@pytest.mark.parametrize(
    ("first", "now", "cause"),
    [
        (1.7e9, (1.71e12, 1.72e12), "larger"),
        (1.7e9, (19_800, 19_801), "smaller"),
        (0, (6e9, 6.1e9), "larger"),
        (0, (70, 71), "smaller"),
        (0, (0, 86_400), None),
        (0, (6e6, 6.1e6), None),
    ],
)
def test_numeric_times_in_another_unit(first, now, cause):
    macros = Macros(duckdb.connect().execute("create table decisions (time_seconds double)"))
    usual = {"first": first, "last": first + 6e6, "total": 6000, "filled": 6000}
    found = {"rows": 90, "time_seconds": {"first": now[0], "last": now[1], "filled": 90}}
    time = {"key": "time_seconds", "kind": "time", "is_read": True}
    changes = macros.batch_changes({}, [time], found, {"time_seconds": usual})
    assert [change[1] for change in changes] == ([cause] if cause else [])


@pytest.mark.parametrize(
    ("before", "after", "cause"),
    [("004217", "4217", "unpadded"), ("b1|4111111100815660", "b1|4,11111E+15", "shortened")],
)
def test_padded_and_joined_cards(before, after, cause):
    macros = Macros(duckdb.connect())
    card = [{"key": "card", "kind": "card"}]
    usual, now = (
        macros.measure_values(f"(select unnest({cards}) as card)", card)
        for cards in ([before, "104217"], [after, "104217"])
    )
    assert macros.batch_changes({}, card, usual, usual) == []
    assert macros.batch_changes({}, card, now, usual)[0][1] == cause


@pytest.mark.duckdb_only
def test_an_accepted_change_is_remembered_until_its_batch_is_undone(team):
    first, second = (rows.replace({"online": "ECOM"}) for rows in (DAY, NEXT))
    batch = name_in(score(team, first, "--accept-changes"))
    team.run("threshold", 9)
    score(team, second, "--no-log")
    assert "risk is empty" in score(team, second.assign(risk=None), status=2)
    team.run("undo", batch)
    assert "recoded" in score(team, second, "--no-log", status=2)
    assert "1e+200" in score(team, DAY.assign(risk=1e200), "--accept-changes", status=2)


@pytest.mark.duckdb_only
def test_in_a_growing_file_the_new_rows_are_checked(team):
    score(team, DAY)
    assert "recoded" in score(team, pd.concat([DAY, NEXT.replace({"online": "ECOM"})]), status=2)


@pytest.mark.duckdb_only
def test_mangled_ids_in_feedback_label_nothing(team):
    ids = OLD["id"][[13, 27, 141]]
    assert "rounded to 15 digits" in feedback(team, rounded(ids), status=2)
    assert "has lost digits" in feedback(team, shortened(ids), status=2)
    assert team.query("from feedback").empty
    feedback(team, OLD["id"][[13, 20]])
    feedback(team, OLD["id"][[30]], "--accept-changes")
    assert sorted(team.query("from feedback")["id"]) == list(OLD["id"][[13, 20, 30]])


@pytest.mark.duckdb_only
def test_an_unknown_verdict_is_refused_until_it_is_named(team):
    ids, flags = OLD["id"][1:4], ["--fraud-value", "confirmed"]
    for word in ["pending", "confrimed"]:
        rows = {"id": ids, "verdict": ["confirmed", "genuine", word]}
        assert f"'{word}' in row 3" in feedback(team, rows, *flags, status=2)
    assert "'open'" in feedback(team, {"id": ids, "is_fraud": ["bad", "good", "open"]}, status=2)

    rows = {"id": ids, "verdict": ["Confirmed", "cleared", None]}
    assert "1 fraud, 1 authentic" in feedback(team, rows, *flags, "--authentic-value", "Cleared")
    assert "1 fraud, 2 authentic" in feedback(
        team, {"id": ids, "is_fraud": ["good", "bad", "good"]}
    )


@pytest.mark.duckdb_only
def test_a_threshold_on_a_probability_lies_between_0_and_1(all_detectors, tmp_path):
    team = Team(all_detectors.folder).copy(tmp_path)
    for threshold, detector in [(25, "boosting"), (-1, "blend"), (2, "isolation_forest")]:
        assert "would flag" in team.run("threshold", threshold, "--detector", detector, status=2)
    team.run("threshold", 0.25, "--detector", "boosting")
    team.run("threshold", 25, "--detector", "gaussian")


@pytest.mark.duckdb_only
@pytest.mark.parametrize("flags", [[], ["--id", "none"]])
def test_logged_rows_keep_their_decisions_and_reasons(team, flags):
    score(team, DAY, "--reasons", *flags)
    first = written(team)
    feedback(team, between(OLD, 20, 47).query("merchant < 'shop 2'")["id"])
    score(team, DAY, "--no-log")
    assert (written(team)["decision"] != first["decision"]).any()
    assert first["reason_1"].notna().any()
    score(team, DAY, "--reasons", *flags)
    pd.testing.assert_frame_equal(written(team), first)


@pytest.mark.duckdb_only
def test_no_scores_appear_unless_the_log_commits(team, monkeypatch):
    def fail(connection):
        raise duckdb.TransactionException("Failed to commit")

    monkeypatch.setattr(duckdb.DuckDBPyConnection, "commit", fail)
    assert "logged as" not in score(team, DAY, status=1)
    assert not (team.folder / "scores.parquet").exists()
    assert team.query("from decisions").empty


@pytest.mark.duckdb_only
def test_a_row_of_totals_under_text_ids_is_not_scored(team):
    total = pd.DataFrame({"id": ["Total"], "amount": [DAY["amount"].sum()]})
    assert "totals" in score(team, pd.concat([DAY.assign(id="p" + DAY["id"]), total]), status=2)


@pytest.mark.duckdb_only
def test_the_queue_shows_no_card_in_a_merchants_name(team):
    printed = team.run("queue", "--day", "all")
    assert "ref ...5660" in printed
    assert "0081.5660" not in printed


@pytest.mark.duckdb_only
@pytest.mark.slow
def test_an_undone_batch_leaves_no_trace_and_can_be_scored_again(team):
    before = live(team)
    batch = name_in(score(team, DAY.assign(amount=DAY["amount"] * 2)))
    feedback(team, DAY["id"].head(3))
    assert "came before with other values" in score(team, DAY, status=2)
    assert f"{len(DAY)} decisions, and the 3 verdicts" in team.run("undo", batch)
    assert live(team) == before
    assert len(team.query("from main_store.decisions")) == len(DAY)
    assert "no training or logged scoring has seen" in feedback(team, DAY["id"].head(3), status=2)
    assert "has been withdrawn" in team.run("undo", batch, status=2)

    for _ in range(2):
        batch = name_in(score(team, DAY))
        assert len(team.query("from history")) == len(OLD) + len(DAY)
        team.run("undo", batch)
    assert live(team) == before


@pytest.mark.duckdb_only
def test_undone_feedback_restores_the_earlier_verdicts(team):
    feedback(team, {"id": OLD["id"][:3], "verdict": "authentic"})
    before = live(team)
    team.run("undo", name_in(feedback(team, OLD["id"][:9])))
    assert live(team) == before


@pytest.mark.duckdb_only
def test_a_row_that_another_batch_also_logged_stays_in_the_history(team):
    batch = name_in(score(team, DAY, "--id", "none"))
    score(team, pd.concat([DAY.tail(30), NEXT]), "--id", "none")
    team.run("undo", batch)
    assert len(team.query("from history")) == len(OLD) + 30 + len(NEXT)


def test_dbt_checks_accepts_and_undoes_too(trained):
    recoded = trained.add_source(DAY.replace({"online": "ECOM"}), "recoded")
    with pytest.raises(InputError, match="channel seems recoded"):
        trained.run(SCORE, new_rows=recoded)
    verdicts = trained.add_source(DAY[["id"]].head(3), "listed")
    trained.run(f"feedback {SCORE}", accept_changes=True, feedback=verdicts)
    assert "channel recoded" in trained.table(f"{trained.schema}_store.batches")["accepted"].item()

    batch = name_in(trained.said[-1])
    trained.project().dbt("run-operation", "undo", "--args", f"{{batch: '{batch}'}}")
    assert trained.table("decisions").empty
    assert trained.table("feedback").empty
