-- A transaction is a fraud once feedback says so. Until then it counts as authentic.
with
    counts as (
        select
            period_start,
            version,
            detector,
            is_mature,
            count(*) as transactions,
            count(case when is_flagged then 1 end) as alerts,
            count(case when decision = 'block' then 1 end) as blocks,
            count(case when is_flagged then verdict end) as reviewed_alerts,
            count(case when verdict = 1 then 1 end) as frauds,
            count(case when verdict = 1 and is_flagged then 1 end) as tp,
            -- Amounts in several currencies don't add up.
            count(amount) > 0 and count(distinct currency) <= 1 as has_money,
            sum(case when verdict = 1 and is_flagged then abs(amount) end) as caught_amount,
            sum(case when verdict = 1 and not is_flagged then abs(amount) end) as missed_amount
        from {{ fraudsql.live("live_outcomes") }}
        group by period_start, version, detector, is_mature
    )

select
    period_start,
    version,
    detector,
    transactions,
    alerts,
    blocks,
    reviewed_alerts,
    frauds,
    tp,
    {{ fraudsql.ratio("tp", "alerts") }} as precision,
    {{ fraudsql.ratio("tp", "frauds") }} as recall,
    case when has_money then round(coalesce(caught_amount, 0), 6) end as caught_amount,
    case when has_money then round(coalesce(missed_amount, 0), 6) end as missed_amount,
    is_mature
from counts
order by period_start, version, detector
