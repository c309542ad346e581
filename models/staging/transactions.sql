-- The one stored copy of the input, with the features that are made from it.
{{ config(
    pre_hook="{{ fraudsql.pass_the_gate('before') }}",
    post_hook=[
        {"sql": "{{ fraudsql.pass_the_gate('after') }}"},
        {"sql": "{{ fraudsql.release_files() }}", "transaction": false},
    ],
) }}

{% set columns = fraudsql.input_columns("stg_columns") %}
{% set made = fraudsql.made_features(columns) %}
{% set plan = fraudsql.feature_plan(made, fraudsql.built_features(made)) %}

select
    transaction_id,
    is_fraud,
    split,
    {{ fraudsql.dialect().all_except("transaction_id, is_fraud, split") }}
from ({{ fraudsql.select_with_features(ref("fraudsql", "settled_rows"), plan, columns) }}) as made
