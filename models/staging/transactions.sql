-- The one stored copy of the input, with the features from each card's and each merchant's past.
{{ config(
    pre_hook="{{ fraudsql.pass_the_gate('before') }}",
    post_hook=[
        "{{ fraudsql.pass_the_gate('after') }}",
        {"sql": "{{ fraudsql.release_files() }}", "transaction": false},
    ],
) }}

{% set sql = fraudsql.dialect() %}
{% set columns = fraudsql.input_columns("stg_columns") %}
{% set history = fraudsql.history_features(columns) %}

with
    assigned as (
        select
            staged.{{ sql.all_except("split, split_draw, given_split") }},
            {%- if fraudsql.setting("stage") == "refit" %}
                -- A refit learns from the test rows and the gap too. Validation still sets the
                -- thresholds.
                case
                    when split = 'validation' or not split_plan.has_labels
                    then split
                    when split_plan.kind = 'column' and given_split is null
                    then null
                    when is_fraud is not null and (is_mature or is_reviewed)
                    then 'train'
                end as split,
                false as is_held_out
            {%- else %}
                split,
                -- A test row that may lie in a fitted row's past must not show its label there.
                coalesce(
                    split = 'test'
                    and (
                        split_plan.kind in ('anomaly', 'holdout')
                        or time_seconds <= split_plan.last_fitted
                    ),
                    false
                ) as is_held_out
            {%- endif %}
        from {{ ref("fraudsql", "row_features") }} as staged
        cross join {{ ref("fraudsql", "split_plan") }} as split_plan
    )

    {%- set counted = {"uses": "1", "frauds": "case when is_fraud = 1 and not is_held_out then 1 else 0 end"} if history else {} %}
    {%- set events = fraudsql.with_reports(fraudsql.with_steps("assigned", [counted]), history, columns) %}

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
