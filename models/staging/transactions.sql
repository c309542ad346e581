-- The one stored copy of the input, with the features from each card's and each merchant's past.
{{ config(
    pre_hook="{{ fraudsql.pass_the_gate('before') }}",
    post_hook=[
        "{{ fraudsql.pass_the_gate('after') }}",
        {"sql": "{{ fraudsql.release_files() }}", "transaction": false},
    ],
) }}

{% set sql = fraudsql.dialect() %}
{% set history = fraudsql.history_features(fraudsql.input_columns("stg_columns")) %}

with
    assigned as (
        select
            staged.{{ sql.all_except("split, split_draw, given_split") }},
            {%- if fraudsql.setting("stage") == "refit" %}
                -- A refit learns from every labelled row but those that set the thresholds.
                case
                    when split = 'validation' or not split_plan.has_labels
                    then split
                    when is_fraud is not null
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

select
    transaction_id,
    is_fraud,
    split,
    {{ sql.all_except((["transaction_id, is_fraud, split"] + counted | list + fraudsql.history_columns(history)) | join(", ")) }}
    {%- for feature in history %}
        , {{ fraudsql.history_value(feature) }} as {{ feature.name }}
    {%- endfor %}
from {{ fraudsql.with_steps("assigned", [counted] + fraudsql.history_steps(history)) }}
