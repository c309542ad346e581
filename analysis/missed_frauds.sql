-- The frauds in the test split that the champion let through, costliest first.
select transaction_id, amount, hour, detector, score, threshold
from scores
inner join leaderboard using (detector)
inner join transactions using (transaction_id)
where is_champion and split = 'test' and is_fraud = 1 and not is_flagged
order by amount desc, transaction_id
