{% set roles = fraudsql.by_role(fraudsql.input_columns()) %}
{% set settings = {} %}
{% for name in fraudsql.settings() %}
    {% set value = fraudsql.setting(name) %}
    {% do settings.update({name: value | string if value.isoformat else value}) %}
{% endfor %}
{% set given_rate = fraudsql.number(fraudsql.setting("fraud_rate")) %}
{% set fraud_rate = "coalesce(" ~ given_rate ~ ", table_fraud_rate)" %}
{# What a row's own hash leaves out, and a version's history keeps. #}
{% set kept_hash = fraudsql.row_hash([{"name": "label_seconds", "type": "number", "role": none}]
    + ([{"name": "transaction_id", "type": roles.id.type, "role": "id"}] if "id" in roles else [])) %}

with
    totals as (
        select
            count(*) as transactions,
            count(case when is_fraud = 1 then 1 end) as frauds,
            count(case when is_fraud = 0 then 1 end) as authentic,
            {%- for split in ["train", "validation", "test"] %}
                count(
                    case when split = '{{ split }}' and not is_reviewed then is_fraud end
                ) as {{ split }}_rows,
                count(
                    case when split = '{{ split }}' and not is_reviewed and is_fraud = 1 then 1 end
                ) as {{ split }}_frauds,
            {%- endfor %}
            case when count(distinct currency) <= 1 then sum(amount) end as amount_sum,
            count(distinct day) as days,
            max(day) as last_day,
            bit_xor(row_hash) as hash_bits,
            sum(
                (row_hash + 1)
                * ({{ kept_hash }} + 2 + coalesce(is_fraud, -1))
                % {{ fraudsql.hash_prime() }}
            ) as hash_sum
        from {{ ref("fraudsql", "transactions") }}
    ),

    -- A split that keeps frauds out of train has more than its share of them elsewhere.
    planned as (
        select
            totals.*,
            kind,
            has_labels,
            kind = 'anomaly' or kind = 'column' and train_frauds = 0 as is_by_class
        from totals
        cross join {{ ref("fraudsql", "split_plan") }}
    ),

    -- Thresholds and probabilities rest on this rate, so it reads no test label. In a split by
    -- class, the test rows are taken to be like the validation rows.
    rates as (
        select
            *,
            case
                when is_by_class
                then
                    (
                        train_frauds
                        + validation_frauds
                        + {{ fraudsql.ratio("validation_frauds * test_rows", "validation_rows") }}
                    )
                    / nullif(train_rows + validation_rows + test_rows, 0)
                else
                    {{ fraudsql.ratio("train_frauds + validation_frauds", "train_rows + validation_rows") }}
            end as table_fraud_rate
        from planned
    )

select
    transactions,
    frauds,
    authentic,
    train_frauds + validation_frauds as fitting_frauds,
    amount_sum,
    days,
    last_day,
    has_labels,
    kind as split_kind,
    is_by_class or {{ given_rate }} is not null as is_reweighted,
    table_fraud_rate,
    {{ fraud_rate }} as fraud_rate,
    case
        when {{ given_rate }} is not null
        then {{ given_rate }}
        when is_by_class
        then
            {{ fraudsql.ratio("train_frauds + validation_frauds + test_frauds", "train_rows + validation_rows + test_rows") }}
        else {{ fraudsql.ratio("test_frauds", "test_rows") }}
    end as test_fraud_rate,
    {{ fraudsql.authentic_weight("table_fraud_rate", "1 - table_fraud_rate", fraud_rate) if fraudsql.setting("fraud_rate") else "1e0" }}
    as sampling_weight,
    md5(concat_ws(' ', transactions, hash_bits, hash_sum)) as fingerprint,
    {{ fraudsql.text(tojson(settings)) }} as settings
from rates
