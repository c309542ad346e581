"""issuer|sparkov TABLE SCORES: what a fraud data scientist would write, in DuckDB and LightGBM.

It reads the table, makes features from earlier rows, fits, scores the test rows and prints their
average precision.
"""

import sys
from typing import Any

import duckdb
import pandas as pd
from lightgbm import LGBMClassifier
from sklearn.metrics import average_precision_score

HOUR, DAY = 3600, 86400
LIGHTGBM = {
    "n_estimators": 300,
    "learning_rate": 0.03,
    "num_leaves": 15,
    "min_child_weight": 0.5,
    "reg_lambda": 5,
    "colsample_bytree": 0.7,
    "verbose": -1,
}
NOT_FEATURES = ["id", "t", "is_fraud", "known_fraud", "is_train", "is_test"]
TABLES: dict[str, dict[str, Any]] = {
    "issuer": {
        "select": """transaction_id as id, epoch("timestamp") as t, amount, is_fraud,
            coalesce(fraud_reported_at < '2026-04-10', false)::int as known_fraud,
            card_id as card, customer_id as customer, merchant_id as merchant, device_id as device,
            mcc::varchar as mcc, channel, country, merchant_lat as lat, merchant_lon as lon,
            channel = 'online' as is_remote, "timestamp"::date - account_opened as age,
            "timestamp" < '2026-03-27' as is_train, "timestamp" >= '2026-04-10' as is_test""",
        "entities": ["card", "customer", "merchant", "device"],
        "categories": ["mcc", "channel", "country"],
    },
    "sparkov": {
        "select": """trans_num as id, epoch(trans_date_trans_time) as t, amt as amount,
            is_fraud, is_fraud as known_fraud,
            cc_num as card, merchant, category, merch_lat as lat, merch_long as lon,
            false as is_remote, trans_date_trans_time::date - dob as age,
            trans_date_trans_time < '2024-07-15' as is_train,
            trans_date_trans_time >= '2024-07-22' as is_test""",
        "entities": ["card", "merchant"],
        "categories": ["category"],
    },
}


def last(key: str, seconds: int, lag: int = 0) -> str:
    frame = f"range between {seconds + lag} preceding and {lag + 1} preceding"
    return f"over (partition by {key} order by t {frame})"


def kilometres(lat: str, lon: str) -> str:
    return f"111 * sqrt((lat - {lat}) ^ 2 + (cos(radians(lat)) * (lon - {lon})) ^ 2)"


def features(entities: list[str], categories: list[str]) -> tuple[list[str], list[str]]:
    """The columns of a first pass, and the features made from them."""
    first, made = [], []

    def add(key: str, **formulas: str) -> None:
        made.extend(
            f"if({key} is null, null, {sql})::float as {key}_{name}"
            for name, sql in formulas.items()
        )

    for key in entities:
        day, month, ever = last(key, DAY), last(key, 30 * DAY), last(key, 365 * DAY)
        add(
            key,
            count_1h=f"count(*) {last(key, HOUR)}",
            count_1d=f"count(*) {day}",
            count_7d=f"count(*) {last(key, 7 * DAY)}",
            count_30d=f"count(*) {month}",
            sum_1d=f"sum(amount) {day}",
            max_1d=f"max(amount) {day}",
            min_1d=f"min(amount) {day}",
            amount_ratio=f"amount / avg(amount) {month}",
            since_last=f"t - max(t) {ever}",
            since_first=f"least(coalesce(t - min(t) {ever}, 0), {30 * DAY})",
            fraud_rate=f"avg(known_fraud) {last(key, 30 * DAY, 7 * DAY)}",
        )
    for key in entities[1:] + categories:
        pair, ever = f"card, {key}", last(f"card, {key}", 365 * DAY)
        add(
            key,
            share_of_card=f"count(*) {last(pair, 90 * DAY, DAY)}"
            f" / (1 + count(*) {last('card', 90 * DAY, DAY)})",
            since_first_on_card=f"least(coalesce(t - min(t) {ever}, 0), {30 * DAY})",
            since_last_on_card=f"t - max(t) {ever}",
        )
        if key in entities:
            first.append(f"(count(*) {ever} = 0)::int as new_{key}")
            add(key, new_cards_7d=f"new_{key} + coalesce(sum(new_{key}) {last(key, 7 * DAY)}, 0)")
        else:
            add(key, amount_ratio=f"amount / avg(amount) {last(key, 30 * DAY)}")
    before, usual = (
        "over (partition by card, is_remote order by t)",
        last("card, is_remote", 30 * DAY, DAY),
    )
    first += [
        f"{kilometres(f'lag(lat) {before}', f'lag(lon) {before}')} as km",
        f"(t - lag(t) {before}) / {HOUR} + 0.1 as hours",
    ]
    add(
        "lat",
        km="km",
        speed="km / hours",
        top_speed_6h=f"max(km / hours) {last('card, is_remote', 6 * HOUR)}",
        km_from_usual=kilometres(f"avg(lat) {usual}", f"avg(lon) {usual}"),
    )
    return first, made


def feature_rows(name: str, path: str) -> pd.DataFrame:
    """Every row of the table, with the columns NOT_FEATURES and then its features."""
    table = TABLES[name]
    first, made = features(table["entities"], table["categories"])
    query = f"""
        with
            rows as (select {table["select"]} from read_parquet(?)),
            paired as (select *, {", ".join(first)} from rows)
        select {", ".join(NOT_FEATURES)}, t // {HOUR} % 24 as hour, amount, age,
            {", ".join(table["categories"] + made)}
        from paired"""
    rows = duckdb.execute(query, [path]).df()
    return rows.astype(dict.fromkeys(table["categories"], "category"))


def scored_test_rows(rows: pd.DataFrame, **options: Any) -> pd.DataFrame:
    """The test rows' id, is_fraud and score, from LightGBM on the training rows."""
    x = rows.drop(columns=NOT_FEATURES)
    model = LGBMClassifier(**LIGHTGBM | options)
    model.fit(x[rows.is_train], rows.known_fraud[rows.is_train])
    score = model.predict_proba(x[rows.is_test])[:, 1]
    return rows.loc[rows.is_test, ["id", "is_fraud"]].assign(score=score)


def main(name: str, path: str, out: str) -> None:
    test = scored_test_rows(feature_rows(name, path))
    test.to_parquet(out)
    print(f"{average_precision_score(test.is_fraud, test.score):.3f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
