"""Rules decide beside the model, in one order, wherever a saved model scores."""

import re
import shlex

import duckdb
import numpy as np
import pandas as pd
import pytest

import fraudsql
from desk import FIRST, OLD, ROWS, SECOND, SELECT, SETTINGS, THIRD, add, scored
from fraudsql import InputError
from fraudsql.macros import Macros
from fraudsql.paths import DIRECTORY
from team import Team

pytestmark = pytest.mark.duckdb_only  # On Spark, test_decisions.py covers the rules.
slow = pytest.mark.slow

STOLEN = SECOND["card"].iloc[::5]
RULES = [
    {"name": "large", "then": "review", "when": "amount > 45 -- or so"},
    {
        "name": "own",
        "then": "allow",
        "when": "\"order text\" like '%1 of O''Neil' or holder = 'Bo'",
    },
    {"name": "bets", "then": "block", "when": "mcc = 7995 and card_count_7d > 1 and risk > 0"},
]


@pytest.fixture(scope="module")
def trained(build):
    return build(OLD, select=SELECT, block_precision=0.3, **SETTINGS)


@pytest.fixture
def team(trained, tmp_path):
    return Team(trained.folder).copy(tmp_path)


def expected(rows, model_decisions, seen):
    """The decision and the rule, from pandas. `seen` are the rows that the history holds."""
    earlier = rows.merge(seen, on="card", suffixes=("", "_past"))
    gaps = earlier["time"] - earlier["time_past"]
    is_busy = rows["id"].isin(earlier["id"][(gaps > pd.Timedelta(0)) & (gaps <= "7D")])
    tests = {
        "bets": (rows["mcc"] == 7995) & is_busy & (rows["risk"] > 0),
        "stolen": rows["card"].isin(STOLEN),
        "own": rows["order text"].str.endswith("1 of O'Neil") | (rows["holder"] == "Bo"),
        "large": (rows["amount"] > 45) & (np.asarray(model_decisions) != "block"),
    }
    rule = np.select([*tests.values()], [*tests], "")
    assert set(rule) == {"", *tests}
    actions = ["block", "block", "allow", "review"]
    return list(zip(np.select([*tests.values()], actions, model_decisions), rule, strict=True))


def outcomes(frame):
    return list(zip(frame["decision"], frame["rule"].fillna(""), strict=True))


def test_every_way_of_scoring_applies_the_rules_in_their_order(team):
    rows = pd.concat([FIRST, SECOND])
    plain = scored(team, rows, log=False)
    assert "rule" not in plain and "block" in set(plain["decision"])
    for rule in RULES:
        add(team, **rule)
    listed = pd.DataFrame({"Card": [*(STOLEN.astype(str) + ".0"), *map(str, range(100_000))]})
    team.run(
        "rule", "add", "stolen", "--column", "card", "--then", "block",
        "--in", team.file(listed, "stolen.csv"),
    )  # fmt: skip

    wanted = expected(rows, plain["decision"], pd.concat([OLD, rows]))
    ruled = scored(team, rows)
    assert outcomes(ruled) == wanted
    assert list(ruled["is_flagged"]) == [decision != "allow" for decision, _ in wanted]
    np.testing.assert_array_equal(ruled["score"], plain["score"])
    assert outcomes(team.query("from decisions order by time_seconds")) == wanted

    (entry,) = fraudsql.explain(ruled.query("rule == 'large'")["id"].iloc[0], db=team.database)
    assert (entry["decision"], entry["rule"]["condition"]) == ("review", RULES[0]["when"])

    shell = f"from fraudsql_score('{team.file(rows, 'today.csv')}') order by id"
    assert outcomes(team.query(shell)) == wanted
    with duckdb.connect() as elsewhere:
        elsewhere.register("new_transactions", rows)
        elsewhere.register("history", team.query("from history"))
        exported = elsewhere.sql(fraudsql.export(db=team.database)).df()
    assert outcomes(exported.sort_values("id")) == wanted


@slow
def test_dbt_adds_applies_explains_and_forgets(build):
    built = build(OLD, select=SELECT, by_dbt=True, block_precision=0.3, **SETTINGS)

    def operation(macro, **arguments):
        built.said.clear()
        built.project().dbt("run-operation", macro, "--args", pd.Series(arguments).to_json())
        return "\n".join(built.said)

    rows = pd.concat([FIRST, SECOND])
    today = built.add_table(rows, "today")
    score = f"{{{{ fraudsql.score('{today}') }}}}"
    plain = built.query(built.render(score)).sort_values("id")
    wanted = expected(rows, plain["decision"], pd.concat([OLD, rows]))
    for rule in RULES:
        operation("add_rule", **rule)
    listed = built.add_table(STOLEN.to_frame(), "stolen")
    operation("add_rule", name="stolen", then="block", column="card", values=listed)
    with pytest.raises(InputError, match=r"can't run.*amout"):
        operation("add_rule", name="typo", then="block", when="amout > 1")

    assert outcomes(built.query(built.render(score)).sort_values("id")) == wanted
    export = "fraudsql.scoring_select(fraudsql.saved_model(), 'today', 'history', target.type)"
    exported = built.render("{% do ref('saved_models') %}{{ " + export + " if execute }}")
    assert "rule_values" not in exported
    assert outcomes(built.query(exported).sort_values("id")) == wanted
    built.run("decisions_on_new_rows", by_dbt=True, new_rows=today)
    logged = built.table("decisions").sort_values("time_seconds")
    assert outcomes(logged) == wanted

    operation("remove_rule", name="bets")
    assert set(built.table("active_rules")["name"]) == {"large", "own", "stolen"}
    blocked = logged.query("rule == 'bets'").iloc[0]
    said = operation("explain", id=blocked["id"])
    assert "The rule bets decided: block when mcc = 7995" in said and "card_count_7d" in said

    cases = built.query(built.render("{{ fraudsql.review_cases() }}"))
    cases = cases.assign(id=cases["transaction_id"].astype(int)).merge(SECOND, on="id")
    assert len(cases) and list(cases["order text_x"]) == list(cases["order text_y"])
    assert cases["reasons"].notna().any() and cases["recent"].notna().any()
    assert len(built.query(built.render("{{ fraudsql.stored_rows() }}"))) == len(OLD) + len(rows)

    card = STOLEN.iloc[0]
    operation("forget", card=str(card))
    assert len(built.table("history")) == (pd.concat([OLD, rows])["card"] != card).sum()
    assert len(built.table("detector_scores")) == (OLD["card"] != card).sum()


@slow
def test_the_trial_counts_what_a_rule_would_have_done(team):
    logged = scored(team, FIRST)
    fraudsql.feedback(ROWS.loc[FIRST.index, ["id", "is_fraud"]], db=team.database)
    cases = team.query("select id::bigint as id, decision from main_store.cases")
    recent = pd.concat([cases, logged[["id", "decision"]]]).merge(ROWS, on="id")
    met = recent[(recent["amount"] > 60) & (recent["opened"] < "2025-06-01")]
    changed = met[met["decision"] != "block"]

    trial = add(team, "old", "block", "amount > 60 and opened < date '2025-06-01'", dry_run=True)
    assert changed["is_fraud"].any() and len(changed) < len(met)
    assert trial == {
        "transactions": len(recent),
        "incomplete": 0,
        "matches": len(met),
        "matched_frauds": met["is_fraud"].sum(),
        "changes": len(changed),
        "changed_frauds": changed["is_fraud"].sum(),
        "changed_fraud_amount": pytest.approx((changed["amount"] * changed["is_fraud"]).sum()),
    }
    assert "no rules" in team.run("rule", "list")
    assert add(team, "bo", "allow", "holder = 'Bo'")["incomplete"] == len(recent)


@slow
def test_the_recipe_blocks_a_card_from_its_confirmed_fraud_on(team):
    page = (DIRECTORY / "docs" / "features-and-rules.md").read_text()
    team.run(*shlex.split(re.search(r"fraudsql (rule add confirmed .*)", page)[1]))
    scored(team, FIRST)
    later = pd.concat([SECOND, THIRD])
    labelled = later["card"].isin(OLD.query("is_fraud == 1")["card"])
    reported = FIRST[FIRST["card"].isin(later["card"][~labelled])]
    batch = fraudsql.feedback(reported[["id"]], db=team.database)

    is_confirmed = labelled | later["card"].isin(reported["card"])
    rows = scored(team, later, log=False)
    assert len(reported) and list(rows["rule"].notna()) == list(is_confirmed)
    assert set(rows["decision"][is_confirmed]) == {"block"}
    fraudsql.undo(batch, db=team.database)
    assert list(scored(team, later)["rule"].notna()) == list(labelled)
    (entry,) = fraudsql.explain(later["id"][labelled].iloc[0], db=team.database)
    assert entry["features"]["card_known_frauds"] >= 1


@slow
def test_monitor_says_what_each_rule_adds(team):
    rows = pd.concat([FIRST, SECOND, THIRD])
    by_model = scored(team, rows, log=False)["is_flagged"]
    add(team, "large", "review", "amount > 45")
    add(team, "store", "allow", "channel = 'store'")
    rows = scored(team, rows).join(ROWS["is_fraud"])
    fraudsql.feedback(rows[["id", "is_fraud"]], db=team.database)
    added, spared = rows["is_flagged"] & ~by_model, ~rows["is_flagged"] & by_model
    counts = pd.DataFrame(
        {
            "transactions": 1,
            "extra_alerts": added,
            "extra_frauds": added * rows["is_fraud"],
            "spared_alerts": spared,
            "missed_frauds": spared * rows["is_fraud"],
            "fraud_amount": (added | spared) * rows["is_fraud"] * rows["amount"],
        }
    )
    assert counts.drop(columns="extra_frauds").sum().all()
    found = pd.DataFrame(fraudsql.monitor(db=team.database)["rules"])
    np.testing.assert_allclose(
        found.groupby("rule")[[*counts]].sum(), counts.groupby(rows["rule"]).sum()
    )


@slow
def test_a_rule_that_cannot_run_is_refused_and_nothing_is_stored(team):
    scored(team, FIRST.drop(columns="risk"))
    for when, message in [
        ("amout > 1", "amout.*can read id, time, card"),
        ("is_fraud = 1", "is_fraud"),
        ("amount", "neither true nor false"),
        ("amount >", "can't run"),
        ("max(amount) > 1", "can't run"),
        ("card in (select card from history)", "reads a table"),
        ("true) or (true", r"stray \)"),
        ("true; drop table dataset", "stray ;"),
        ("risk > 1", "risk, which the last logged batch lacks"),
        ("cast(channel as int) = 1", "can't run on recent rows"),
    ]:
        with pytest.raises(InputError, match=message):
            add(team, "bad", "block", when)
    for column, values, message in [
        ("card", {"card": ["4.11111E+15"]}, "lost digits"),
        (
            "card",
            {"card": [f"41111111000{number}0" for number in range(1000, 1020)]},
            "lost digits",
        ),
        ("card", {"4111111100000000": ["4111111100007919"]}, "'...0000', which may be its first"),
        ("card", {"card": ["4111 1111 0000 7919"]}, "'...7919' in row 1, which is not a whole"),
        ("channel", {"store": ["online"]}, "may be its first value"),
        ("card", {"a": [1], "b": [2]}, "has no column card"),
        ("amount", {"amount": [1]}, "keys and codes"),
        ("device", {"device": [1]}, "no column 'device'"),
    ]:
        with pytest.raises(InputError, match=message):
            add(team, "bad", "block", column=column, values=pd.DataFrame(values))
    assert "no rule 'bad'" in team.run("rule", "remove", "bad", status=2)
    assert team.query("from main_store.rules").empty
    assert team.query("from main_store.rule_values").empty


@slow
def test_a_list_matches_as_the_store_compares(team):
    lists = {"merchant": [" Shop 1 ", "shop 2"], "mcc": ["0742"], "channel": ["ONLINE"]}
    for column, values in lists.items():
        add(team, column, "block", column=column, values=pd.DataFrame({"value": values}))
    rows = scored(team, pd.concat([FIRST, SECOND]))
    tests = [rows["merchant"] == "Shop 1", rows["mcc"] == 742, rows["channel"] == "online"]
    assert list(rows["rule"].fillna("")) == list(np.select(tests, [*lists], ""))

    add(team, "norway", "block", column="holder", values=pd.DataFrame({"holder": ["NO"]}))
    assert scored(team, THIRD.assign(holder="no"), log=False)["decision"].eq("block").all()
    add(team, "mcc", "review", "amount > 30", column="mcc", values=pd.DataFrame({"mcc": [5411.0]}))
    for name in ["merchant", "channel"]:
        team.run("rule", "remove", name)
    later = scored(team, THIRD).query("decision != 'block'")
    assert list(later["rule"].notna()) == list((later["mcc"] == 5411) & (later["amount"] > 30))
    assert outcomes(scored(team, FIRST)) == outcomes(rows.loc[FIRST.index])


@slow
def test_no_rule_is_skipped_for_want_of_a_column_or_a_feature(team):
    add(team, "bo", "block", "holder = 'Bo' and card_count_7d > 1")
    for log in (True, False):
        with pytest.raises(InputError, match="no column holder, which the rule bo reads"):
            scored(team, FIRST.drop(columns="holder"), log=log)

    flags = ["--detector", "gaussian", "--card", "none", "--ignore", "card"]
    said = team.run("train", team.file(OLD, "old.csv"), *flags)
    lacks = "the rule bo reads card_count_7d, which version 2 doesn't have"
    assert f"Version 1 goes on scoring, because {lacks}" in said
    assert lacks in team.run("promote", 2, status=2)
    assert lacks in team.run("export", "--version", 2, status=2)
    with pytest.raises(InputError, match=lacks):
        scored(team, FIRST, version=2)
    assert set(scored(team, FIRST)["rule"].dropna()) == {"bo"}


@pytest.mark.parametrize(
    ("condition", "on_spark"),
    [
        ("\"a b\" = 'x\\' and Hour<=3", "(A) = 'x\\\\' and (H)<=3"),
        ("hour(time) = extract(hour from time)", "hour((T)) = extract(hour from (T))"),
        ("time > timestamp '2026-01-01' - interval 1 hour", None),
        ("cast(`a b` as time) is null /* hour */ -- time", "cast((A) as time) is null"),
        ("'hour''s' = \"other\"", "'hour\\'s' = `other`"),
    ],
)
def test_only_the_names_of_a_condition_are_replaced(condition, on_spark):
    values = {"a b": "A", "hour": "H", "time": "T", "timestamp": "S"}
    sql = Macros(duckdb.connect()).condition_sql(condition, values, "spark")
    assert sql == (on_spark or condition.replace("time >", "(T) >"))


def test_zeros_in_front_count_alike_in_a_trial_and_in_a_batch(build, tmp_path):
    def with_codes(rows):
        number = rows["id"] % 40
        return rows.assign(customer_no=number.map("{:05}".format), branch=number.map("0{}".format))

    built = build(with_codes(OLD), select=SELECT, **SETTINGS)
    team, batch = Team(built.folder).copy(tmp_path), with_codes(FIRST)
    trial = add(team, "one", "block", "customer_no = '00007' and customer_no like '0%'")
    assert trial["matches"] == pytest.approx(trial["transactions"] / 40, abs=1)
    for rows in [batch, batch.assign(customer_no=batch["id"] % 40)]:
        found = scored(team, rows, log=False)
        assert list(found["rule"] == "one") == list(batch["customer_no"] == "00007")
    scored(team, batch)
    (found,) = fraudsql.explain(batch.query("customer_no == '00007'")["id"].min(), db=team.database)
    assert found["inputs"]["customer_no"] == "00007"
    with pytest.raises(InputError, match="zeros in front don't count in branch"):
        add(team, "two", "block", "branch = '07'")
