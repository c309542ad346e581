-- Where does confirmed fraud happen, and how much of it raised no alert?
with
    -- A transaction that several versions scored counts once, by its first decision.
    outcomes as (
        select
            merchant,
            live_outcomes.currency,
            live_outcomes.amount,
            live_outcomes.is_flagged,
            verdict
        from live_outcomes
        inner join decisions using (transaction_id, version, detector)
        qualify row_number() over (partition by transaction_id order by decisions.decided_at) = 1
    )

select
    merchant,
    currency,
    count(*) as transactions,
    count(*) filter (verdict = 1) as frauds,
    count(*) filter (verdict = 1 and not is_flagged) as missed,
    round(coalesce(sum(abs(amount)) filter (verdict = 1 and not is_flagged), 0), 2) as missed_amount
from outcomes
group by merchant, currency
having frauds > 0
order by missed desc, frauds desc, merchant
