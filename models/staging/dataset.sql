{% set roles = fraudsql.by_role(fraudsql.input_columns()) %}
{% set settings = fraudsql.defaults() %}
{% for name, value in fraudsql.given_settings().items() %}
    {% do settings.update({name: value | string if value.isoformat else value}) %}
{% endfor %}

with
    totals as (
        select
            count(*) as transactions,
            count(case when is_fraud = 1 then 1 end) as frauds,
            count(case when is_fraud = 0 then 1 end) as authentic,
            avg(case when not is_reviewed then is_fraud end) as table_fraud_rate,
            sum(amount) as amount_sum,
            bit_xor(row_hash) as hash_bits,
            cast(
                sum(row_hash * (2 + coalesce(is_fraud, -1)) % {{ fraudsql.hash_prime() }}) as bigint
            ) as hash_sum
        from {{ ref("fraudsql", "transactions") }}
    )

select
    transactions,
    frauds,
    authentic,
    amount_sum,
    {{ fraudsql.has_labels(roles) | lower }} as has_labels,
    '{{ fraudsql.split_kind(roles) }}' as split_kind,
    table_fraud_rate,
    coalesce({{ fraudsql.number(fraudsql.setting("fraud_rate")) }}, table_fraud_rate) as fraud_rate,
    md5(concat_ws(' ', transactions, hash_bits, hash_sum)) as fingerprint,
    {{ fraudsql.text(tojson(settings)) }} as settings
from totals
