{% set bins = 40 %}

with
    amounts as (
        select is_fraud, scale, value
        from
            (select is_fraud, amount, log_amount from {{ ref("fraudsql", "transactions") }})
            unpivot (value for scale in (amount, log_amount))
    ),

    ranges as (
        select
            scale,
            min(value) as low,
            coalesce(nullif(max(value) - min(value), 0), 1) / {{ bins }} as width
        from amounts
        group by scale
    ),

    binned as (
        select
            scale,
            is_fraud,
            low + width * least(floor((value - low) / width), {{ bins - 1 }}) as bin_start,
            max(width) as width,
            count(*) as transactions
        from amounts
        inner join ranges using (scale)
        group by 1, 2, 3
    )

select
    scale,
    is_fraud,
    bin_start,
    bin_start + width as bin_end,
    transactions,
    transactions / sum(transactions) over (partition by scale, is_fraud) as share
from binned
