-- depends_on: {{ ref("fraudsql", "features") }}
-- depends_on: {{ ref("fraudsql", "dataset") }}
{% set alerts = fraudsql.local_ref("reasons_alerts") %}

{% for detector in fraudsql.fitted_detectors() %}
    {{ "union all" if not loop.first }}
    select
        '{{ detector.name }}' as detector,
        row_key as transaction_id,
        rank,
        feature,
        share,
        value,
        usual_value,
        words
    from
        (
            with
                explained_rows as (
                    select transaction_id as row_key, *
                    from {{ alerts }}
                    where detector = '{{ detector.name }}'
                )
                {{ fraudsql.reasons_sql(detector) }}
        ) as explained
{% endfor %}
