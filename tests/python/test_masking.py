"""Card numbers are cut to their last four digits, and other numbers stay whole."""

from types import SimpleNamespace

import pytest

from fraudsql.cards import masked
from fraudsql.commands.queue import _print
from fraudsql.errors import explained
from fraudsql.project import _failure


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("4111111100815660", "...5660"),
        ("4111111100815660.0", "...5660.0"),
        ("4.111111100815660e+15", "...5660e+15"),
        ("4111.1111.0081.5660", "...5660"),
        ("4111 1111-0081 5660 12/29", "...5660 12/29"),
        ("4111 - 1111 - 0081 - 5660", "...5660"),
        ("4111\u00a01111\u00a00081\u00a05660", "...5660"),
        ("4111_1111_0081_5660_123", "...0123"),
        ("3782.822463.10005", "...0005"),
        ("411111 110081 5660", "...5660"),
        ("41.11.11.11.00.81.56.60", "...5660"),
        ("5018 1234 5678", "...5678"),
        ("PAYPAL*4111111100815660ref", "PAYPAL*...5660ref"),
        ("No.4111111100815660 and 4111/1111/0095/8202", "No....5660 and ...8202"),
        ("7,12.5,4111111100815660,shop", "7,12.5,...5660,shop"),
    ],
)
def test_a_card_number_is_cut(text, expected):
    assert masked(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-01 00:09:40.123456",
        "2026-03-01 2026-03-02",
        "01.03.2026 12.30.45",
        "20260301 120000",
        "0.123456789012345",
        "-122.622712345678901 and 123456789.123456",
        "1.234.567.890,12",
        "192.168.100.200",
        "1600 Main St, 94043-1351",
        "+1 415-555-0100",
    ],
)
def test_dates_decimals_and_addresses_stay_whole(text):
    assert masked(text) == text


def test_an_engines_message_shows_no_card():
    assert explained("Could not convert '4111111100815660'") == "Could not convert '...5660'"


def test_the_queue_shows_no_card_that_was_taken_for_a_measure(capsys):
    names = ["merchant", "decision", "reasons", "payer", "risk"]
    _print(names, [("shop", "review", None, 4111111100815660.0, 0.5)], details=True)
    assert capsys.readouterr().out.split()[-4:] == ["payer", "...5660.0", "risk", "0.500"]


def test_a_failure_without_a_message_is_still_put_in_words():
    outcome = SimpleNamespace(
        exception=None, result=[SimpleNamespace(status="error", message=None)]
    )
    assert str(_failure(outcome, ["what dbt logged"])) == "what dbt logged"
    assert "dbt failed" in str(_failure(outcome, []))
