{#
    A SELECT of what each threshold would mean on one split. The figures are those of real traffic
    with as many frauds as the split has. Each detector's first step raises no alert.
#}
{% macro real_steps(split) %}
    with
        steps as (select * from {{ ref("fraudsql", "score_steps") }} where split = '{{ split }}'),

        totals as (
            select
                detector,
                max(highest_score) as highest_score,
                max(all_frauds) as all_frauds,
                max(caught_amount) as all_amount
            from steps
            group by detector
        ),

        outcomes as (
            select detector, threshold, tp, fp * authentic_weight as false_alerts, caught_amount
            from steps
            union all
            select detector, highest_score + 1e-6 * (1 + abs(highest_score)), 0, 0e0, 0e0
            from totals
        )

    select
        detector,
        threshold,
        tp,
        false_alerts,
        all_frauds,
        tp + false_alerts as alerts,
        {{ fraudsql.ratio("tp + false_alerts", "all_frauds") }}
        * {{ fraudsql.number(fraudsql.dataset().get("fraud_rate")) }}
        * {{ fraudsql.number(fraudsql.daily_transactions()) }} as alerts_per_day,
        caught_amount,
        all_amount - caught_amount as missed_amount,
        {{ fraudsql.number(fraudsql.setting("review_cost")) }} * (tp + false_alerts)
        + {{ fraudsql.number(fraudsql.setting("fraud_cost")) }} * (all_frauds - tp)
        + (all_amount - caught_amount) as cost
    from outcomes
    inner join totals using (detector)
{% endmacro %}


{#
    The transactions of an average day, or none without a time column. A table that the setting
    fraud_rate declares a sample is taken to hold all the frauds of its days.
#}
{% macro daily_transactions() %}
    {% set dataset = fraudsql.dataset() %}
    {% set daily = fraudsql.fetch_one(
        "select " ~ fraudsql.ratio("count(*)", "count(distinct day)") ~ " as daily from "
        ~ ref("fraudsql", "transactions")
    ).get("daily") %}
    {{ return(daily * dataset.table_fraud_rate / dataset.fraud_rate
        if daily and dataset.has_labels else daily) }}
{% endmacro %}
