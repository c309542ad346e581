{% set periods = fraudsql.local_ref("drift_periods") %}
{% set features = fraudsql.usable_features() %}
{% set draw = fraudsql.uniform("row_hash", "drift") %}
{% set period_rows, reference_rows = 2000, 10000 %}

with
    periods as (select * from {{ periods }}),

    sizes as (
        select max(training_transactions) as reference, min(transactions) as smallest_period
        from periods
    ),

    -- Only rows with a hope of being sampled are carried on, since they are wide.
    dated as (
        select *, {{ draw }} as fraudsql_draw
        from {{ fraudsql.rows_in_drift_periods() }} as in_periods
        where
            {{ draw }} <= (
                select
                    1.001 * greatest(
                        {{ period_rows }}e0 / smallest_period, {{ reference_rows }}e0 / reference
                    )
                from sizes
            )
    ),

    -- Period 0 is the reference.
    sampled as (
        select periods.period as fraudsql_period, dated.*
        from dated
        inner join periods on dated.fraudsql_periods_ago = periods.periods_ago
        where fraudsql_draw * periods.transactions <= {{ period_rows }}
        union all
        select 0 as fraudsql_period, *
        from dated
        where
            fraudsql_is_reference
            and fraudsql_draw * (select reference from sizes) <= {{ reference_rows }}
    ),

    encoded as (
        {{ fraudsql.select_features(
            "sampled",
            ["staged.fraudsql_period as period", "staged.transaction_id"],
            features,
            fraudsql.local_ref("category_encodings"),
        ) }}
    ),

    scored as (
        select encoded.*, scores.{{ fraudsql.champion().detector }} as score
        from encoded
        inner join
            {{ fraudsql.local_ref("detector_scores") }} as scores
            on encoded.transaction_id = scores.transaction_id
    ),

    observed as (
        select period, subject, value
        from
            {{ "scored unpivot include nulls (value for subject in (score, " ~ features | map(attribute="feature") | join(", ") ~ "))" }}
    ),

    deciles as (
        select
            subject
            {%- for decile in range(1, 10) %}
                ,
                {{ fraudsql.dialect().quantile("value", fraudsql.number(decile / 10)) }}
                as decile_{{ decile }}
            {%- endfor %}
        from observed
        where period = 0
        group by subject
    )

select
    period,
    subject,
    -- A value on an edge has a bin of its own, so a flag's two values never share one.
    coalesce(
        cast(
            9
            {%- for decile in range(1, 10) %}
                + sign(value - decile_{{ decile }})
            {%- endfor %} as int
        ),
        case when value is null then -1 else 0 end
    ) as bin,
    count(*) as sampled_rows,
    sum(value) as value_sum
from observed
inner join deciles using (subject)
group by 1, 2, 3
