{# The Gaussian detector on chosen tails: a value on a feature's other side adds nothing. #}
{% macro about_gaussian_tails() %}
    {{ return({
        "options": {"most_tails": 16, "candidates": 32, "least_gain": 0.0005},
        "needs_labels": true,
        "has_folds": false,
        "chooses_features": true,
    }) }}
{% endmacro %}


{% macro fit_gaussian_tails(detector, training) %}
    {% set candidates = fraudsql._candidate_tails(training, detector.options.candidates) %}
    {% set chosen = fraudsql._choose_tails(candidates, training, detector.options) %}
    {{ return(fraudsql.rows_to_select(chosen, {
        "feature": "text",
        "side": "int",
        "mean": "double",
        "stddev": "double",
        "step": "int",
        "average_precision": "double",
        "feature_column": "text",
    })) }}
{% endmacro %}


{% macro score_gaussian_tails(detector, fold, engine) %}
    {{ return({"value": fraudsql.add_up(fraudsql._tail_shares(detector).values() | list)}) }}
{% endmacro %}


{% macro explain_gaussian_tails(detector, engine) %}
    {{ return(fraudsql.explain_shares([], fraudsql._tail_shares(detector), "0", engine)) }}
{% endmacro %}


{% macro _tail_shares(detector) %}
    {% set shares = {} %}
    {% for tail in fraudsql.fetch("select * from " ~ detector.parameters ~ " order by step") %}
        {% set other_side = shares.get(tail.feature_column) %}
        {% do shares.update({
            tail.feature_column: fraudsql._tail_score(tail) ~ (" + " ~ other_side if other_side else "")
        }) %}
    {% endfor %}
    {{ return(shares) }}
{% endmacro %}


{# z^2 / 2 on the tail's side. A missing value counts as 1/4, which is the expected value. #}
{% macro _tail_score(tail) %}
    {% set z = "(({0} - {1}) / {2})".format(
        tail.feature_column, fraudsql.number(tail.mean), fraudsql.number(tail.stddev)
    ) %}
    {{ return("coalesce(case when {0} * {1} < 0 then 0e0 else {1} * {1} / 2 end, 25e-2)".format(tail.side, z)) }}
{% endmacro %}
