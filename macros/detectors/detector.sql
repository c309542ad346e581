{# The whole of a detector's model file. docs/detector-contract.md has the contract. #}
{% macro detector(algorithm) %}
    {% set name = model.name | replace("_parameters", "") %}
    {{ config(
        materialized="detector",
        enabled=name in fraudsql.chosen_detectors(),
        meta={"algorithm": algorithm, "options": kwargs},
    ) }}
    {% for table in ["dataset", "features", "fitting_rows", "fold_sizes"] %}
    -- depends_on: {{ ref("fraudsql", table) }}
    {% endfor %}
    {% if fraudsql.is_blend(name) != (algorithm == "blend") %}
        {% do fraudsql.fail("rename " ~ name ~ ": the names of blends, and only theirs, start with blend.") %}
    {% endif %}
    {% for other in fraudsql.chosen_detectors() if fraudsql.is_blend(name) and not fraudsql.is_blend(other) %}
    -- depends_on: {{ fraudsql.parameter_table(other) }}
    {% endfor %}
    -- The macro fit_{{ algorithm }} builds this table when the model runs.
    select 0 as fold
    where false
{% endmacro %}


{# Fitting belongs to a materialization, so that `dbt compile` and `dbt docs` fit nothing. #}
{% materialization detector, default %}
    {% set relation = this.incorporate(type="table") %}
    {% set detector = fraudsql.describe_detector(model.name | replace("_parameters", "")) %}
    {% set training = fraudsql.training_set() %}
    {% set need = fraudsql.unmet_need(detector, training.has_labels, training.frauds[0]) %}
    {% if need %} {% do fraudsql.say(need ~ " It is skipped.") %} {% endif %}

    {% do fraudsql.store_table(
        relation, sql if need else fraudsql.hook("fit", detector)(detector, training)
    ) %}
    {{ return(fraudsql.finish(relation, "SKIPPED" if need else "FITTED")) }}
{% endmaterialization %}


{# What an algorithm's fit macro is given. #}
{% macro training_set() %}
    {% set dataset = fraudsql.dataset() %}
    {% set counts = fraudsql.fetch("select * from " ~ ref("fraudsql", "fold_sizes")) %}
    {% set training = {
        "rows": ref("fraudsql", "fitting_rows"),
        "features": fraudsql.usable_features(),
        "folds": fraudsql.folds(),
        "has_labels": dataset.has_labels,
        "fraud_rate": dataset.fraud_rate,
        "frauds": {},
        "authentic": {},
    } %}
    {% for fold in training.folds %}
        {% set learnt_from = counts | rejectattr("fold", "eq", fold) | list %}
        {% do training.frauds.update({fold: learnt_from | selectattr("is_fraud") | sum("transactions")}) %}
        {% do training.authentic.update({fold: learnt_from | rejectattr("is_fraud") | sum("transactions")}) %}
    {% endfor %}
    {{ return(training) }}
{% endmacro %}
