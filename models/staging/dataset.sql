{% set roles = fraudsql.by_role(fraudsql.input_columns()) %}
{% set settings = {} %}
{% for name in fraudsql.settings() %}
    {% set value = fraudsql.setting(name) %}
    {% do settings.update({name: value | string if value.isoformat else value}) %}
{% endfor %}
{% set fraud_rate = "coalesce(" ~ fraudsql.number(fraudsql.setting("fraud_rate")) ~ ", table_fraud_rate)" %}

with
    totals as (
        select
            count(*) as transactions,
            count(case when is_fraud = 1 then 1 end) as frauds,
            count(case when is_fraud = 0 then 1 end) as authentic,
            avg(case when not is_reviewed then is_fraud end) as table_fraud_rate,
            case when count(distinct currency) <= 1 then sum(amount) end as amount_sum,
            count(distinct day) as days,
            max(day) as last_day,
            bit_xor(row_hash) as hash_bits,
            sum(row_hash * (2 + coalesce(is_fraud, -1)) % {{ fraudsql.hash_prime() }}) as hash_sum
        from {{ ref("fraudsql", "transactions") }}
    )

select
    transactions,
    frauds,
    authentic,
    amount_sum,
    days,
    last_day,
    {{ fraudsql.has_labels(roles) | lower }} as has_labels,
    '{{ fraudsql.split_kind(roles) }}' as split_kind,
    table_fraud_rate,
    {{ fraud_rate }} as fraud_rate,
    {{ fraudsql.authentic_weight("table_fraud_rate", "1 - table_fraud_rate", fraud_rate) if fraudsql.setting("fraud_rate") else "1e0" }}
    as sampling_weight,
    md5(concat_ws(' ', transactions, hash_bits, hash_sum)) as fingerprint,
    {{ fraudsql.text(tojson(settings)) }} as settings
from totals
