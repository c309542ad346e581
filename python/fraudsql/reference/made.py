"""Every made feature that `transactions` holds, but the user's own, which are SQL."""

import json
from collections.abc import Iterator
from itertools import combinations

import pandas as pd

from fraudsql.reference import places
from fraudsql.reference.entities import Entity, Features
from fraudsql.reference.history import history_features, timed_rows

NETWORK = r"^(\d+\.\d+\.\d+|(?:[0-9a-f]+:){1,4})"


def made_features(
    rows: pd.DataFrame, columns: pd.DataFrame, listed: pd.DataFrame, delay_days: float
) -> pd.DataFrame:
    """`columns` and `listed` are the models input_columns and feature_gains."""
    listed = listed[
        listed["name"].isin(rows.columns) & ~listed["family"].isin(["your own", "the cardholder"])
    ]
    columns = columns.set_index(columns["staged_name"].fillna(columns["role"]))
    rows = rows.assign(**{role: _key(rows, columns, [role]) for role in ("card", "merchant")})
    found = dict(_all(rows, columns, listed, delay_days))
    return pd.DataFrame(
        {name: found[name].reindex(rows.index) for name in listed["name"]}, rows.index
    )


def _all(
    rows: pd.DataFrame, columns: pd.DataFrame, listed: pd.DataFrame, delay_days: float
) -> Features:
    has_past = (listed["family"] == "the time").any()
    timed = timed_rows(rows)
    for name, names in listed.dropna(subset="key").groupby("key")["key_columns"].first().items():
        key = _key(rows, columns, json.loads(names))
        if str(name).endswith("_network"):
            key = key.str.extract(NETWORK)[0]
        elif str(name).endswith("_domain"):
            key = key.str.lower().str.split("@").str[1].replace("", None)
        yield str(name), key
        if has_past:
            yield from Entity(timed, str(name), key, delay_days).features()
    if has_past:
        yield from Entity(timed, "card", timed["card"], delay_days).features()
        yield from (
            (str(name), values) for name, values in history_features(rows, delay_days).items()
        )

    points = list(_places(rows, columns))
    for (a, one), (b, other) in combinations(enumerate(points, 1), 2):
        yield f"km_between_places_{a}_{b}", places.kilometres(one, other)
    if points and has_past:
        is_remote = pd.Series(False, rows.index)
        for column, values in columns["remote_values"].dropna().items():
            is_remote = _key(rows, columns, [str(column)]).isin(json.loads(values))
        yield from places.travel(timed, points[0], is_remote)


def _places(rows: pd.DataFrame, columns: pd.DataFrame) -> Iterator[pd.DataFrame]:
    for _, pair in columns.dropna(subset="coordinate").groupby("place"):
        latitude, longitude = pair.sort_values("coordinate").index
        yield places.place(rows[latitude], rows[longitude])


def _key(rows: pd.DataFrame, columns: pd.DataFrame, names: list[str]) -> pd.Series:
    parts = []
    for name in names:
        values = rows[name]
        if name not in ("card", "merchant") and pd.api.types.is_string_dtype(values.dropna()):
            values = values.str.lower()
        placeholders = columns.loc[columns.index == name, "placeholders"].dropna()
        parts.append(values.mask(values.isin([*map(json.loads, placeholders), []][0])))
    if len(parts) == 1:
        return parts[0]
    frame = pd.concat(parts, axis=1, ignore_index=True)
    return frame.groupby(list(frame), dropna=False).ngroup().where(frame.notna().any(axis=1))
