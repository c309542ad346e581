"""Showing text with no more of a card number than its last four digits."""

import re

# Twelve digits or more, in one run or in the groups that are printed on a card.
CARD_NUMBER = re.compile(r"\d(?:[ -]?\d){11,}")


def masked(text: str, mark: str = "...") -> str:
    return CARD_NUMBER.sub(lambda found: mark + re.sub(r"\D", "", found[0])[-4:], text)
