{# A row for each mature day, with its labelled rows and frauds. #}
{% macro labelled_days(transactions) %}
    {% set query %}
        select
            day as day,
            count(*) as labelled,
            count_if(is_fraud = 1) as frauds,
            count(case when split = 'validation' then 1 end) as tuned,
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
{% macro stretches_without_fraud(days) %}
    {% set runs, stretches = [[]], [] %}
    {% for day in days %}
        {% do runs.append([]) if day.frauds else runs[-1].append(day) %}
    {% endfor %}
    {% for run in runs if run | length >= 5 %}
        {% set chance = (1 - (runs | length - 1) / (days | length - run | length + 1)) ** (run | length) %}
        {% do stretches.append(run) if chance < 1e-5 and fraudsql.expected_frauds(run, days) >= 15 %}
    {% endfor %}
    {{ return(stretches) }}
{% endmacro %}


{% macro no_fraud_on(stretch, days, roles) %}
    {{ return("no row from {0} is labelled fraud, where the other days suggest {1:.0f}.".format(
        fraudsql.span_of_days(stretch, roles), fraudsql.expected_frauds(stretch, days)
    )) }}
{% endmacro %}


{# The frauds that some of the days would hold at the rate of the others. #}
{% macro expected_frauds(stretch, days) %}
    {% set rows = fraudsql._total(stretch, "labelled") %}
    {{ return(rows * fraudsql._total(days, "frauds") / (fraudsql._total(days, "labelled") - rows or 1)) }}
{% endmacro %}


{% macro _total(days, name) %} {{ return(days | map(attribute=name) | sum) }} {% endmacro %}


{% macro span_of_days(days, roles) %}
    {% set ends = [] %}
    {% for day in [days[0].day, days[-1].day] %}
        {% do ends.append(fraudsql.fetch_one(
            "select cast(" ~ fraudsql.dialect().from_epoch_seconds(day ~ " * 864e2") ~ " as date) as found"
        ).found if roles.time.holds_dates else "day " ~ day) %}
    {% endfor %}
    {{ return(ends | join(" to ")) }}
{% endmacro %}
