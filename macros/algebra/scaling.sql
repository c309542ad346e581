{#
    Each feature as (x - mean) / stddev, held within plus or minus `limit` if one is given. A missing
    value stands at the mean, which is 0. `features` is any list with `feature`, `mean` and `stddev`,
    so fitted parameters serve too.
#}
{% macro standard_scores(features, limit=none) %}
    {% set bound = fraudsql.number(limit) %}
    {% set scores = [] %}
    {% for feature in features %}
        {% set score = "coalesce((%s - %.16e) * %.16e, 0e0)" | format(feature.feature, feature.mean, 1 / feature.stddev) %}
        {% do scores.append("least(greatest(%s, -%s), %s)" | format(score, bound, bound) if limit else score) %}
    {% endfor %}
    {{ return(scores) }}
{% endmacro %}


{# A model's inputs as a SELECT, for its parameter table. Position 0 is the constant 1. #}
{% macro scaling_table(features) %}
    select *
    from
        (
            values
                (0, null, null, null)
                {%- for feature in features %}
                    ,
                    (
                        {{ loop.index }},
                        {{ fraudsql.text(feature.feature) }},
                        {{ fraudsql.number(feature.mean) }},
                        {{ fraudsql.number(feature.stddev) }}
                    )
                {%- endfor %}
        ) as scaling(position, feature, mean, stddev)
{% endmacro %}
