-- How many verdicts has each reviewer given, and how many did later feedback overturn?
select
    given.reviewer,
    count(*) as verdicts,
    count(*) filter (given.is_fraud = 1) as frauds,
    count(*) filter (given.is_fraud <> latest.is_fraud) as overturned
from feedback as given
inner join
    verdicts as latest
    on given.transaction_id = latest.transaction_id
    and given.time_seconds is not distinct from latest.time_seconds
where given.reviewer is not null
group by given.reviewer
order by verdicts desc, given.reviewer
