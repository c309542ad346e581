"""The Handbook's features, by pandas' grouped rolling windows."""

import sys

import pandas as pd

SPANS = (1, 7, 30)


def main(source: str, out: str) -> None:
    rows = pd.read_parquet(source)
    cards = rows.sort_values(["card", "time"])
    merchants = rows.sort_values(["merchant", "time"])

    def totals(frame, key, value, days):
        window = frame.set_index("time").groupby(key)[value].rolling(f"{days}D")
        return [
            pd.Series(total.to_numpy(), frame.index) for total in (window.count(), window.sum())
        ]

    found = {
        "id": rows["id"],
        "is_night": (rows["time"].dt.hour < 6).astype(int),
        "is_weekend": (rows["time"].dt.weekday >= 5).astype(int),
    }
    recent, recent_frauds = totals(merchants, "merchant", "is_fraud", 7)
    for days in SPANS:
        count, amount = totals(cards, "card", "amount", days)
        found |= {f"card_count_{days}d": count, f"card_mean_amount_{days}d": amount / count}
        count, frauds = totals(merchants, "merchant", "is_fraud", 7 + days)
        found[f"merchant_count_{days}d"] = count - recent
        rate = (frauds - recent_frauds) / (count - recent)
        found[f"merchant_fraud_rate_{days}d"] = rate.fillna(0)
    pd.DataFrame(found).to_parquet(out)


if __name__ == "__main__":
    main(*sys.argv[1:])
