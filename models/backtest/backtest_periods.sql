{% set test_days = fraudsql.setting("backtest_days") %}
{% set until = fraudsql.setting("backtest_until") %}

with
    days as (
        select
            day,
            floor(label_seconds / 86400) as label_day,
            sum(is_fraud) as frauds,
            sum(1 - is_fraud) as authentic
        from {{ fraudsql.backtest_rows() }} as usable
        group by 1, 2
    ),

    -- A recent fraud may be known before its day's other labels are, so authentic rows set the end.
    span as (
        select min(day) as first_day, max(day) as last_day
        from days
        where
            authentic > 0
            {%- if until is not none %}
                and day <= {{ (fraudsql.moment("backtest_until") // 86400) | int }}
            {%- endif %}
    ),

    tests as (
        select first_day, last_day + 1 - periods_ago * {{ test_days }} as test_start
        from span
        cross join
            {{ fraudsql.numbers("periods_ago", 1, fraudsql.setting("backtest_periods") or 1) }}
            as earlier
        where periods_ago <= {{ fraudsql.setting("backtest_periods") }}
    ),

    trainings as (
        select
            greatest(
                test_start - ceil(delay_days) - {{ fraudsql.setting("backtest_train_days") }},
                first_day
            ) as train_start,
            test_start - ceil(delay_days) as train_end,
            test_start
        from tests
        cross join (select delay_days from {{ ref("fraudsql", "split_plan") }}) as split_plan
    ),

    -- As in the time split, the latest fifth of the training days tunes the threshold.
    periods as (
        select
            cast(train_start as int) as train_start,
            cast(train_end - ceil((train_end - train_start) / 5e0) as int) as validation_start,
            cast(train_end as int) as train_end,
            cast(test_start as int) as test_start,
            cast(test_start + {{ test_days }} as int) as test_end
        from trainings
    ),

    counts as (
        select
            train_start,
            validation_start,
            train_end,
            test_start,
            test_end,
            {%- for split, start, end in [
                ("train", "train_start", "validation_start"),
                ("validation", "validation_start", "train_end"),
                ("test", "test_start", "test_end"),
            ] %}
                {%- for class in ["frauds", "authentic"] %}
                    cast(
                        sum(
                            case
                                when day >= {{ start }} and day < {{ end }} then {{ class }} else 0
                            end
                        ) as bigint
                    ) as {{ split }}_{{ class }},
                {%- endfor %}
            {%- endfor %}
            {{ fraudsql.ratio("sum(frauds * cast(day < train_end as int))", "sum((frauds + authentic) * cast(day < train_end as int))") }}
            as table_fraud_rate
        from periods
        inner join days on days.day >= periods.train_start
        -- A period learns only from the labels that had arrived when its test began.
        where day >= test_start or coalesce(label_day < test_start, true)
        group by train_start, validation_start, train_end, test_start, test_end
    ),

    usable as (
        select
            *,
            coalesce(
                {{ fraudsql.number(fraudsql.setting("fraud_rate")) }}, table_fraud_rate
            ) as fraud_rate
        from counts
        where
            least(train_frauds, train_authentic) >= {{ 2 * fraudsql.setting("folds") }}
            and least(validation_frauds, validation_authentic, test_authentic) > 0
    )

select
    row_number() over (order by test_start) as period,
    {{ fraudsql.dialect().all_except("table_fraud_rate") }},
    -- 1, unless the setting fraud_rate says that the table is a sample.
    {{ fraudsql.authentic_weight("table_fraud_rate", "1 - table_fraud_rate", "fraud_rate") }}
    as authentic_weight
from usable
