-- How much work does each day bring, and how much of it has a verdict?
select
    days_ago,
    version,
    count(*) as transactions,
    count(*) filter (decision = 'review') as reviews,
    count(*) filter (decision = 'block') as blocks,
    count(verdict) filter (is_flagged) as alerts_with_a_verdict
from live_outcomes
where days_ago < 28
group by days_ago, version
order by days_ago, version
