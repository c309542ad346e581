{% set points, bandwidth = 40, 1.5 %}

with
    amounts as (
        select hour, is_fraud, log_amount
        from {{ fraudsql.local_ref("transactions") }}
        where hour is not null and log_amount is not null
    ),

    -- The grid covers at least a decade, so that equal amounts have a shape too.
    grid as (
        select
            min(log_amount) as low,
            greatest(max(log_amount) - min(log_amount), 1) / {{ points - 1 }} as spacing
        from amounts
    ),

    -- Rows move to the nearest point first, so smoothing costs the same for any table.
    counted as (
        select
            hour, is_fraud, round((log_amount - low) / spacing) as nearest, count(*) as transactions
        from amounts
        cross join grid
        group by 1, 2, 3
    ),

    -- A Gaussian kernel: exp(-z^2 / 2), with z in bandwidths.
    smoothed as (
        select
            hour,
            is_fraud,
            point,
            cast(sum(transactions) as bigint) as transactions,
            sum(
                transactions
                * exp(- power((point - nearest) / {{ fraudsql.number(bandwidth) }}, 2) / 2)
            ) as weight
        from counted
        cross join {{ fraudsql.numbers("point", -3, points + 2) }} as points
        group by hour, is_fraud, point
    )

select
    hour,
    is_fraud,
    transactions,
    low + point * spacing as log_amount,
    weight / spacing / sum(weight) over (partition by hour, is_fraud) as density
from smoothed
cross join grid
