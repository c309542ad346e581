{{ config(materialized="view") }}

{{ fraudsql.select_features(
    fraudsql.local_ref("transactions"),
    ["staged.transaction_id", "staged.row_hash", "staged.is_fraud", "staged.split", "staged.amount"],
    fraudsql.usable_features(),
    fraudsql.local_ref("category_encodings"),
) }}
