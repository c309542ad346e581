{# Store it before scoring it: trees score full batches far faster than what a filter leaves. #}
{% macro tuning_rows(rows) %} select * from {{ rows }} where is_tuning {% endmacro %}


{# A SELECT of the tuning rows, with a column for each detector from a model that never saw the row. #}
{% macro out_of_fold_scores(detectors, rows, folds, expression="score") %}
    {% set folds = folds[1:] if detectors | selectattr("has_folds") | list else [0] %}
    {% for fold in folds %}
        {% set plans = {} %}
        {% for detector in detectors %}
            {% do plans.update({detector.name: fraudsql.scoring_plan(detector, fold)}) %}
        {% endfor %}
        {% set held_out = "(select * from " ~ rows ~ (" where fold = " ~ fold if fold) ~ ") as held_out" %}
        {{ fraudsql.next_part() if not loop.first }}
        select
            transaction_id,
            row_hash,
            split,
            is_fraud,
            amount
            {%- for name, plan in plans.items() %}
                , {{ plan[expression] }} as {{ name }}
            {%- endfor %}
        from {{ fraudsql.with_steps(held_out, fraudsql.merge_steps(plans.values())) }}
    {% endfor %}
{% endmacro %}


{# A table with a column for each detector, as one row for each: `detector` and `score`. #}
{% macro unpivot_scores(relation, detectors) %}
    {{ return(relation ~ " unpivot (score for detector in (" ~ detectors | join(", ", "name") ~ "))") }}
{% endmacro %}
