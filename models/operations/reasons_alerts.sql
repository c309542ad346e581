{% set scores = ref("fraudsql", "detector_scores") %}

with
    alerts as (
        {%- for row in fraudsql.fetch("select * from " ~ ref("fraudsql", "thresholds") ~ " order by detector") %}
            {{ "union all" if not loop.first }}
            (
                select '{{ row.detector }}' as detector, transaction_id, {{ row.detector }} as score
                from {{ scores }}
                where {{ row.detector }} > {{ fraudsql.number(row.threshold) }}
                -- The rows that a detector learnt from are settled cases, so they come last.
                order by
                    coalesce(split in ('train', 'validation'), false),
                    round({{ row.detector }}, 9) desc,
                    transaction_id
                limit {{ fraudsql.setting("explained_alerts") }}
            )
        {%- endfor %}
    )

select
    alerts.detector,
    alerts.transaction_id,
    alerts.score
    {%- for feature in fraudsql.usable_features() %}
        , feature_values.{{ feature.feature }}
    {%- endfor %}
from alerts
inner join
    {{ ref("fraudsql", "feature_values") }} as feature_values
    on alerts.transaction_id = feature_values.transaction_id
