-- Every transaction's features, with no category encoded by the row's own label.
{{ config(materialized="view") }}

{% set features = fraudsql.usable_features() %}
{% set part = "staged.fraudsql_part" if fraudsql.dataset().has_labels else "0" %}

select
    staged.transaction_id,
    staged.row_hash,
    staged.is_fraud,
    staged.split,
    staged.amount,
    staged.is_reviewed,
    staged.fraudsql_part as encoding_part
    {%- for feature in features %}
        , {{ fraudsql.feature_value(feature) }} as {{ feature.feature }}
    {%- endfor %}
from
    {{ fraudsql.local_ref("parted_rows") }} as staged
    {{ fraudsql.encoding_joins(features, fraudsql.local_ref("category_encodings"), part) }}
