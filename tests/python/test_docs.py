"""The manual and `dbt docs` describe what users meet, and their links lead somewhere."""

import re

import pytest

import fraudsql
from fraudsql.paths import DIRECTORY
from fraudsql.templates import pure_macro

pytestmark = pytest.mark.duckdb_only


def test_every_model_and_its_fixed_columns_are_described(all_detectors, manifest):
    features = all_detectors.table("features")
    detectors = all_detectors.table("leaderboard")["detector"]
    named_by_the_data = {*features["feature"], *features["staged_name"], *detectors}
    columns = all_detectors.query(
        "select table_name, lower(column_name) as column_name from information_schema.columns"
        " where table_schema = 'main' and not regexp_matches(column_name, '^(mean|stddev)_f_')"
        " and not regexp_matches(column_name, '^(number|text)_')"
        " and (table_name not in ('parted_rows', 'trial_rows') or column_name like 'fraudsql%')"
    )

    missing = []
    for model in (node for node in manifest.nodes.values() if node.resource_type == "model"):
        if model.is_ephemeral:
            assert model.description, model.name
            continue
        built = set(columns.loc[columns["table_name"] == model.name, "column_name"])
        described = {name.lower() for name, column in model.columns.items() if column.description}
        assert model.description, model.name
        missing += [(model.name, name) for name in built - described - named_by_the_data]
        missing += [(model.name, name, "is not built") for name in described - built]
    assert missing == []


def test_the_macros_that_the_manual_and_its_example_call_are_described(manifest):
    texts = [*DIRECTORY.glob("docs/*.md"), *DIRECTORY.glob("tests/consumer/*/*.sql")]
    calls = r"(?:fraudsql\.(?=\w+\()|run-operation )(\w+)"
    names = {name for path in texts for name in re.findall(calls, path.read_text())}
    assert {"score", "promote", "fetch"} <= names
    names -= {*fraudsql.__all__} - {"score", "promote", "undo"}  # Functions of Python alone.
    assert [
        name for name in names if not manifest.macros[f"macro.fraudsql.{name}"].description
    ] == []


def test_the_reference_has_every_setting_command_and_query():
    page = (DIRECTORY / "docs" / "reference.md").read_text()
    names = [f"`{name}`" for name in pure_macro("settings")().keys() - {"stage"}]
    names += [f"| `{name}" for name in fraudsql.__all__ if name.islower()]
    names += [path.name for path in DIRECTORY.glob("analysis/**/*.sql")]
    assert [name for name in names if name not in page] == []


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_relative_link_leads_to_a_file_and_a_heading():
    links = [
        (page, link)
        for pattern in ("*.md", "docs/*.md", "seeds/*.md")
        for page in DIRECTORY.glob(pattern)
        for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text())
    ]
    broken = []
    for page, link in links:
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append((page.name, link))
    assert links and broken == []


def test_every_page_that_the_code_names_exists():
    named = {
        name
        for folder in ("benchmarks", "examples", "macros", "models", "python")
        for path in (DIRECTORY / folder).rglob("*")
        if path.suffix in (".py", ".sql", ".yml")
        for name in re.findall(r"docs/[\w-]+\.md", path.read_text())
    }
    assert named and [name for name in named if not (DIRECTORY / name).exists()] == []
