"""Confusion matrices, for the sections that show them."""

import altair as alt

from fraudsql.reporting.blocks import Chart
from fraudsql.reporting.drawing import BLUE, INK, SHARE, chart, tips

# The four cells of each row of `metrics`. A share is of the cell's true class.
CELLS = """
    select
        detector, split, n,
        if(cell in ('tp', 'fn'), 'Fraud', 'Authentic') as truth,
        if(cell in ('tp', 'fp'), 'Flagged', 'Passed') as verdict,
        n / nullif(sum(n) over (partition by detector, split, truth), 0) as share
    from (select detector, split, tp, fp, fn, tn from metrics)
    unpivot (n for cell in (tp, fp, fn, tn))"""

NOTE = "Each cell has its count and its share of the true class, which also sets the shade."


def matrix() -> Chart:
    base = chart(120).encode(
        alt.X("verdict:N", title="Verdict").axis(labelAngle=0, ticks=False, domain=False),
        alt.Y("truth:N", title="Truth")
        .scale(reverse=True)
        .axis(labelAngle=-90, labelAlign="center", labelPadding=8, ticks=False, domain=False),
        tooltip=tips(truth="Truth", verdict="Verdict", n="Count|,", share=f"Share|{SHARE}"),
    )
    shade = alt.Fill("share:Q", legend=None).scale(domain=[0, 1], range=["#eef4f9", BLUE])
    ink = alt.ExprRef(f"datum.share > 0.65 ? 'white' : '{INK}'")
    return (
        base.mark_rect(stroke="white", strokeWidth=2).encode(shade)
        + base.mark_text(dy=-7, fontSize=14, fontWeight="bold", color=ink).encode(
            alt.Text("n:Q", format=",")
        )
        + base.mark_text(dy=9, color=ink).encode(alt.Text("share:Q", format=".2%"))
    )
