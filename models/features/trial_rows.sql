-- The rows on which the made features are tried: every row of some cards, up to the last that is
-- fitted on. Cards with fraud and cards without get about 100,000 rows each.
{% set columns = fraudsql.input_columns("stg_columns") %}
{% set roles = fraudsql.by_role(columns) %}
{% set party = "card" if "card" in roles else "merchant" %}

with
    -- A row that lacks the key stands alone.
    hashed as (
        select *, {{ fraudsql.hash_of(party) }} as fraudsql_party
        from {{ ref("fraudsql", "settled_rows") }}
        where {{ fraudsql.is_trial_possible(roles) }} and time_seconds is not null
    ),

    parties as (
        select
            fraudsql_party,
            count(*) as row_count,
            coalesce(
                max(case when split in ('train', 'validation') then is_fraud end), 0
            ) as has_fraud,
            max(case when split in ('train', 'validation') then time_seconds end) as last_fitted
        from hashed
        where split is distinct from 'test'
        group by fraudsql_party
    ),

    sized as (
        select
            fraudsql_party,
            sum(row_count) over (partition by has_fraud) as fraudsql_size,
            max(last_fitted) over () as fraudsql_until
        from parties
    )

select hashed.{{ fraudsql.dialect().all_except("fraudsql_party") }}
from hashed
inner join sized on hashed.fraudsql_party = sized.fraudsql_party
where
    split is distinct from 'test'
    and time_seconds <= fraudsql_until
    and {{ fraudsql.uniform("hashed.fraudsql_party", "trial") }} * fraudsql_size <= 100000
