-- fmt: off
-- The Gaussian study, step 1: each row goes to train, validation or test.
--
-- split_draw lies between 0 and 1, and is a hash of the seed and the row's own values. So a row
-- falls on the same side whatever the order of the rows, the file's format or the engine.
-- Rows whose labels can't be trusted yet are taken out again in settled_rows.
select
    staged.*,
    case split_plan.kind
        -- Train on authentic rows only, and share the frauds between validation and test.
        when 'anomaly' then case
            when is_fraud = 1 and split_draw < 0.5 then 'validation'
            when is_fraud = 1 then 'test'
            when split_draw < 0.8 then 'train'
            when split_draw < 0.9 then 'validation'
            else 'test'
        end
        when 'holdout' then case
            when split_draw < 0.56 then 'train'
            when split_draw < 0.7 then 'validation'
            else 'test'
        end
        -- Test on the latest rows, after a gap in which the earlier rows' labels arrive.
        when 'time' then case
            when time_seconds >= split_plan.test_start then 'test'
            when time_seconds < split_plan.validation_start then 'train'
            when time_seconds < split_plan.gap_start then 'validation'
        end
        -- The user's own split. Without validation rows, a fifth of train is taken.
        when 'column' then case
            when given_split = 'train' and not split_plan.has_validation and split_draw >= 0.8
            then 'validation'
            else given_split
        end
        -- Without labels there is nothing to judge by.
        else 'train'
    end as split
from {{ ref("fraudsql", "stg_transactions") }} as staged
cross join {{ ref("fraudsql", "split_plan") }} as split_plan
