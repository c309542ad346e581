{% set transactions = ref("fraudsql", "transactions") %}

with
    periods as (select * from {{ ref("fraudsql", "backtest_periods") }}),

    scores as (select * from {{ ref("fraudsql", "backtest_scores") }} where split = 'test'),

    by_detectors as (
        select
            period,
            detector,
            false as is_rule,
            transaction_id,
            score,
            score > threshold as is_flagged
        from scores
        inner join
            {{ ref("fraudsql", "backtest_thresholds") }} as thresholds using (period, detector)
    ),

    by_champion as (
        select * from by_detectors where detector = '{{ fraudsql.champion().detector }}'
    ),

    by_rules as (
        select
            by_champion.period,
            rules.rule_name as detector,
            true as is_rule,
            by_champion.transaction_id,
            case when alerts.rule_name is null then 0e0 else 1e0 end as score,
            alerts.rule_name is not null as is_flagged
        from by_champion
        cross join ({{ fraudsql.listed_rules() }}) as rules
        left join
            ({{ fraudsql.rule_alerts() }}) as alerts
            on rules.rule_name = alerts.rule_name
            and by_champion.transaction_id = alerts.transaction_id
    ),

    -- The first day on which the team knew of a fraud on the card.
    compromised_cards as (
        select
            periods.period,
            frauds.card,
            min(
                coalesce(
                    floor(frauds.label_seconds / 86400),
                    frauds.day + periods.test_start - periods.train_end
                )
                + 1
            ) as known_from
        from {{ transactions }} as frauds
        inner join periods on frauds.day >= periods.train_start
        where frauds.is_fraud = 1
        group by periods.period, frauds.card
    )

select
    decisions.*,
    decisions.is_flagged and not by_champion.is_flagged as is_extra,
    transactions.day,
    transactions.card,
    transactions.amount,
    transactions.is_fraud
from
    (
        select *
        from by_detectors
        union all
        select *
        from by_rules
    ) as decisions
inner join by_champion on decisions.transaction_id = by_champion.transaction_id
inner join
    {{ transactions }} as transactions on decisions.transaction_id = transactions.transaction_id
left join
    compromised_cards
    on decisions.period = compromised_cards.period
    and transactions.card = compromised_cards.card
-- Such a card would have been stopped, and catching it again is no merit.
where compromised_cards.known_from is null or transactions.day < compromised_cards.known_from
