"""List the saved versions.

examples:
  fraudsql models
  fraudsql models --version 3          that version's detectors
"""

import argparse
from typing import TYPE_CHECKING

from duckdb import DuckDBPyRelation

from fraudsql import store
from fraudsql.macros import Macros
from fraudsql.paths import StrPath
from fraudsql.printing import table, tell

if TYPE_CHECKING:
    import pandas as pd

TEST_PRECISION = """(
    select max((judged ->> 'real_average_precision')::double)
    from unnest(metrics::json[]) as splits(judged)
    where (judged ->> 'split') = 'test'
)"""


def models(*, db: StrPath | None = None, version: int | None = None) -> pd.DataFrame:
    """Each saved version's champion or, with `version`, all the detectors of that one."""
    with store.opened(db) as macros:
        return _listed(macros, version).df()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--version", type=int, metavar="N", help="list its detectors")


def run(options: argparse.Namespace) -> None:
    with store.opened(options.db) as macros:
        shown = _listed(macros, options.version).select("""
            version,
            strftime(saved_at, '%Y-%m-%d %H:%M') as "saved (UTC)",
            detector || if(is_champion, ' (champion)', '') as detector,
            printf('%.6g', threshold) as threshold,
            test_average_precision as "test average precision",
            fingerprint[:8] as data,
            coalesce(scoring, '') as scoring""")
        print(table(shown.columns, rows := shown.fetchall()))
    if len({data for *_, data, _ in rows}) > 1:
        tell("These figures are from different test rows. `fraudsql compare A B` uses the same.")


def _listed(macros: Macros, version: int | None) -> DuckDBPyRelation:
    model = macros.saved_model(None, version)
    return macros.connection.sql(f"""
        select
            version,
            saved_at,
            detector,
            is_champion,
            threshold,
            block_threshold,
            {TEST_PRECISION} as test_average_precision,
            fingerprint,
            case when is_pinned then 'pinned' when not is_pinned then 'latest' end as scoring
        from saved_models
        left join (select version, is_pinned from active_version) using (version)
        where {"is_champion" if version is None else f"version = {model['version']}"}
        order by version, detector""")
