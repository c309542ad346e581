-- fmt: off
-- The Gaussian study, step 2: the hour of the day and the log of the amount.
--
-- Hour, log_amount and is_refund are features. Day, Minute and Second are for queries and rules.
-- A saved model runs this same select on new rows.
select
    *,
    cast(floor(time_seconds / 86400) as int) as Day,
    cast(floor(time_seconds / 3600) - 24 * floor(time_seconds / 86400) as int) as Hour,
    cast(floor(time_seconds / 60) - 60 * floor(time_seconds / 3600) as int) as Minute,
    cast(floor(time_seconds) - 60 * floor(time_seconds / 60) as int) as Second,
    -- Amounts are skewed, and their logs nearly normal. The 0.001 gives an amount of 0 a log.
    log10(abs(amount) + 1e-3) as log_amount,
    cast(amount < 0 as int) as is_refund
from {{ ref("fraudsql", "split_rows") }}
