-- What each rule has added to the model's own alerts, or taken from them.
with
    ruled as (
        select
            *,
            is_flagged and score <= threshold as is_added,
            not is_flagged and score > threshold as is_removed
        from {{ fraudsql.live("live_outcomes") }}
        where rule is not null
    )

select
    period_start,
    version,
    rule,
    decision,
    count(*) as transactions,
    count(case when verdict = 1 then 1 end) as frauds,
    count(case when is_added then 1 end) as extra_alerts,
    count(case when is_added and verdict = 1 then 1 end) as extra_frauds,
    count(case when is_removed then 1 end) as spared_alerts,
    count(case when is_removed and verdict = 1 then 1 end) as missed_frauds,
    -- Amounts in several currencies don't add up.
    case
        when count(amount) > 0 and count(distinct currency) <= 1
        then
            round(
                coalesce(
                    sum(case when verdict = 1 and (is_added or is_removed) then abs(amount) end), 0
                ),
                6
            )
    end as fraud_amount,
    is_mature
from ruled
group by period_start, version, rule, decision, is_mature
order by period_start, version, rule, decision
