-- Each feature's part in one row's Gaussian score. The parts add up to the score.
-- Choose the row with `set variable transaction_id = 542`; the default is the highest score.
with
    chosen as (
        select transaction_id
        from scores
        where
            detector = 'gaussian'
            and coalesce(transaction_id::text = getvariable('transaction_id')::text, true)
        order by score desc, transaction_id
        limit 1
    ),

    row_values as (
        select transaction_id, feature_column, value
        from
            (
                select transaction_id, columns('^f_')
                from feature_values
                inner join chosen using (transaction_id)
            )
            unpivot include nulls(value for feature_column in (columns('^f_')))
    )

select
    transaction_id,
    feature,
    value,
    mean as usual,
    (value - mean) / stddev as z,
    coalesce(z * z, 1) / 2 + ln(stddev * sqrt(2 * pi())) as part_of_score
from row_values
inner join gaussian_parameters using (feature_column)
order by abs(z) desc
