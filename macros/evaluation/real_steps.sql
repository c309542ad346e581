{# step_outcomes() for one split of score_steps, at the real fraud rate. #}
{% macro real_steps(split, policy) %}
    {% set daily_frauds = fraudsql.ratio("all_frauds", "all_frauds + all_authentic * authentic_weight") ~ " * "
        ~ fraudsql.number(fraudsql.daily_transactions(split)) %}
    {{ fraudsql.step_outcomes(
        "(select *, " ~ daily_frauds ~ " as daily_frauds from " ~ fraudsql.local_ref("score_steps")
        ~ " where split = '" ~ split ~ "')",
        "detector",
        policy,
    ) }}
{% endmacro %}


{#
    A SELECT of what each threshold would mean, in real traffic with as many frauds as were counted.
    `steps` has the columns of score_steps, and `daily_frauds`. Each ranking, told apart by the
    columns `keys`, gains a first step that raises no alert.
#}
{% macro step_outcomes(steps, keys, policy) %}
    with
        totals as (
            select
                {{ keys }},
                max(highest_score) as highest_score,
                max(all_frauds) as all_frauds,
                max(daily_frauds) as daily_frauds,
                max(caught_amount) as all_amount
            from {{ steps }} as steps
            group by {{ keys }}
        ),

        outcomes as (
            select {{ keys }}, threshold, tp, fp * authentic_weight as false_alerts, caught_amount
            from {{ steps }} as steps
            union all
            select {{ keys }}, highest_score + 1e-6 * (1 + abs(highest_score)), 0, 0e0, 0e0
            from totals
        )

    select
        {{ keys }},
        threshold,
        tp,
        false_alerts,
        all_frauds,
        tp + false_alerts as alerts,
        {{ fraudsql.ratio("tp + false_alerts", "all_frauds") }} * daily_frauds as alerts_per_day,
        caught_amount,
        all_amount - caught_amount as missed_amount,
        {{ fraudsql.number(policy.review_cost) }} * (tp + false_alerts)
        + {{ fraudsql.number(policy.fraud_cost) }} * (all_frauds - tp)
        + (all_amount - caught_amount) as cost
    from outcomes
    inner join totals using ({{ keys }})
{% endmacro %}


{#
    The transactions of an average day, or none without a time column. A table that the setting
    fraud_rate declares a sample is taken to hold all the frauds of its days.
#}
{% macro daily_transactions(split="tuning") %}
    {% set dataset = fraudsql.dataset() %}
    {% set daily = dataset.transactions / dataset.days if dataset.days else none %}
    {% if not (daily and dataset.has_labels and fraudsql.setting("fraud_rate")) %}
        {{ return(daily) }}
    {% endif %}
    {# No threshold may rest on a count that holds the test frauds. #}
    {% set table_rate = dataset.frauds / (dataset.frauds + dataset.authentic) if split == "test"
        else dataset.table_fraud_rate %}
    {{ return(daily * table_rate / dataset.fraud_rate) }}
{% endmacro %}
