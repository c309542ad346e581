{% set scores = fraudsql.local_ref("detector_scores") %}
{% set champion = fraudsql.champion() %}

with
    alerts as (
        {%- for row in fraudsql.fetch("select * from " ~ fraudsql.local_ref("thresholds") ~ " order by detector") or [champion] %}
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
    {{ fraudsql.local_ref("feature_values") }} as feature_values
    on alerts.transaction_id = feature_values.transaction_id
