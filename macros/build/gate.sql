{#
    The gate: bad input stops the build here, and the last `transactions` stays. DuckDB checks the
    new table `after` building it, and rolls it back. Spark can't, so it checks the model's SELECT
    `before`. Good input makes the rest of the study stale.
#}
{% macro pass_the_gate(moment) %}
    {% if not execute or (moment == "after") != fraudsql.can_roll_back() %}
        {{ return("") }}
    {% endif %}
    {% if fraudsql.has_rows() %}
        {% set roles = fraudsql.by_role(fraudsql.input_columns("stg_columns")) %}
        {% set rows = this if moment == "after" else "(" ~ compiled_code ~ "\n)" %}
        {% do fraudsql.check_split(rows) %}
        {% set found = fraudsql.input_problems(rows) %}
        {% set problem = (found.problems or [{}])[0].get("problem")
            or fraudsql.unmet_detector_need(fraudsql.has_labels(roles), found.counts.fitting_frauds)
            or fraudsql.policy_problem(fraudsql.policy(roles).chosen, roles) %}
        {% do fraudsql.fail(problem) if problem %}
        {% do fraudsql.say_how_rows_are_split(rows) if fraudsql.setting("stage") == "train" %}
    {% endif %}
    {% set mark = load_relation(fraudsql.model_relation("finished_build")) %}
    {% do adapter.drop_relation(mark) if mark %}
    {{ return("") }}
{% endmacro %}
