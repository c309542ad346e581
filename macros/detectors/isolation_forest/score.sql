{% macro score_isolation_forest(detector, fold, engine) %}
    {{ return({"steps": [], "value": fraudsql.sum_of_stored_trees(detector, 0)}) }}
{% endmacro %}


{% macro explain_isolation_forest(detector, engine) %}
    {{ fraudsql.path_shares(detector, engine) }}
{% endmacro %}
