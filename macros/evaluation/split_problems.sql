{# For the gate: stops where the split can't give true figures. #}
{% macro check_split(transactions) %}
    {% set plan, roles = fraudsql._plan_and_roles() %}
    {% set problem = fraudsql._delay_problem(plan) or fraudsql._missing_labels_problem(transactions, plan, roles) %}
    {% do fraudsql.fail(problem) if problem %}
{% endmacro %}


{% macro _plan_and_roles() %}
    {{ return((
        fraudsql.fetch_one("select * from " ~ fraudsql.live("split_plan")),
        fraudsql.by_role(fraudsql.input_columns("stg_columns")),
    )) }}
{% endmacro %}


{% macro _delay_problem(plan) %}
    {% set flag, days = fraudsql.setting_name("label_delay_days"), "%g" | format(plan.delay_days) %}
    {% if (plan.usual_wait_days or 0) > plan.delay_days + 1e-6 %}
        {{ return(flag ~ " is " ~ days ~ ", but by their label times half of the frauds took "
            ~ "%.3g" | format(plan.usual_wait_days) ~ " days or more to become known. Raise it, or leave"
            ~ " it out to have it found from those times.") }}
    {% elif plan.kind == "time" and plan.test_start is not none and plan.validation_start is none %}
        {{ return("no labelled row is early enough to train on: the time split leaves " ~ days
            ~ " days before the test rows. Lower " ~ flag ~ ", or set " ~ fraudsql.setting_name("split") ~ " to holdout.") }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{# Why a time split can't judge a model, or none: a third of its tuning or test rows lack frauds. #}
{% macro _missing_labels_problem(transactions, plan, roles) %}
    {% if plan.kind != "time" or fraudsql.setting("stage") != "train" %}
        {{ return(none) }}
    {% endif %}
    {% set days = fraudsql.labelled_days(transactions) %}
    {% set advice = " If their labels were never recorded, empty them. If they have yet to arrive, set "
        ~ fraudsql.setting_name("labels_as_of") ~ ". If they are right, set " ~ fraudsql.setting_name("split") ~ " to holdout." %}
    {% for stretch in fraudsql.stretches_without_fraud(days) %}
        {% for part in ["tuned", "tested"] if stretch | map(attribute=part) | sum * 3 > days | map(attribute=part) | sum %}
            {{ return(fraudsql.no_fraud_on(stretch, days, roles) ~ advice) }}
        {% endfor %}
    {% endfor %}

    {% set tested = days | selectattr("tested") | list %}
    {% set frauds, expected = tested | map(attribute="test_frauds") | sum, fraudsql.expected_frauds(tested, days) %}
    {% if tested and expected and (frauds == 0 or frauds < [5, expected / 10] | min) %}
        {{ return("the test days, " ~ fraudsql.span_of_days(tested, roles) ~ ", hold " ~ frauds ~ " frauds, where the earlier days suggest "
            ~ expected | round | int ~ ". No model can be judged on them." ~ advice) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{# What the split does that the user may not expect, and what weakens its figures. #}
{% macro say_how_rows_are_split(transactions) %}
    {% set plan, roles = fraudsql._plan_and_roles() %}
    {% set delay = "%g" | format(plan.delay_days) %}
    {% if plan.delay_days != fraudsql.setting("label_delay_days") %}
        {% do fraudsql.say("by the label times, three frauds in four are known within " ~ delay ~ " days, so the split waits that long.") %}
    {% endif %}
    {% if plan.kind != fraudsql.split_kind(roles) %}
        {% do fraudsql.say("the table is too short to test on its latest days after a label delay of " ~ delay
            ~ " days, so it gets the holdout split, which tests on random rows. New days may score worse."
            ~ " The time split needs mature labels for about twice that many days.") %}
    {% endif %}
    {% if not plan.has_labels %} {{ return(none) }} {% endif %}

    {% set days = fraudsql.labelled_days(transactions) if roles.get("time", {}).holds_dates else [] %}
    {% for stretch in fraudsql.stretches_without_fraud(days) %}
        {% do fraudsql.say(fraudsql.no_fraud_on(stretch, days, roles) ~ " If their labels were never recorded, empty them and train again.") %}
    {% endfor %}
    {% set counts = fraudsql.fetch_one(
        "select count(case when split = 'test' and is_fraud = 1 then 1 end) as test_frauds,"
        ~ " count(case when is_reviewed and split is null then 1 end) as reviewed from " ~ transactions
    ) %}
    {% if counts.test_frauds < 10 %}
        {% do fraudsql.say("the test rows hold " ~ counts.test_frauds ~ " frauds, too few to say how good a detector is.") %}
    {% endif %}
    {% if counts.reviewed and plan.kind == "time" %}
        {% do fraudsql.say(counts.reviewed ~ " reviewed rows are too recent for a model that is tested on the latest mature days."
            ~ " `fraudsql train --refit` saves one that learns from them too.") %}
    {% endif %}
{% endmacro %}
