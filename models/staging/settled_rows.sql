-- The exceptions to split_rows: rows whose labels may not teach, or may not judge.
{% set sql = fraudsql.dialect() %}

with
    excepted as (
        select
            staged.{{ sql.all_except("split, split_draw") }},
            coalesce(time_seconds < split_plan.mature_until, true) as is_mature,
            case
                -- A row whose label is not yet known is only scored.
                when split_plan.has_labels and is_fraud is null
                then null
                -- Reviewed rows were picked for being suspicious, so they can teach but not judge.
                when is_reviewed and split_plan.kind = 'time'
                then case when time_seconds < split_plan.gap_start then 'train' end
                when is_reviewed and split_plan.kind = 'column'
                then case when given_split <> 'test' then 'train' end
                when is_reviewed
                then 'train'
                -- Recent days, where only some labels have arrived, would give a false picture.
                when time_seconds >= split_plan.mature_until
                then null
                -- Nothing is fitted on a label that arrived too late for the test days.
                when
                    split_plan.kind = 'time'
                    and split <> 'test'
                    and label_seconds >= split_plan.labels_until
                then null
                else split
            end as split
        from {{ ref("fraudsql", "row_features") }} as staged
        cross join {{ ref("fraudsql", "split_plan") }} as split_plan
    )

select
    excepted.{{ sql.all_except("split, given_split") }},
    {%- if fraudsql.setting("stage") == "refit" %}
        -- A refit learns from the test rows and the gap too. Validation still sets the thresholds.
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
                split_plan.kind in ('anomaly', 'holdout') or time_seconds <= split_plan.last_fitted
            ),
            false
        ) as is_held_out
    {%- endif %}
from excepted
cross join {{ ref("fraudsql", "split_plan") }} as split_plan
