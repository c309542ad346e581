"""The Gaussian detector: how its threshold was chosen, and what came of it."""

from collections.abc import Iterator

import altair as alt

from fraudsql.reporting.blocks import Block, Figure, LeftOut, Legend, Panel, panels
from fraudsql.reporting.drawing import BLUE, ORANGE, chart, tips
from fraudsql.reporting.sections import confusion
from fraudsql.reporting.tables import Tables


def blocks(tables: Tables) -> Iterator[Block]:
    cells = tables.rows(f"""
        select * from ({confusion.CELLS})
        where detector = 'gaussian' and split in ('validation', 'test')
        order by split desc""")
    steps = tables.rows(
        "select alpha, f2, precision, recall, is_best from f2_by_threshold order by alpha"
    )
    if not (cells and steps):
        needs = "the detector gaussian (--detector)" if tables.has_labels else "labels (--label)"
        yield LeftOut("This section", needs)
        return

    best = next(step for step in steps if step["is_best"])
    base = chart().encode(
        alt.X("alpha:Q", title="Alpha (log scale)").scale(type="log", nice=False).axis(format="~g"),
        alt.Y("f2:Q", title="F2 on the validation rows").scale(zero=False),
        tooltip=tips(
            alpha="Alpha|.3~g", f2="F2|.3f", precision="Precision|.3f", recall="Recall|.3f"
        ),
    )
    yield Figure(
        "f2-by-alpha",
        f"F2 against alpha: the best is {best['f2']:.3f}, at {best['alpha']:.3g}",
        "A row is flagged where its density is below alpha to the power of the number of features."
        " F2 counts a missed fraud as four false alarms.",
        base.mark_line(point=alt.OverlayMarkDef(size=14, opacity=int(len(steps) <= 100)))
        + base.transform_filter("datum.is_best").mark_point(
            shape="diamond", size=170, filled=True, color=ORANGE, opacity=1
        ),
        [Panel(steps)],
        Legend("Alpha", {"Tried": BLUE, "The best": ORANGE}),
        "half",
    )
    yield Figure(
        "gaussian-confusion",
        "Its verdicts on the validation and test rows",
        confusion.NOTE,
        confusion.matrix(),
        panels(cells, "split"),
        width="half",
        panel_size="small",
    )
