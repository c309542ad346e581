-- The one stored copy of the input, with the features from each card's and each merchant's past.
{{ config(
    pre_hook="{{ fraudsql.pass_the_gate('before') }}",
    post_hook=[
        {"sql": "{{ fraudsql.pass_the_gate('after') }}"},
        {"sql": "{{ fraudsql.release_files() }}", "transaction": false},
    ],
) }}

{% set sql = fraudsql.dialect() %}
{% set columns = fraudsql.input_columns("stg_columns") %}
{% set history = fraudsql.history_features(columns) %}
{% set counted = {"uses": "1", "frauds": "case when is_fraud = 1 and not is_held_out then 1 else 0 end"} if history else {} %}
{% set events = fraudsql.with_reports(fraudsql.with_steps(ref("fraudsql", "settled_rows"), [counted]), history, columns) %}

select
    transaction_id,
    is_fraud,
    split,
    {{ sql.all_except((["transaction_id, is_fraud, split"] + counted | list + fraudsql.history_columns(history)) | join(", ")) }}
    {%- for feature in history %}
        , {{ fraudsql.history_value(feature) }} as {{ feature.name }}
    {%- endfor %}
from
    {{ fraudsql.with_steps(events, fraudsql.history_steps(history)) }} {{ "where uses = 1" if history }}
