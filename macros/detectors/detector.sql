{# The whole of a detector's model file. docs/detector-contract.md has the contract. #}
{% macro detector(algorithm) %}
    {% set name = model.name | replace("_parameters", "") %}
    {{ config(
        materialized="detector",
        enabled=name in fraudsql.chosen_detectors(),
        meta={"algorithm": algorithm, "options": kwargs},
    ) }}
    {% for table in ["dataset", "features", "fitting_rows"] %}
    -- depends_on: {{ ref("fraudsql", table) }}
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
    {% do fraudsql.drop_work_tables() %}
    {% do store_raw_result("main", message="SKIPPED" if need else "FITTED", code="OK", rows_affected=-1) %}
    {{ return({"relations": [relation]}) }}
{% endmaterialization %}


{# What an algorithm's fit macro is given. #}
{% macro training_set() %}
    {% set rows = ref("fraudsql", "fitting_rows") %}
    {% set dataset = fraudsql.dataset() %}
    {% set counts = fraudsql.fetch(
        "select fold, is_fraud, count(*) as total from " ~ rows ~ " group by fold, is_fraud"
    ) %}
    {% set training = {
        "rows": rows,
        "features": fraudsql.usable_features(),
        "folds": fraudsql.folds(),
        "has_labels": dataset.has_labels,
        "fraud_rate": dataset.fraud_rate,
        "frauds": {},
        "authentic": {},
    } %}
    {% for fold in training.folds %}
        {% set learnt_from = counts | rejectattr("fold", "eq", fold) | list %}
        {% do training.frauds.update({fold: learnt_from | selectattr("is_fraud") | sum("total")}) %}
        {% do training.authentic.update({fold: learnt_from | rejectattr("is_fraud") | sum("total")}) %}
    {% endfor %}
    {{ return(training) }}
{% endmacro %}
