-- The rows that detectors learn from.
{{ config(materialized="view") }}

{% set dataset = fraudsql.dataset() %}

select
    coalesce(is_fraud, 0) as is_fraud,
    {%- if not dataset.has_labels %}
        encoding_part as fold,
        -- Without labels only a quantile is tuned, and a sample is enough for that.
        {{ fraudsql.uniform("row_hash", "tuning") }} * {{ dataset.transactions or 0 }}
        <= 200000 as is_tuning,
    {%- elif dataset.split_kind == "time" %}
        -- Only later rows are a fair judge.
        case when split = 'validation' then 1 else -1 end as fold,
        split = 'validation' as is_tuning,
    {%- else %}
        {%- set last_fold = fraudsql.folds() | max %}
        case when encoding_part <= {{ last_fold }} then encoding_part else -1 end as fold,
        -- Frauds are scarce, so the training frauds tune too: anomaly detectors never fit on
        -- them, and the others score them out of fold. A reviewed fraud was found by a
        -- model, and so would flatter the next.
        encoding_part <= {{ last_fold }}
        and (split = 'validation' or is_fraud = 1 and not is_reviewed) as is_tuning,
    {%- endif %}
    {{ fraudsql.dialect().all_except("is_fraud, is_reviewed") }}
from {{ fraudsql.local_ref("encoded_rows") }}
where split in ('train', 'validation')
