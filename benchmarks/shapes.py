"""Generated tables of awkward shapes. No default was chosen on them."""

from pathlib import Path

from inputs import made


def _draw(purpose: int) -> str:
    return f"((hash(n, {purpose}) % 1000003 + 0.5) / 1000003)"


def _table(name: str, rows: int, columns: int, fraud_rate: float, facts: str = "") -> Path:
    """Bell-shaped features, of which the first six are shifted for frauds."""
    shifts = {x: (-1) ** x * 2 * (x <= 6) for x in range(1, columns + 1)}
    features = [
        f"round(ln({_draw(x)} / (1 - {_draw(x)})) + is_fraud * {shift}, 4) as x{x}"
        for x, shift in shifts.items()
    ]
    return made(
        name,
        f"""
        select {facts} round(exp(6 * {_draw(-1)} + is_fraud), 2) as amount,
            {", ".join(features)}, is_fraud
        from (select n, ({_draw(0)} < {fraud_rate})::int as is_fraud from range({rows}) as _(n))""",
    )


def shapes() -> dict[str, Path]:
    one_busy_card = """
        n as id, timestamp '2026-01-01' + to_seconds(n * 26) as time,
        if(n % 10 = 0, 0, hash(n, 'card') % 5000) as card, hash(n, 'shop') % 800 as merchant,"""
    return {
        "1,000 rows": _table("small.csv", 1000, 28, 0.05),
        "300 columns": _table("columns.parquet", 50_000, 300, 0.01),
        "5% fraud": _table("frauds.csv", 200_000, 28, 0.05),
        "one busy card": _table("busy.parquet", 200_000, 8, 0.01, one_busy_card),
    }
