"""The features of any entity's past, alone and together with the card."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import pandas as pd

from fraudsql.reference.timeline import DAY, Timeline, sum_between

type Features = Iterator[tuple[str, pd.Series]]

SPANS = {"10m": 1 / 144, "1h": 1 / 24, "1d": 1, "7d": 7, "30d": 30}


class Entity:
    """`rows` are timed_rows(), and `key` says which of them belong together."""

    def __init__(self, rows: pd.DataFrame, name: str, key: pd.Series, delay_days: float) -> None:
        facts = rows[["moment", "size", "currency", "card", "is_fraud", "label_seconds"]]
        self.rows = facts.assign(key=key, use=1, priced=rows["size"].notna())
        self.name, self.delay = name, delay_days
        self.own = Timeline(self.rows, ["key"])
        self.purse = Timeline(self.rows, ["key", "currency"])

    def features(self) -> Features:
        yield from self._counts_and_amounts()
        yield from self._known_frauds()
        yield from self._of_card() if self.name == "card" else self._with_card()

    def _counts_and_amounts(self) -> Features:
        name, own, purse, size = self.name, self.own, self.purse, self.rows["size"]
        count = "recent_count" if name == "merchant" else "count"
        for span, days in SPANS.items():
            yield f"{name}_{count}_{span}", 1 + own.total("use", days)
            yield f"{name}_sum_{span}", self._priced(purse.total("size", days) / 1000)
        yield f"amount_to_{name}_mean", self._log_ratio(size, _mean(purse, 30))
        yield f"{name}_day_to_earlier_days", self._log_ratio(_mean(purse, 1), _mean(purse, 30, 2))
        yield (
            f"{name}_pace_1d",
            np.log((1 + own.total("use", 1)) / (1 + own.total("use", 30, 1) / 30)),
        )
        yield f"days_since_{name}_use", own.since_last(30).fillna(30)
        yield f"days_since_first_{name}_use", own.since_first(90).fillna(0).clip(upper=30)

    def _known_frauds(self) -> Features:
        name, own = self.name, self.own
        reports = self.rows.loc[self._reported_at.index].assign(moment=self._reported_at)
        frauds = self._arrived(reports, 30)
        yield f"{name}_fraud_rate_30d", frauds / own.total("use", 30, self.delay).clip(lower=1)
        yield f"{name}_frauds_60d", self._arrived(reports, 60)

        # A use is linked once both it and a report on its card, at most 30 days apart, have come.
        uses = self.rows.dropna(subset="card").rename_axis("use_id").reset_index()
        pairs = uses.merge(reports[["card", "moment"]], on="card", suffixes=("", "_reported"))
        gap = pairs["moment_reported"] - pairs["moment"]
        first = (
            pairs[gap.abs() <= 30 * DAY].sort_values("moment_reported").drop_duplicates("use_id")
        )
        links = self._arrived(
            first.assign(moment=first[["moment", "moment_reported"]].max(axis=1)), 30
        )
        yield f"{name}_linked_count_30d", links
        yield f"{name}_linked_share_30d", links / (1 + own.total("use", 60))

    def _of_card(self) -> Features:
        purse, size = self.purse, self.rows["size"]
        for days in (1, 2):
            yield f"card_largest_{days}d", self._priced(purse.extreme(np.fmax, "size", days) / 1000)
        yield "card_smallest_1d", self._priced(purse.extreme(np.fmin, "size", 1) / 1000)
        yield "amount_to_card_largest", self._log_ratio(size, purse.extreme(np.fmax, "size", 30, 2))
        priced = Timeline(self.rows.dropna(subset="size").sort_values("size"), ["key", "currency"])
        yield "card_last_amount", priced.last("size", 30) / 1000

        log = np.log1p(size / 1000) * 1000
        rounded = np.floor(log + 0.5)
        logs = Timeline(self.rows.assign(log=rounded, square=rounded**2), ["key", "currency"])
        mean, square = (
            logs.total(n, 59, 1) / logs.total("priced", 59, 1) for n in ("log", "square")
        )
        spread = np.sqrt(300**2 + square - mean**2)
        yield "card_amount_spread", self._priced(spread / 1000)
        yield "amount_in_card_spreads", (log - mean) / spread

        is_night = ~(self.rows["moment"] // (DAY // 24) % 24).between(6, 21)
        nightly = self.rows.assign(use=is_night, size=size.where(is_night))
        yield "card_night_count_1d", Timeline(nightly, ["key"]).total("use", 1)
        spent = Timeline(nightly, ["key", "currency"]).total("size", 2)
        yield "card_night_sum_2d", self._priced(spent / 1000)

    def _with_card(self) -> Features:
        name, pair = self.name, Timeline(self.rows, ["card", "key"])
        is_new = pair.since_last(30).isna()
        rows = self.rows.assign(is_new=is_new)
        card, own = Timeline(rows, ["card"]), Timeline(rows, ["key"])
        yield f"days_since_{name}_on_card", pair.since_last(90).fillna(90)
        yield f"days_since_first_{name}_on_card", pair.since_first(90).fillna(0).clip(upper=30)
        yield f"{name}_share_of_card", pair.total("use", 89, 1) / (1 + card.total("use", 89, 1))
        yield f"{name}_count_on_card_1d", 1 + pair.total("use", 1)
        yield f"card_new_{name}_count_1d", card.total("is_new", 1)
        for days in (1, 7, 30):
            yield f"{name}_new_cards_{days}d", own.total("is_new", days) + is_new.astype(float)
        usual = _mean(Timeline(rows, ["card", "key", "currency"]), 89, 1)
        ratio = self._log_ratio(rows["size"], usual)
        yield f"amount_to_card_mean_for_{name}", ratio.where(rows["card"].notna())

    @cached_property
    def _reported_at(self) -> pd.Series:
        frauds = self.rows[self.rows["is_fraud"].astype(float) == 1]
        dated = np.floor(frauds["label_seconds"] * 1e6 + 0.5)
        return dated.fillna(frauds["moment"] + round(self.delay * DAY)).astype("int64")

    def _arrived(self, events: pd.DataFrame, days: float) -> pd.Series:
        """How many of these events each row's key had in the days before it."""
        asking = self.rows[["key", "moment"]].assign(count=0)
        line = Timeline(
            pd.concat([asking, events[["key", "moment"]].assign(count=1)], ignore_index=True),
            ["key"],
        )
        found = pd.Series(
            sum_between(line.rows["count"], line.start(days), line.start(0)), line.rows.index
        )
        return found.reindex(range(len(asking))).set_axis(asking.index)

    def _log_ratio(self, one: pd.Series, other: pd.Series) -> pd.Series:
        ratio = np.log((1000 + one) / (1000 + other))
        return self._priced(ratio.reindex(self.own.rows.index).fillna(0))

    def _priced(self, values: pd.Series) -> pd.Series:
        return values.where(self.rows["priced"].reindex(values.index))


def _mean(purse: Timeline, days: float, before: float = 0) -> pd.Series:
    count = purse.total("priced", days, before)
    return purse.total("size", days, before) / count.where(count > 0)
