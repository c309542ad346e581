"""List the saved versions.

examples:
  fraudsql models
  fraudsql models --version 3          that version's detectors
"""

import argparse

from fraudsql import store
from fraudsql.printing import table

TEST_PRECISION = """(
    select max((judged ->> 'real_average_precision')::double)
    from unnest(metrics::json[]) as splits(judged)
    where (judged ->> 'split') = 'test'
)"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--version", type=int, metavar="N", help="list its detectors")


def run(options: argparse.Namespace) -> None:
    with store.opened(options.db) as macros:
        macros.saved_model(None, options.version)
        shown = "is_champion" if options.version is None else f"version = {options.version}"
        models = macros.connection.sql(f"""
            select
                version,
                strftime(saved_at, '%Y-%m-%d %H:%M') as "saved (UTC)",
                detector || if(is_champion, ' (champion)', '') as detector,
                printf('%.6g', threshold) as threshold,
                {TEST_PRECISION} as "test average precision",
                fingerprint[:8] as data,
                case when is_pinned then 'pinned' when not is_pinned then 'latest' else '' end
                as scoring
            from saved_models
            left join (select version, is_pinned from active_version) using (version)
            where {shown}
            order by version, detector""")
        print(table(models.columns, models.fetchall()))
