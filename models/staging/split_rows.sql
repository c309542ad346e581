-- The Gaussian study, step 1: each row goes to train, validation or test.
--
-- split_draw lies between 0 and 1, and is a hash of the seed and the row's own values. So a row
-- falls on the same side whatever the order of the rows, the file's format or the engine.
select
    staged.*,
    coalesce(time_seconds < split_plan.mature_until, true) as is_mature,
    case
        -- A row whose label is not yet known is only scored.
        when split_plan.has_labels and is_fraud is null
        then null
        -- Reviewed rows were picked for being suspicious, so they can teach but not judge.
        when is_reviewed
        then
            case
                split_plan.kind
                when 'time'
                then case when time_seconds < split_plan.gap_start then 'train' end
                when 'column'
                then case when given_split <> 'test' then 'train' end
                else 'train'
            end
        -- Recent days, where only some labels have arrived, would give a false picture.
        when time_seconds >= split_plan.mature_until
        then null
        -- The user's own split. Without validation rows, a fifth of train is taken.
        when split_plan.kind = 'column'
        then
            case
                when given_split = 'train' and not split_plan.has_validation and split_draw >= 0.8
                then 'validation'
                else given_split
            end
        -- Train on authentic rows only, and share the frauds between validation and test.
        when split_plan.kind = 'anomaly' and is_fraud = 1
        then case when split_draw < 0.5 then 'validation' else 'test' end
        when split_plan.kind = 'anomaly'
        then
            case
                when split_draw < 0.8
                then 'train'
                when split_draw < 0.9
                then 'validation'
                else 'test'
            end
        when split_plan.kind = 'holdout'
        then
            case
                when split_draw < 0.56
                then 'train'
                when split_draw < 0.7
                then 'validation'
                else 'test'
            end
        -- Test on the latest rows, after a gap in which the earlier rows' labels arrive.
        when split_plan.kind = 'time'
        then
            case
                when time_seconds >= split_plan.test_start
                then 'test'
                when label_seconds >= split_plan.labels_until
                then null
                when time_seconds < split_plan.validation_start
                then 'train'
                when time_seconds < split_plan.gap_start
                then 'validation'
            end
        else 'train'
    end as split
from {{ ref("fraudsql", "stg_transactions") }} as staged
cross join {{ ref("fraudsql", "split_plan") }} as split_plan
