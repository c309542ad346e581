{{ config(materialized="view") }}

{% set dataset = fraudsql.dataset() %}
{% set is_by_time = dataset.split_kind == "time" %}

{#
    Frauds are scarce, so the training frauds tune too: anomaly detectors never fit on them, and the
    others score them out of fold. Under the time split, only later rows are a fair judge.
    Without labels only a quantile is tuned, and a sample is enough for that.
#}
{% set is_tuning = fraudsql.uniform("staged.row_hash", "tuning") ~ " * " ~ dataset.transactions ~ " <= 200000"
    if not dataset.has_labels
    else "staged.split = 'validation'" ~ ("" if is_by_time else " or staged.is_fraud = 1") %}
{% set fold = "case when staged.fraudsql_part = 1 then 1 else -1 end" if is_by_time
    else "staged.fraudsql_part" %}

{{ fraudsql.select_features(
    fraudsql.rows_in_parts(),
    [
        "staged.transaction_id",
        "staged.row_hash",
        "coalesce(staged.is_fraud, 0) as is_fraud",
        "staged.split",
        "staged.amount",
        fold ~ " as fold",
        "staged.fraudsql_part as encoding_part",
        "(" ~ is_tuning ~ ") as is_tuning",
    ],
    fraudsql.usable_features(),
    fraudsql.local_ref("category_encodings"),
    part="staged.fraudsql_part" if dataset.has_labels else "0",
) }}
