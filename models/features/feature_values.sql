-- Every transaction's features, as a saved model computes them.
{{ config(materialized="view") }}

{% set features = fraudsql.usable_features() %}

select
    staged.transaction_id,
    staged.row_hash,
    staged.is_fraud,
    staged.split,
    staged.amount
    {%- for feature in features %}
        , {{ fraudsql.feature_value(feature) }} as {{ feature.feature }}
    {%- endfor %}
from
    {{ fraudsql.local_ref("transactions") }} as staged
    {{ fraudsql.encoding_joins(features, fraudsql.local_ref("category_encodings")) }}
