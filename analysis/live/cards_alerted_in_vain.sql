-- Which cards keep raising alerts, though none has had a fraud? They may belong on an allow list.
select
    right(card, 4) as card_ends,
    count(distinct transaction_id) filter (is_flagged) as alerts,
    count(distinct transaction_id) filter (decision = 'block') as blocks,
    max(transaction_id) filter (is_flagged) as example
from live_outcomes
where card is not null
group by card
having alerts > 1 and count(*) filter (verdict = 1) = 0
order by alerts desc, example
