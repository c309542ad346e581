-- Which confirmed frauds were allowed, and how near was each to an alert? The costliest come first.
select transaction_id, version, days_ago, amount, currency, score, threshold, rule
from live_outcomes
where verdict = 1 and not is_flagged
order by abs(amount) desc, transaction_id
