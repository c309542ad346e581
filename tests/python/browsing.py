"""Reading a report, as a file and in a browser."""

import html
import json
import re
from contextlib import contextmanager

from fraudsql.cli import main


def write_report(database, *flags):
    out = database.with_suffix(".html")
    assert main(["report", "--db", str(database), "--out", str(out), *flags]) == 0
    return out


def embedded(report):
    text = report.read_text(encoding="utf-8")
    return json.loads(re.search(r'type="application/json">(.*?)</script>', text)[1])


def left_out(report):
    return re.findall(r'class="left-out"><b>(.*?):</b>', report.read_text(encoding="utf-8"))


def plain(markup):
    return " ".join(html.unescape(re.sub("<.*?>", " ", markup)).split())


def header(report):
    return plain(report.read_text(encoding="utf-8").split("<header>")[1].split("</header>")[0])


def table(report, name):
    """A table's rows, as the text under each header."""
    body = report.read_text(encoding="utf-8").split(f'id="{name}"')[1].split("</tbody>")[0]
    return [
        {
            html.unescape(label): plain(cell)
            for label, cell in re.findall(r'data-label="(.*?)">(.*?)</td>', row, re.DOTALL)
        }
        for row in body.split("<tbody>")[1].split("</tr>")[:-1]
    ]


@contextmanager
def opened(browser, report, width, **options):
    """The drawn page, which must log no error and ask for nothing but itself."""
    page = browser.new_page(viewport={"width": width, "height": 900}, offline=True, **options)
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
