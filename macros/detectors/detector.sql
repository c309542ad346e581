{# The whole of a detector's model file. docs/architecture.md says how to add one. #}
{% macro detector(algorithm) %}
    {% set name = model.name | replace("_parameters", "") %}
    {{ config(
        materialized="fit",
        enabled=name in fraudsql.chosen_detectors(),
        meta={"fit": "run_detector", "algorithm": algorithm, "options": kwargs},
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


{# The SELECT of the running detector's parameters; none where the data doesn't allow it. #}
{% macro run_detector() %}
    {% set name = model.name | replace("_parameters", "") %}
    {% set detector = dict(fraudsql.describe_detector(name), parameters=this) %}
    {% set training = fraudsql.training_set() %}
    {% set need = fraudsql.unmet_need(detector, training.has_labels, training.frauds[0]) %}
    {% if need %} {% do fraudsql.say(need ~ " It is skipped.") %} {{ return(none) }} {% endif %}
    {% if fraudsql.is_stand_in(name) and training.frauds[0] >= fraudsql.fewest_frauds() %}
        {{ return(none) }}
    {% endif %}
    {{ return(fraudsql.hook("fit", detector)(detector, training)) }}
{% endmacro %}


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
        {% do training.frauds.update({fold: learnt_from | selectattr("is_fraud") | map(attribute="transactions") | sum}) %}
        {% do training.authentic.update({fold: learnt_from | rejectattr("is_fraud") | map(attribute="transactions") | sum}) %}
    {% endfor %}
    {{ return(training) }}
{% endmacro %}
