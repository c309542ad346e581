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
        {% set found = fraudsql.input_problems(this if moment == "after" else "(" ~ compiled_code ~ "\n)") %}
        {% set problem = fraudsql._time_split_problem()
            or (found.problems or [{}])[0].get("problem")
            or fraudsql.unmet_detector_need(fraudsql.has_labels(roles), found.counts.fitting_frauds)
            or fraudsql.policy_problem(fraudsql.policy(roles).chosen, roles) %}
        {% do fraudsql.fail(problem) if problem %}
    {% endif %}
    {% set mark = load_relation(fraudsql.model_relation("finished_build")) %}
    {% do adapter.drop_relation(mark) if mark %}
    {{ return("") }}
{% endmacro %}


{% macro _time_split_problem() %}
    {% set plan = fraudsql.fetch_one("select * from " ~ fraudsql.live("split_plan")) %}
    {{ return(
        "no labelled row is early enough to train on: the time split leaves "
        ~ fraudsql.setting("label_delay_days") ~ " days before the test rows. Lower "
        ~ fraudsql.setting_name("label_delay_days") ~ ", or set " ~ fraudsql.setting_name("split") ~ " to holdout."
        if plan.kind == "time" and plan.test_start is not none and plan.validation_start is none else none
    ) }}
{% endmacro %}
