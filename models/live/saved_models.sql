-- Each version's detectors with their policy. It waits for the version that this build adds.
-- depends_on: {{ ref("fraudsql", "new_version") }}
select
    {{ fraudsql.format_version() }} as format_version,
    version,
    saved_at,
    detector,
    algorithm,
    is_champion,
    threshold,
    block_threshold,
    policy,
    settings,
    fingerprint,
    source_columns,
    features,
    parameters,
    case when is_measured then metrics end as metrics,
    input_columns,
    reads_history,
    duckdb_sql,
    spark_sql,
    reasons_sql
from {{ fraudsql.stored("policies") }}
inner join {{ fraudsql.stored("saved_models") }} using (training, detector)
