"""`fraudsql report`: what the page says, what it refuses, and how it behaves in a browser."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pytest

import fraudsql
from browsing import (
    assert_every_chart_is_drawn,
    embedded,
    header,
    left_out,
    opened,
    table,
    write_report,
)
from fraudsql.cards import masked
from fraudsql.cli import main
from fraudsql.macros import Macros
from fraudsql.reporting.tables import Tables
from fraudsql.reporting.wording import money, percent
from tables import transactions

pytestmark = pytest.mark.duckdb_only

MARKUP = "</script><img src=x onerror=alert(1)>{{ 7 * 7 }}"
CARDS = [f"411111112222{n:04d}" for n in range(2000)]
REFUND_CARDS = ["5500005555555559", "3400 0000 0000 0009"]


def payments(rows, seed, first_day, days):
    frame = transactions(rows=rows, frauds=rows // 10, features=3, shift=2, seed=seed)
    random = np.random.default_rng(seed + 10)
    return frame.rename(columns={"x1": MARKUP, "x2": "constructor"}).assign(
        id=[f"t{seed}-{n}" for n in range(rows)],
        Time=pd.Timestamp("2024-01-01")
        + pd.to_timedelta(first_day * 86400 + frame["Time"] * days // 2, unit="s"),
        card=random.choice(CARDS, rows),
        merchant=random.choice(["bakery", f"transfer {REFUND_CARDS[0]}"], rows),
        refund_to=random.choice([*REFUND_CARDS, "<!--<script>"], rows),
    )


LOGGED_DAYS = 21
OLD, NEW = payments(3000, 0, 0, 80), payments(2100, 1, 80, LOGGED_DAYS)
NEW.loc[NEW["Time"] >= "2024-04-04", "Amount"] *= 20
RULE = f"Amount > 900 or card = '{CARDS[0]}'"


@pytest.fixture(scope="module")
def full(build):
    """Three logged weeks, of which the last has drifted, and awkward text in names and values."""
    built = build(
        OLD,
        detectors=["gaussian", "logistic_undersampled"],
        options={"logistic_undersampled": {"penalty": [1, 100]}},
        history=False,
        folds=2,
        backtest_periods=2,
        fraud_rate=0.01,
        fraud_cost=20,
        rules={"large": f"amount > 40 or card = '{CARDS[1]}'"},
    )
    fraudsql.rule("add", "watched", when=RULE, then="review", db=built.path)
    fraudsql.score(NEW.drop(columns="Class"), db=built.path, accept_changes=True)
    fraudsql.feedback(NEW.query("Class == 1")[["id"]], db=built.path)
    return built


@pytest.fixture(scope="module")
def report(full):
    return write_report(full.path)


@pytest.fixture(scope="module")
def bare_report(build):
    frame = transactions(rows=500, frauds=10)[["x1", "x2"]]
    return write_report(build(frame, detectors=["mahalanobis"]).path)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if not chromium:
        stop = pytest.fail if "FRAUDSQL_TEST_DATA" in os.environ else pytest.skip
        stop("chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def page(browser, report):
    """As on a phone. Tests only tap it, since a resting mouse would close their tooltips."""
    clipboard = ["clipboard-read", "clipboard-write"]
    with opened(browser, report, 390, has_touch=True, permissions=clipboard) as page:
        yield page


def test_every_chart_is_drawn_offline(page, report):
    assert_every_chart_is_drawn(page, report)


def test_a_page_without_labels_is_drawn_at_a_laptops_width(browser, bare_report):
    with opened(browser, bare_report, 1100) as page:
        assert_every_chart_is_drawn(page, bare_report)
        page.press("#threshold-step", "Home")
        assert reading(page, "flagged") == 0
        page.locator("#correlations .mark-rect.role-mark path").first.hover()
        assert "Correlation" in page.inner_text("#vg-tooltip-element")


def reading(page, name):
    return float(re.sub("[,%]", "", page.inner_text(f"[data-reading={name}]")))


def run_copied_command(page, full, folder):
    """Runs what the button copies, on a copy of the database, which it returns."""
    page.tap("#threshold-copy")
    page.wait_for_selector("#threshold-copy:text-is('Copied')")
    program, *words, database = shlex.split(page.evaluate("navigator.clipboard.readText()"))
    assert (program, database) == ("fraudsql", str(full.path))
    copy = shutil.copy(database, folder)
    assert main([*words, copy]) == 0
    return copy


def test_the_command_for_a_budget_gives_the_alerts_that_the_page_promised(page, full, tmp_path):
    page.select_option("#threshold-detector", "logistic_undersampled")
    page.fill("#threshold-budget", "12")
    promised = reading(page, "alerts_per_day")
    assert 9 < promised <= 12
    copy = run_copied_command(page, full, tmp_path)
    fraudsql.rule("remove", "watched", db=copy)
    scores = fraudsql.score(NEW, db=copy, log=False, accept_changes=True)
    assert round(scores["is_flagged"].sum() / LOGGED_DAYS, 1) == promised


def test_the_least_cost_is_the_threshold_that_the_policy_would_choose(page, full, tmp_path, capsys):
    marker = page.locator("#threshold-cost .mark-symbol path").last
    page.select_option("#threshold-detector", "gaussian")
    page.press("#threshold-step", "End")
    most, before = reading(page, "cost"), marker.get_attribute("transform")
    page.tap("#threshold-cheapest")
    assert reading(page, "cost") < most
    assert marker.get_attribute("transform") != before
    assert "score with --detector gaussian" in page.inner_text("#threshold-remark")

    copy = run_copied_command(page, full, tmp_path)
    said = capsys.readouterr().out
    assert f"about {reading(page, 'alerts_per_day'):,.1f} alerts a day" in said
    assert f"recall {reading(page, 'recall') / 100:.3f}" in said
    fraudsql.threshold(db=copy, review_cost=5)
    copied, chosen = (fraudsql.models(db=copy, version=n)["threshold"][0] for n in (2, 3))
    assert copied == chosen


@pytest.mark.parametrize("key", ["Home", "End"])
def test_the_command_takes_either_end_of_a_probabilitys_slider(page, full, tmp_path, key):
    page.select_option("#threshold-detector", "logistic_undersampled")
    page.press("#threshold-step", key)
    assert "nothing to run" not in page.inner_text("#threshold-remark")
    saved = fraudsql.models(db=run_copied_command(page, full, tmp_path))["threshold"]
    assert float(page.inner_text("#threshold-command").split()[2]) == saved[1] != saved[0]
    page.tap("#threshold-reset")
    assert float(page.inner_text("#threshold-command").split()[2]) == saved[0]


def test_no_two_steps_of_a_slider_share_a_threshold(report):
    for choices in embedded(report)["choices"].values():
        assert len(choices["threshold"]) > 30
        assert all(np.diff(choices["threshold"]) < 0)


def test_a_tap_opens_a_tooltip_on_the_screen_and_a_tap_elsewhere_closes_it(page):
    tooltip = page.locator("#vg-tooltip-element")
    page.locator("#live-frauds .mark-rect.role-mark path").first.tap()
    tooltip.wait_for(state="visible")
    assert "2024-03-21" in tooltip.inner_text()
    box = tooltip.bounding_box()
    assert 0 <= box["x"] <= 390 - box["width"]
    page.locator("#live-frauds h3").tap()
    tooltip.wait_for(state="hidden")


@pytest.mark.parametrize("figure", ["drift", "live-drift", "live-alerts", "backtest"])
def test_each_date_is_whole_and_under_its_own_column(page, figure):
    dates = page.locator(f"#{figure} .chart").first.evaluate("""chart => {
        const axis = chart.querySelector('[aria-label^="X-axis"]');
        const box = (element) => element.getBoundingClientRect();
        const middle = (element) => (box(element).left + box(element).right) / 2;
        const ticks = axis.querySelectorAll(".role-axis-tick line");
        return [...axis.querySelectorAll(".role-axis-label text")].map((label, n) => ({
            text: label.textContent,
            shift: Math.abs(middle(label) - middle(ticks[n])),
            is_inside: box(label).left >= box(chart).left && box(label).right <= box(chart).right,
        }));
    }""")
    assert len(dates) >= 2
    for date in dates:
        assert re.fullmatch(r"2024-\d\d-\d\d", date["text"])
        assert date["shift"] < 3
        assert date["is_inside"]


def test_drift_states_its_limit_and_marks_the_training_weeks(page, full):
    assert "the limit of 0.25" in page.inner_text("#drift figcaption")
    weeks = full.query("select count_if(is_training) from drift_periods").iloc[0, 0]
    assert (
        page.locator('#alert-rate .mark-rect.role-mark path[fill="#a9b1ba"]').count() == weeks > 0
    )


def test_every_legend_has_a_title(page):
    titles = page.locator(".legend").evaluate_all(
        "all => all.map(l => l.firstElementChild.textContent)"
    )
    assert len(titles) > 10
    assert all(re.fullmatch(r"\w+:", title) for title in titles)


def test_markup_in_a_name_stays_text_in_headings_and_tooltips(page):
    assert MARKUP in page.inner_text("#feature-distributions")
    page.locator("#correlations .mark-rect.role-mark path").first.tap()
    assert MARKUP in page.inner_text("#vg-tooltip-element")
    assert page.locator("img").count() == 0
    assert page.locator("script").count() == 3


def test_the_page_opens_with_the_champions_figures_at_the_real_rate(full, report):
    best = full.query("""
        from metrics
        where split = 'test' and detector = (select detector from leaderboard where is_champion)
        """).iloc[0]
    tp, fp, fn, tn, caught, missed = best[
        ["tp", "fp", "fn", "tn", "caught_amount", "missed_amount"]
    ]
    false_alarms = 0.99 * fp / (fp + tn) / (0.01 * tp / (tp + fn))
    top = header(report)
    assert f"Version 1, {best['detector']} , is live" in top
    shown = [
        float(value)
        for value in re.findall(r"([\d.]+)%? (?:of .{0,20}caught|false alarms for)", top)
    ]
    assert shown == pytest.approx(
        [100 * tp / (tp + fn), 100 * caught / (caught + missed), false_alarms], rel=0.05
    )
    assert top.count("95% interval") == 3
    assert re.search(
        r"version 1, saved on \d{4}-\d\d-\d\d, from 3,000 transactions in given.parquet", top
    )


def test_the_top_has_the_problems_that_monitor_finds(full, report):
    (problem,) = [line for line in fraudsql.monitor(db=full.path)["problems"] if "Amount" in line]
    assert "Needs attention" in header(report)
    assert problem[1:] in header(report)


def test_after_a_new_threshold_the_top_drops_the_old_ones_test(full, tmp_path, capsys):
    copy = Path(shutil.copy(full.path, tmp_path))
    fraudsql.threshold(db=copy, alerts_per_day=3)
    daily, recall = re.search(
        r"about ([\d.]+) alerts.*recall (\d\.\d+)", capsys.readouterr().out, re.S
    ).groups()
    top = header(write_report(copy))
    assert (
        f"Version 2, logistic_undersampled , is live. In tuning it caught {percent(float(recall))}"
        in top
    )
    assert f"{float(daily):g} alerts a day" in top
    assert "95% interval" not in top


def test_the_weeks_and_the_rule_have_the_figures_of_the_log(full, report):
    logged = full.query("from decisions").merge(NEW[["id", "Time", "Class"]], on="id")
    weeks = logged.groupby((logged["Time"] - pd.Timestamp("2024-03-21")).dt.days // 7)
    for row, (_, week) in zip(table(report, "live-results")[::-1], weeks, strict=True):
        caught = week.query("is_flagged")["Class"]
        assert row["Alerts"] == str(len(caught))
        assert row["Frauds caught"].endswith(f" {caught.sum()} of {week['Class'].sum()}")

    threshold = fraudsql.models(db=full.path)["threshold"].item()
    extra = logged[logged["is_flagged"] & (logged["score"] <= threshold)]["Class"]
    (rule,) = table(report, "live-rules")
    assert rule["Rule"] == "watched: review Amount > 900 or card = '•••• 0000'"
    assert [rule["Extra alerts"], rule["Extra frauds caught"]] == [
        str(len(extra)),
        str(extra.sum()),
    ]


def test_a_backtested_rule_shows_its_condition_and_its_extra_frauds(full, report):
    extra = full.query("from backtest where is_rule")["extra_frauds"].sum()
    row = table(report, "tried-rules")[0]
    assert row["Rule"] == "large amount > 40 or card = '•••• 0001'"
    assert (row["On"], row["Extra frauds"]) == ("The backtest", str(extra))


def test_the_features_that_matter_are_the_shifted_ones_in_words(report):
    said = sorted(row["In a typical alert"] for row in table(report, "telling-features")[:2])
    assert re.match(r"</script><img .* is \d[\d.]*; usually", said[0])
    assert re.match(r"constructor is -\d[\d.]*; usually", said[1])


def test_a_yes_or_no_feature_has_its_share_and_no_histogram(report):
    figures = embedded(report)["figures"]
    (bars,) = figures["yes-or-no"]["panels"]
    assert all("refund_to = " in name for name in bars["feature"])
    assert bars["share"] == pytest.approx([1 / 3] * 6, abs=0.1)
    assert all(
        len(set(bins["bin_start"])) > 2 for bins in figures["feature-distributions"]["panels"]
    )


@pytest.mark.slow
def test_a_better_version_that_is_not_live_is_compared_and_recommended(build):
    built = build(OLD, gaussian_features=["x3"], history=False)
    fraudsql.promote(1, db=built.path)
    built.run(gaussian_features=["constructor"])
    found = fraudsql.compare(1, 2, db=built.path)
    report = write_report(built.path)
    assert [(row["Version"], row["Average precision"]) for row in table(report, "versions")] == [
        ("Version 1, live gaussian", f"{found['average_precision']['1']:.3f}"),
        ("Version 2 gaussian", f"{found['average_precision']['2']:.3f}"),
    ]
    assert "run fraudsql promote 2" in header(report)
    assert "In tuning it caught" in header(report)

    report = write_report(built.path, "--no-compare")
    assert "The comparison of versions" in left_out(report)
    assert "Version 2 is from a newer training, and is not in use" in header(report)


def test_a_full_table_leaves_out_only_the_comparison_and_every_chart_has_tooltips(report):
    assert left_out(report) == ["The comparison of versions"]
    for name, figure in embedded(report)["figures"].items():
        assert '"tooltip"' in json.dumps(figure["spec"]), name


def test_a_bare_table_says_what_each_missing_part_needs(bare_report):
    assert set(embedded(bare_report)["figures"]) == {
        "feature-distributions",
        "correlations",
    }
    text = bare_report.read_text(encoding="utf-8")
    assert "Nothing is logged yet" in header(bare_report)
    for flag in ["--label", "--time", "--amount", "fraudsql score"]:
        assert re.search(f'class="left-out">.*Needs.*{flag}', text)


def test_the_queue_has_the_commands_cases_merchants_and_reasons(full, report):
    cases = fraudsql.queue(db=full.path).set_index("transaction_id")
    rows = table(report, "queue")
    shown = cases.loc[[row["Transaction"].split()[0] for row in rows]]
    assert list(shown["place"]) == list(range(1, 11))
    for row, case in zip(rows, shown.itertuples(), strict=True):
        assert row["Merchant"] == case.merchant.replace(REFUND_CARDS[0], "•••• 5559")
        assert row["Reasons"] == "• " + masked(case.reasons, "•••• ").replace(" | ", " • ")
    assert shown["reasons"].str.contains(" | ", regex=False).any()


def test_a_training_row_that_the_store_lacks_has_the_studys_reasons(bare_report):
    assert re.match(r"• x[12] is -?\d[\d.]*; usually", table(bare_report, "queue")[0]["Reasons"])


def test_no_whole_card_number_is_in_the_file_or_on_the_drawn_page(page, report):
    for text in (report.read_text(encoding="utf-8"), page.content()):
        digits = re.sub(r"[ -]|<wbr>", "", text)
        assert [
            card for card in [CARDS[0], *REFUND_CARDS] if card.replace(" ", "")[:12] in digits
        ] == []
    assert all(re.fullmatch(r"•••• \d{4}", row["Card"]) for row in table(report, "queue"))
    assert "refund_to = •••• 5559" in str(embedded(report)["figures"]["yes-or-no"])


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("4111111111111111", "•••• 1111"),
        ("to 4111-1111-1111-1234.", "to •••• 1234."),
        ("3782 822463 10005", "•••• 0005"),
        ("2024-01-31 12:00", "2024-01-31 12:00"),
        ("1754154", "1754154"),
    ],
)
def test_only_text_like_a_card_number_is_masked(text, shown):
    assert Tables(Macros(duckdb.connect())).rows("select ? as text", text) == [{"text": shown}]


def test_rounding_turns_no_share_into_all_or_none():
    shares = [0, 0.00004, 0.0017, 0.776, 0.9951, 0.99999, 1]
    assert " ".join(map(percent, shares)) == "0% 0.004% 0.17% 78% 99.5% 99.9% 100%"


def test_money_shows_neither_false_cents_nor_a_card_number():
    amounts = [1015.8, 1234568.0, 4111111122223333.0]
    assert [money(amount) for amount in amounts] == ["1,015.80", "1,234,568", "4.11e+15"]


def refusal(capsys, database, out):
    assert main(["report", "--db", str(database), "--out", str(out)]) == 2
    return capsys.readouterr().err


def test_a_missing_or_unbuilt_database_is_refused(capsys, tmp_path):
    database, out = tmp_path / "new.duckdb", tmp_path / "report.html"
    assert "there is no database" in refusal(capsys, database, out)
    duckdb.connect(database).close()
    assert "Run `fraudsql train`" in refusal(capsys, database, out)
    assert not out.exists()


def test_a_half_built_database_is_refused_and_the_old_page_kept(capsys, tmp_path, full):
    database, out = shutil.copy(full.path, tmp_path), tmp_path / "report.html"
    out.write_text("old")
    with duckdb.connect(database) as connection:
        connection.execute("drop view amount_histogram")
    assert "amount_histogram" in refusal(capsys, database, out)
    assert out.read_text() == "old"


def test_a_locked_database_is_refused(capsys, tmp_path):
    database = tmp_path / "held.duckdb"
    hold = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", hold, database], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as holder:
        holder.stdout.readline()
        message = refusal(capsys, database, tmp_path / "report.html")
        holder.communicate(b"\n")
    assert "held open" in message


def test_a_bad_output_is_refused(capsys, tmp_path, full):
    assert "would overwrite" in refusal(capsys, full.path, full.path)
    assert "must end in .html" in refusal(capsys, full.path, tmp_path / "history.csv")
    assert "does not exist" in refusal(capsys, full.path, tmp_path / "no" / "report.html")
