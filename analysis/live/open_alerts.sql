-- Which alerts of the last week still have no verdict? The most suspicious come first.
select transaction_id, version, days_ago, right(card, 4) as card_ends, amount, score, decision, rule
from live_outcomes
where is_flagged and verdict is null and days_ago < 7
order by score desc, transaction_id
