{% set transactions = fraudsql.local_ref("transactions") %}
{% set bins = 40 %}

with
    counted as (
        {%- for scale in ["amount", "log_amount"] %}
            {{ "union all" if not loop.first }}
            select
                '{{ scale }}' as scale,
                is_fraud,
                least(floor(({{ scale }} - low) / width), {{ bins - 1 }}) as bin,
                max(low) as low,
                max(width) as width,
                count(*) as transactions
            from (select is_fraud, {{ scale }} from {{ transactions }}) as amounts
            cross join
                (
                    select
                        min({{ scale }}) as low,
                        coalesce(nullif(max({{ scale }}) - min({{ scale }}), 0), 1)
                        / {{ bins }} as width
                    from {{ transactions }}
                ) as ranges
            where {{ scale }} is not null
            group by 2, 3
        {%- endfor %}
    )

select
    scale,
    is_fraud,
    low + width * bin as bin_start,
    low + width * bin + width as bin_end,
    transactions,
    transactions / sum(transactions) over (partition by scale, is_fraud) as share
from counted
