{# For the gate: why the label delay doesn't fit the table, or none. `plan` is split_plan's row. #}
{% macro delay_problem(plan) %}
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


{# For the gate: why the days on which a time split tunes or tests can't judge a model, or none. #}
{% macro missing_labels_problem(transactions, plan, roles) %}
    {% if plan.kind != "time" or fraudsql.setting("stage") != "train" %} {{ return(none) }} {% endif %}
    {% set days = fraudsql._labelled_days(transactions) %}
    {% set advice = " If their labels were never recorded, empty them. If they have yet to arrive, set "
        ~ fraudsql.setting_name("labels_as_of") ~ ". If they are right, set " ~ fraudsql.setting_name("split") ~ " to holdout." %}
    {% for stretch in fraudsql._stretches_without_fraud(days) if stretch | selectattr("judged") | list %}
        {{ return(fraudsql._no_fraud_on(stretch, days, roles) ~ advice) }}
    {% endfor %}

    {% set tested = days | selectattr("tested") | list %}
    {% set frauds, others = fraudsql._total(tested, "test_frauds"), days | rejectattr("tested") | list %}
    {% set expected = fraudsql._total(tested, "tested") * fraudsql._fraud_rate(others) %}
    {% if tested and expected and (frauds == 0 or frauds < [5, expected / 10] | min) %}
        {{ return("the test days, " ~ fraudsql._span_of(tested, roles) ~ ", hold " ~ frauds ~ " frauds, where the earlier days suggest "
            ~ expected | round | int ~ ". No model can be judged on them." ~ advice) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{# What the split does that the user may not expect, and what weakens its figures. #}
{% macro say_how_rows_are_split(transactions, plan, roles) %}
    {% set delay = "%g" | format(plan.delay_days) %}
    {% if plan.delay_days != fraudsql.setting("label_delay_days") %}
        {% do fraudsql.say("by the label times, three frauds in four are known within " ~ delay ~ " days, so the split waits that long.") %}
    {% endif %}
    {% if plan.kind != fraudsql.split_kind(roles) %}
        {% do fraudsql.say("the table is too short to test on its latest days after a label delay of " ~ delay
            ~ " days, so it gets the holdout split, which tests on random rows. New days may score worse.") %}
    {% endif %}
    {% if not plan.has_labels %} {{ return(none) }} {% endif %}

    {% set days = fraudsql._labelled_days(transactions) if roles.get("time", {}).holds_dates else [] %}
    {% for stretch in fraudsql._stretches_without_fraud(days) %}
        {% do fraudsql.say(fraudsql._no_fraud_on(stretch, days, roles) ~ " If their labels were never recorded, empty them and train again.") %}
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


{% macro _labelled_days(transactions) %}
    {% set query %}
        select
            day,
            count(*) as labelled,
            count_if(is_fraud = 1) as frauds,
            count(case when split <> 'train' then 1 end) as judged,
            count(case when split = 'test' then 1 end) as tested,
            count(case when split = 'test' and is_fraud = 1 then 1 end) as test_frauds
        from {{ transactions }}
        where day is not null and is_fraud is not null and is_mature and not is_reviewed
        group by day
        order by day
    {% endset %}
    {{ return(fraudsql.fetch(query)) }}
{% endmacro %}


{#
    The runs of five or more days without a fraud that chance can't explain. Frauds come in bursts,
    so a run must be unlikely by the share of other days that have one, as well as by their rate.
#}
{% macro _stretches_without_fraud(days) %}
    {% set runs, stretches = [[]], [] %}
    {% for day in days %}
        {% do runs.append([]) if day.frauds else runs[-1].append(day) %}
    {% endfor %}
    {% for run in runs if run | length >= 5 %}
        {% set chance = (1 - (runs | length - 1) / (days | length - run | length + 1)) ** (run | length) %}
        {% do stretches.append(run) if chance < 1e-5 and fraudsql._expected_frauds(run, days) >= 15 %}
    {% endfor %}
    {{ return(stretches) }}
{% endmacro %}


{% macro _no_fraud_on(stretch, days, roles) %}
    {{ return("no row from {0} is labelled fraud, where the other days suggest {1:.0f}.".format(
        fraudsql._span_of(stretch, roles), fraudsql._expected_frauds(stretch, days)
    )) }}
{% endmacro %}


{% macro _expected_frauds(stretch, days) %}
    {% set rows = fraudsql._total(stretch, "labelled") %}
    {{ return(rows * fraudsql._total(days, "frauds") / (fraudsql._total(days, "labelled") - rows or 1)) }}
{% endmacro %}


{% macro _fraud_rate(days) %}
    {{ return(fraudsql._total(days, "frauds") / (fraudsql._total(days, "labelled") or 1)) }}
{% endmacro %}


{% macro _total(days, name) %} {{ return(days | map(attribute=name) | sum) }} {% endmacro %}


{% macro _span_of(days, roles) %}
    {% set ends = [] %}
    {% for day in [days[0].day, days[-1].day] %}
        {% do ends.append(fraudsql.fetch_one(
            "select cast(" ~ fraudsql.dialect().from_epoch_seconds(day ~ " * 864e2") ~ " as date) as found"
        ).found if roles.time.holds_dates else "day " ~ day) %}
    {% endfor %}
    {{ return(ends | join(" to ")) }}
{% endmacro %}
