{% macro score_boosting(detector, fold, engine) %}
    {{ return({
        "steps": [],
        "value": fraudsql.sum_of_stored_trees(detector, fold),
        "fitted_rate": fraudsql.stored_fitted_rate(detector, fold),
    }) }}
{% endmacro %}


{% macro explain_boosting(detector, engine) %}
    {{ fraudsql.path_shares(detector, engine) }}
{% endmacro %}
