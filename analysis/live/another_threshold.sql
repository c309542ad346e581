-- What would another threshold have done? Each row flags the given percent of a version's scores.
-- Only mature periods count, and rules play no part.
with
    ranked as (
        select *, 100 * cume_dist() over (partition by version, detector order by score desc) as top
        from live_outcomes
        where is_mature
    )

select
    version,
    detector,
    percent,
    max(score) filter (top > percent) as threshold,
    count(*) filter (top <= percent) as alerts,
    count(*) filter (top <= percent and verdict = 1) as caught,
    count(*) filter (top > percent and verdict = 1) as missed
from ranked
cross join (select unnest([0.1, 0.5, 1, 2, 5, 10]) as percent)
group by version, detector, percent
order by version, detector, percent
