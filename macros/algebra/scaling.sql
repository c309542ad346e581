{#
    Each feature as (x - mean) / stddev. A missing value stands at the mean, which is 0.
    `features` is any list with `feature`, `mean` and `stddev`, so fitted parameters serve too.
#}
{% macro standard_scores(features) %}
    {% set scores = [] %}
    {% for feature in features %}
        {% do scores.append(
            "coalesce((%s - %s) * %s, 0e0)" | format(
                feature.feature, fraudsql.number(feature.mean), fraudsql.number(1 / feature.stddev)
            )
        ) %}
    {% endfor %}
    {{ return(scores) }}
{% endmacro %}
