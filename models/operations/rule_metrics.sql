{% set dataset = fraudsql.dataset() %}

with
    rules as ({{ fraudsql.listed_rules() }}),

    -- Without labels there is no test split, and nothing to hold out.
    judged as (
        select transaction_id, is_fraud, is_fraud * abs(amount) as fraud_amount
        from {{ fraudsql.local_ref("transactions") }}
        where {{ "split = 'test'" if dataset.has_labels else "true" }}
    ),

    totals as (
        select
            sum(is_fraud) as all_frauds,
            sum(fraud_amount) as all_amount,
            {{ fraudsql.authentic_weight(
                "sum(is_fraud)", "sum(1 - is_fraud)", fraudsql.number(dataset.get("test_fraud_rate"))
            ) }}
            as authentic_weight
        from judged
    ),

    alerts as (
        select
            flagged.rule_name,
            judged.is_fraud,
            judged.fraud_amount,
            cast(champion.transaction_id is null as int) as is_extra
        from ({{ fraudsql.rule_alerts() }}) as flagged
        inner join judged on flagged.transaction_id = judged.transaction_id
        left join
            {{ fraudsql.champion_alerts() }} as champion
            on flagged.transaction_id = champion.transaction_id
    ),

    counts as (
        select
            rule_name,
            rule_condition,
            count(is_extra) as alerts,
            count(case when is_fraud = 1 then 1 end) as tp,
            coalesce(sum(fraud_amount), 0) as caught_amount,
            count(case when is_extra = 1 then 1 end) as extra_alerts,
            count(case when is_extra = 1 and is_fraud = 1 then 1 end) as extra_frauds,
            coalesce(sum(is_extra * fraud_amount), 0) as extra_amount
        from rules
        left join alerts using (rule_name)
        group by rule_name, rule_condition
    )

select
    rule_name,
    rule_condition,
    alerts,
    case when all_frauds is not null then tp end as frauds_caught,
    {{ fraudsql.ratio("tp", "tp + (alerts - tp) * authentic_weight") }} as precision,
    {{ fraudsql.ratio("tp", "all_frauds") }} as recall,
    case when all_amount is not null then caught_amount end as caught_amount,
    all_amount - caught_amount as missed_amount,
    extra_alerts,
    case when all_frauds is not null then extra_frauds end as extra_frauds,
    case when all_amount is not null then extra_amount end as extra_amount
from counts
cross join totals
order by rule_name
