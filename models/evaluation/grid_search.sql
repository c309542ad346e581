{{ config(materialized="view") }}

with
    searches as (
        {{ fraudsql.rows_to_select([], {
            "detector": "text", "penalty": "double", "fold": "int", "average_precision": "double", "is_best": "boolean",
        }) }}
        {%- for detector in fraudsql.fitted_detectors() if fraudsql.hook("search", detector) %}
            union all
            select
                {{ fraudsql.text(detector.name) }} as detector,
                penalty,
                fold,
                average_precision,
                is_best
            from ({{ fraudsql.hook("search", detector)(detector) }}) as search
        {%- endfor %}
    )

select
    detector,
    penalty,
    fold,
    average_precision,
    avg(average_precision) over (partition by detector, penalty) as mean_average_precision,
    is_best
from searches
