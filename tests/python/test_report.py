"""`fraudsql report`: what the page says, what it refuses, and how it behaves in a browser."""

import html
import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import duckdb
import numpy as np
import pandas as pd
import pytest

from fraudsql.cli import main
from fraudsql.reporting.tables import Tables
from fraudsql.reporting.wording import percent
from tables import transactions

pytestmark = pytest.mark.duckdb_only

MARKUP = "</script><img src=x onerror=alert(1)>{{ 7 * 7 }}"
CARDS = [f"411111112222{n:04d}" for n in range(2000)]
REFUND_CARDS = ["5500005555555559", "3400 0000 0000 0009"]


def write_report(built):
    out = built.folder / "report.html"
    assert main(["report", "--db", str(built.path), "--out", str(out)]) == 0
    return out


def embedded(report):
    text = report.read_text(encoding="utf-8")
    return json.loads(re.search(r'type="application/json">(.*?)</script>', text)[1])


def left_out(report):
    return re.findall(r'class="left-out"><b>(.*?):</b>', report.read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def full(build):
    """Everything that the report can show, with awkward text in names and values."""
    frame = transactions(rows=3000, frauds=300, features=3, shift=2)
    random = np.random.default_rng(1)
    frame = frame.rename(columns={"x1": MARKUP, "x2": "constructor"}).assign(
        Time=pd.Timestamp("2024-01-01") + pd.to_timedelta(frame["Time"] * 40, unit="s"),
        card=random.choice(CARDS, len(frame)),
        refund_to=random.choice([*REFUND_CARDS, "<!--<script>"], len(frame)),
    )
    return build(
        frame,
        detectors=["gaussian", "logistic_undersampled"],
        options={"logistic_undersampled": {"penalty": [1, 100]}},
        history=False,
        folds=2,
        backtest_periods=1,
        fraud_rate=0.01,
        fraud_cost=20,
    )


@pytest.fixture(scope="module")
def report(full):
    return write_report(full)


@pytest.fixture(scope="module")
def bare_report(build):
    frame = transactions(rows=500, frauds=10)[["x1", "x2"]]
    return write_report(build(frame, detectors=["mahalanobis"]))


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if not chromium:
        stop = pytest.fail if "FRAUDSQL_TEST_DATA" in os.environ else pytest.skip
        stop("chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@contextmanager
def opened(browser, report, width):
    """The drawn page, which must log no error and ask for nothing but itself."""
    page = browser.new_page(viewport={"width": width, "height": 900}, offline=True)
    page.set_default_timeout(120_000)
    errors, requests = [], []
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report.as_uri())
    page.wait_for_selector("body[data-drawn]")
    yield page
    page.close()
    assert errors == []
    assert requests == [report.as_uri()]


def assert_every_chart_is_drawn(page, report):
    charts = page.locator(".chart").evaluate_all("""charts => charts.map(chart => ({
        figure: chart.closest("figure").id,
        has_marks: [...chart.querySelectorAll(".role-mark > *")].some(mark => {
            const box = mark.getBBox();
            return box.width > 0 && box.height > 0;
        }),
        axis_titles: chart.querySelectorAll(".role-axis-title text").length,
    }))""")
    assert charts == [
        {"figure": name, "has_marks": True, "axis_titles": 2}
        for name, figure in embedded(report)["figures"].items()
        for _ in figure["panels"]
    ]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.fixture(scope="module")
def page(browser, report):
    with opened(browser, report, 1100) as page:
        yield page


def test_every_chart_is_drawn_offline(page, report):
    assert_every_chart_is_drawn(page, report)


def test_a_page_without_labels_is_drawn_at_phone_width(browser, bare_report):
    with opened(browser, bare_report, 360) as page:
        assert_every_chart_is_drawn(page, bare_report)


def test_the_threshold_control_starts_at_the_detectors_own_and_moves(page, full):
    def readings(*names):
        texts = (page.inner_text(f"[data-reading={name}]") for name in names)
        return [float(text.replace(",", "")) for text in texts]

    def marker():
        return page.locator("#threshold-cost .mark-symbol path").last.get_attribute("transform")

    own = full.query("from metrics where detector = 'gaussian' and split = 'test'").iloc[0]
    frauds = own["tp"] + own["fn"]
    alerts = own["tp"] / own["real_precision"]
    page.select_option("#threshold-detector", "gaussian")
    assert readings("frauds_caught", "alerts", "cost") == pytest.approx(
        [own["tp"], alerts, 5 * alerts + 20 * own["fn"] + own["missed_amount"]], abs=0.5
    )

    before = marker()
    page.press("#threshold-step", "End")
    most = full.query("from threshold_choices where detector = 'gaussian'")["alerts"].max()
    assert readings("frauds_caught", "alerts", "cost") == pytest.approx(
        [frauds, most, 5 * most], abs=0.5
    )
    assert marker() != before
    page.press("#threshold-step", "Home")
    assert readings("frauds_caught", "alerts") == [0, 0]
    page.click("#threshold-reset")
    assert readings("frauds_caught") == [own["tp"]]


def test_markup_in_a_name_stays_text_in_headings_and_tooltips(page):
    assert MARKUP in page.inner_text("#feature-distributions")
    page.locator("#correlations .mark-rect.role-mark path").first.hover()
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
    header = report.read_text(encoding="utf-8").split("<header>")[1].split("</header>")[0]
    assert f"<em>{best['detector']}</em>" in header
    shown = [float(value) for value in re.findall(r"<strong>([\d.]+)%?</strong>", header)]
    assert shown == pytest.approx(
        [100 * tp / (tp + fn), 100 * caught / (caught + missed), false_alarms], rel=0.05
    )
    assert header.count("95% interval") == 3


def test_a_full_table_leaves_nothing_out_and_every_chart_has_tooltips(report):
    assert left_out(report) == []
    for name, figure in embedded(report)["figures"].items():
        assert '"tooltip"' in json.dumps(figure["spec"]), name


def test_a_bare_table_says_what_each_missing_part_needs(bare_report):
    assert set(embedded(bare_report)["figures"]) == {
        "feature-distributions",
        "correlations",
        "importance",
    }
    text = bare_report.read_text(encoding="utf-8")
    for flag in ["--label", "--time", "--amount"]:
        assert re.search(f'class="left-out">.*Needs.*{flag}', text)


def test_the_queue_starts_with_the_latest_days_first_case_and_its_reasons(full, report):
    first = full.query("from review_queue order by day desc, place, score desc").iloc[0]
    reason = full.query(
        "select feature from reasons inner join leaderboard using (detector)"
        f" where is_champion and rank = 1 and transaction_id = {first['transaction_id']}"
    )["feature"].item()
    queue = report.read_text(encoding="utf-8").split('id="queue"')[1]
    row = re.findall(r'data-label="(\w+)">(.*?)<small>', queue.split("</tr>")[1])
    assert dict(row)["Transaction"] == first["transaction_id"]
    assert html.unescape(dict(row)["Reasons"]).startswith(f"{reason} is ")


def test_card_numbers_show_only_their_last_four_digits(report):
    text = report.read_text(encoding="utf-8")
    assert [card for card in [CARDS[0], *REFUND_CARDS] if card[:12] in text] == []
    assert re.search(r'data-label="Card">•••• \d{4}<', text)
    assert "refund_to = •••• 5559" in text.replace("<wbr>", "")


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
    assert Tables(duckdb.connect()).rows("select ? as text", text) == [{"text": shown}]


def test_rounding_turns_no_share_into_all_or_none():
    shares = [0, 0.00004, 0.0017, 0.776, 0.9951, 0.99999, 1]
    assert " ".join(map(percent, shares)) == "0% 0.004% 0.17% 78% 99.5% 99.9% 100%"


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
