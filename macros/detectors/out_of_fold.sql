{#
    For each fold: its tuning `rows`, with the steps of the models that never saw them, and those
    models' `plans` by detector.
#}
{% macro held_out_folds(detectors, rows, folds) %}
    {% set held_out = [] %}
    {% for fold in (folds[1:] if detectors | selectattr("has_folds") | list else [0]) %}
        {% set plans = {} %}
        {% for detector in detectors %}
            {% do plans.update({detector.name: fraudsql.scoring_plan(detector, fold)}) %}
        {% endfor %}
        {% set own = "(select * from " ~ rows ~ (" where fold = " ~ fold if fold) ~ ") as held_out" %}
        {% do held_out.append({
            "plans": plans, "rows": fraudsql.with_steps(own, fraudsql.merge_steps(plans.values()))
        }) %}
    {% endfor %}
    {{ return(held_out) }}
{% endmacro %}


{# A table with a column for each detector, as one row for each: `detector` and `score`. #}
{% macro unpivot_scores(relation, detectors) %}
    {{ return(relation ~ " unpivot (score for detector in (" ~ detectors | map(attribute="name") | join(", ") ~ "))") }}
{% endmacro %}
