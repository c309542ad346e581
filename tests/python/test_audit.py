"""What the store keeps of a row explains its decision, fills the queue, and can be erased."""

import duckdb
import numpy as np
import pandas as pd
import pytest

import fraudsql
import tables
from desk import FIRST, OLD, ROWS, SECOND, SELECT, SETTINGS, add, scored
from fraudsql import InputError
from team import Team

pytestmark = [pytest.mark.duckdb_only, pytest.mark.slow]


@pytest.fixture(scope="module")
def trained(build):
    return build(OLD, select=SELECT, capacity=5, **SETTINGS)


@pytest.fixture
def team(trained, tmp_path):
    return Team(trained.folder).copy(tmp_path)


def test_a_decision_is_explained_as_it_was_made_whatever_came_later(team):
    db = team.database
    add(team, "large", "review", "amount > 45")
    rows = scored(team, SECOND)
    allowed, ruled = (rows.query(kind).iloc[0] for kind in ("not is_flagged", "rule == 'large'"))
    (first,), (second,) = before = [fraudsql.explain(row["id"], db=db) for row in (allowed, ruled)]

    assert first["inputs"] == dict(allowed[FIRST.columns].drop("holder"), card=str(allowed["card"]))
    assert (first["score"], first["decision"], first["rule"]) == (allowed["score"], "allow", None)
    assert sum(reason["share"] for reason in first["reasons"]) == pytest.approx(allowed["score"])
    seen = pd.concat([OLD, SECOND]).query(f"card == {allowed['card']}")["time"]
    week = seen.between(allowed["time"] - pd.Timedelta("7D"), allowed["time"])
    assert first["features"]["card_count_7d"] == week.sum()
    assert second["rule"]["condition"] == "amount > 45"

    late = FIRST.assign(card=np.resize([allowed["card"], ruled["card"]], len(FIRST)))
    scored(team, late, accept_changes=True)
    add(team, "large", "block", "amount > 1")
    fraudsql.threshold(1e6, db=db)
    assert scored(team, SECOND, log=False)["score"][allowed.name] != allowed["score"]
    assert [fraudsql.explain(row["id"], db=db) for row in (allowed, ruled)] == before


def test_the_command_shows_every_decision_and_no_card_number(team):
    db, row = team.database, FIRST.iloc[0]
    batch = fraudsql.score(FIRST, db=db).attrs["batch"]
    fraudsql.undo(batch, db=db)
    fraudsql.threshold(-1e6, db=db)
    scored(team, FIRST)
    verdict = {"id": [row["id"]], "verdict": "fraud", "note": f"card {row['card']} stolen"}
    fraudsql.feedback(pd.DataFrame(verdict), db=db, reviewer="Kim")

    said = team.run("explain", row["id"])
    assert said.count("The batch was withdrawn") == 1
    assert said.index("Version 1, gaussian") < said.index("Version 2, gaussian")
    assert f"by Kim: card ...{str(row['card'])[-4:]} stolen" in said
    assert row["order text"] in said and "41111111" not in said
    assert "no decision on '1000'" in team.run("explain", 1000, status=2)


def test_without_history_the_features_follow_from_the_stored_inputs(build):
    rows = tables.with_categories(tables.transactions())
    built = build(rows, select=SELECT, detectors=["logistic"])
    scores = fraudsql.score(rows[:50], db=built.path, detector="logistic")
    (entry,) = fraudsql.explain(f"{scores.attrs['batch']}-7", db=built.path)
    logit = sum(reason["share"] for reason in entry["reasons"])
    assert 1 / (1 + np.exp(-logit)) == pytest.approx(scores["score"].iloc[6], rel=1e-9)
    assert entry["features"]["x1"] == entry["inputs"]["x1"] == rows["x1"].iloc[6]


def test_a_bad_value_that_no_score_reads_is_logged_as_missing(team):
    rows = FIRST.astype({"risk": str, "opened": str})
    rows.loc[rows.index[0], ["risk", "opened"]] = "n.a.", "never"
    team.run("score", team.file(rows, "day.csv"), "--out", team.folder / "scores.csv")
    bad, good = (fraudsql.explain(id, db=team.database)[0]["inputs"] for id in rows["id"][:2])
    assert (bad["risk"], bad["opened"]) == (None, None)
    assert [good["risk"], good["opened"]] == list(FIRST.iloc[1][["risk", "opened"]])


def test_the_queue_has_what_a_reviewer_needs_and_cleared_rows_stay_out(team):
    db = team.database
    of_training = fraudsql.queue(db=db)
    assert of_training.query("decision != 'allow'")["reasons"].notna().all()
    add(team, "own", "allow", "mcc = 742")
    scores = scored(team, FIRST, reasons=True).set_index("id")
    queue = fraudsql.queue(db=db)
    ids = queue["transaction_id"].astype(int)
    for name in ["order text", "mcc", "opened", "risk"]:
        assert list(queue[name]) == list(scores.loc[ids, name])
    assert 742 not in set(queue["mcc"]) and "holder" not in queue

    top = scores.loc[ids[0]]
    strongest = fraudsql.explain(ids[0], db=db)[0]["reasons"][0]
    assert top["is_flagged"] and strongest["feature"] == top["reason_1"]
    assert queue["reasons"][0].startswith(strongest["words"])
    for id, recent in zip(ids, queue["recent"].fillna(""), strict=True):
        row = scores.loc[id]
        past = ROWS[(ROWS["card"] == row["card"]) & (ROWS["time"] < row["time"])][::-1][:5]
        assert recent.replace(" (fraud)", "") == "; ".join(
            f"{one.time:%Y-%m-%d %H:%M} {one.amount:.2f} at {one.merchant}"
            for one in past.itertuples()
        )
    printed = team.run("queue", "--details")
    assert top["order text"] in printed and "41111111" not in printed

    team.run("queue", "--out", file := team.folder / "queue.csv")
    filled = pd.read_csv(file, dtype=str).assign(verdict="authentic", reviewer="Kim", note="=known")
    team.run("feedback", team.file(filled, "verdicts.csv"))
    kept = team.query("select distinct is_fraud, reviewer, note from feedback")
    assert kept.to_numpy().tolist() == [[0, "Kim", "=known"]]
    after = fraudsql.queue(db=db)
    assert after["place"].max() == 5 and set(after["transaction_id"]).isdisjoint(ids.astype(str))


def test_chargebacks_with_a_few_unknown_ids_record_the_rest(team):
    chargebacks = team.file(pd.DataFrame({"id": [1001, 1002, FIRST["id"].iloc[0]]}), "late.csv")
    assert "1 of its 3 ids could not be matched" in team.run("feedback", chargebacks)
    assert set(team.query("from feedback")["id"]) == {"1001", "1002"}
    scored(team, FIRST)
    assert "1 fraud" in team.run("feedback", chargebacks)


def holders_of(team, pattern):
    """The tables of the database in which some column matches."""
    with duckdb.connect(team.database, read_only=True) as connection:
        names = connection.sql("select schema_name || '.' || table_name from duckdb_tables()")
        return {
            name
            for (name,) in names.fetchall()
            if connection.execute(
                f"from {name} as t where regexp_matches(t::varchar, ?) limit 1", [pattern]
            ).fetchall()
        }


def test_forgetting_a_card_reaches_every_table_and_the_file(tmp_path):
    # The least card, which ends in zero, is what a profile of the column would pick.
    team, card = Team(tmp_path), 4_000_000_000_000_010
    rows = ROWS.assign(id=[f"t{number}x" for number in ROWS["id"]])
    rows["card"] = rows["card"].replace(FIRST["card"].iloc[0], card)
    flags = ["--detector", "gaussian", "--backtest-periods", 1, "--label-delay-days", 1]
    team.run("train", team.file(rows.loc[OLD.index], "old.csv"), *flags)
    others = scored(team, rows.loc[FIRST.index]).query(f"card != {card}")
    own = rows[: len(OLD) + len(FIRST)].query(f"card == {card}")
    verdicts = own[["id"]].assign(verdict="fraud", note="a note to be erased")
    fraudsql.undo(fraudsql.feedback(verdicts, db=team.database), db=team.database)
    fraudsql.feedback(verdicts, db=team.database)
    add(team, "stolen", "block", column="card", values=pd.DataFrame({"card": [card, 5]}))
    traces = "|".join([str(card), *own["id"]])
    held = holders_of(team, traces)
    assert {"main.transactions", "main_store.rule_values", "main_store.withdrawals"} <= held
    assert b"a note to be erased" in team.database.read_bytes()

    assert "would erase" in team.run("forget", "--card", card, "--dry-run")
    assert holders_of(team, traces) == held
    assert str(card) not in team.run("forget", "--card", card)
    assert holders_of(team, traces) == set()
    assert b"a note to be erased" not in team.database.read_bytes()
    assert set(team.query("from decisions")["id"]) == set(others["id"])
    assert len(team.query("from transactions")) == (rows["card"][: len(OLD)] != card).sum()

    team.run("report", "--out", tmp_path / "report.html")
    assert len(team.query(f"from fraudsql_score('{team.file(SECOND, 'day.csv')}')")) == len(SECOND)
    add(team, "named", "block", f"card = {card}")
    assert "in a condition of the rule named" in team.run("forget", "--card", card)


def test_forgetting_a_card_that_is_a_category_reaches_all_its_encodings(build):
    built = build(OLD, select=SELECT, categories=["card"], **SETTINGS)
    card = built.query("select mode(card) as card from transactions where split = 'train'").card[0]
    encodings = f"select distinct staged_name from category_encodings where level = '{card}'"
    assert len(built.query(encodings)) > 1
    fraudsql.forget(db=built.path, card=card)
    assert built.query(encodings).empty


def test_forgetting_old_rows_keeps_the_rest_and_their_explanations(team):
    db = team.database
    scored(team, pd.concat([FIRST, SECOND]))
    fraudsql.feedback(ROWS.loc[[0, SECOND.index[0]], ["id"]], db=db)
    before = fraudsql.explain(SECOND["id"].iloc[0], db=db)
    for day in ["03/04/2026", "2026-13-01", "2999-01-01"]:
        with pytest.raises(InputError, match="takes a date up to today"):
            fraudsql.forget(db=db, before=day)

    erased = fraudsql.forget(db=db, before=SECOND["time"].min().date())
    assert erased["main_store.history"] == erased["main.transactions"] == len(OLD)
    assert (erased["main_store.decisions"], erased["main_store.feedback"]) == (len(FIRST), 1)
    assert sorted(team.query("from history")["transaction_id"].astype(int)) == list(SECOND["id"])
    assert fraudsql.explain(SECOND["id"].iloc[0], db=db) == before


def test_rows_without_dates_are_as_old_as_their_storing(build):
    rows = tables.transactions()
    built = build(rows, select=SELECT)
    fraudsql.score(rows[:20], db=built.path)
    assert fraudsql.forget(db=built.path, before="2020-01-01") == {}
    built.query("update main_store.decisions set decided_at = '2019-12-31' where row_number <= 5")
    assert fraudsql.forget(db=built.path, before="2020-01-01") == {"main_store.decisions": 5}
