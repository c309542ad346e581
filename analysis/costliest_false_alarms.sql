-- The largest authentic payments in the test split that the champion would have stopped.
select transaction_id, amount, hour, detector, score, threshold
from scores
inner join leaderboard using (detector)
inner join transactions using (transaction_id)
where is_champion and split = 'test' and is_fraud = 0 and is_flagged
order by amount desc, transaction_id
limit 20
