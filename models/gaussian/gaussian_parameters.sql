-- gaussian_moments with a row for each feature, which is how a saved model keeps it.
{{ config(meta={"algorithm": "gaussian"}) }}

{% set features = fraudsql.gaussian_features() %}

select
    name as feature,
    {%- for moment in ["mean", "stddev"] %}
        case
            {%- for feature in features %}
                when feature = '{{ feature }}' then {{ moment }}_{{ feature }}
            {%- endfor %}
            -- Keeps the case whole where there is no feature.
            when false
            then 0e0
        end as {{ moment }},
    {%- endfor %}
    feature as feature_column
from {{ ref("fraudsql", "gaussian_features") }}
cross join {{ ref("fraudsql", "gaussian_moments") }}
