{% set z = "1.959964e0" %}

with
    -- A few large frauds hold most of the money, so n is Kish's effective count: sum(a)^2 /
    -- sum(a^2).
    sizes as (
        select
            detector,
            {{ fraudsql.ratio("power(sum(abs(amount)), 2)", "sum(amount * amount)") }} as n,
            {{ fraudsql.ratio("sum(abs(amount) * cast(score > threshold as int))", "sum(abs(amount))") }}
            as p
        from {{ fraudsql.local_ref("judged_scores") }}
        inner join {{ fraudsql.local_ref("thresholds") }} using (detector)
        where split = 'test' and is_fraud = 1
        group by detector
    ),

    -- Wilson's interval.
    intervals as (
        select
            *,
            (n * p + power({{ z }}, 2) / 2) / (n + power({{ z }}, 2)) as middle,
            {{ z }}
            * sqrt(n * p * (1 - p) + power({{ z }}, 2) / 4)
            / (n + power({{ z }}, 2)) as margin
        from sizes
        where n is not null
    )

select
    detector,
    p as amount_recall,
    least(greatest(middle - margin, 0), p) as amount_recall_low,
    greatest(least(middle + margin, 1), p) as amount_recall_high,
    n as effective_frauds
from intervals
