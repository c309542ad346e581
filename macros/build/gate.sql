{#
    The gate, which runs after `transactions` is built and before it is committed. Bad input stops
    the build there, and so DuckDB keeps the last table. Good input makes the rest of the study stale.
#}
{% macro pass_the_gate() %}
    {% if not execute %} {{ return("") }} {% endif %}
    {% if fraudsql.has_rows() %}
        {% set roles = fraudsql.by_role(fraudsql.input_columns("stg_columns")) %}
        {% do fraudsql.check_split(this) %}
        {% set found = fraudsql.input_problems(this) %}
        {% set problem = (found.problems or [{}])[0].get("problem")
            or fraudsql.unmet_detector_need(fraudsql.has_labels(roles), found.counts.fitting_frauds)
            or fraudsql.policy_problem(fraudsql.policy(roles).chosen, roles) %}
        {% do fraudsql.fail(problem) if problem %}
        {% do fraudsql.say_how_rows_are_split(this) if fraudsql.setting("stage") == "train" %}
    {% endif %}
    {% set mark = load_relation(fraudsql.model_relation("finished_build")) %}
    {% do adapter.drop_relation(mark) if mark %}
    {{ return("") }}
{% endmacro %}
