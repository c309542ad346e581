{% set sql = fraudsql.dialect() %}
{% set bins = 30 %}

with
    sampled as (
        select feature, is_fraud, value
        from
            {{ fraudsql.unpivot_features(fraudsql.local_ref("feature_sample"), fraudsql.usable_features()) }}
    ),

    class_ranges as (
        select
            feature,
            {{ sql.quantile("value", "1e-2") }} as low,
            {{ sql.quantile("value", "99e-2") }} as high,
            min(value) as lowest,
            max(value) as highest,
            min(value = round(value)) as is_whole
        from sampled
        group by feature, is_fraud
    ),

    -- The bins span the central 98% of both classes. The outer two take what lies beyond.
    -- Where that is a single value, they span all values.
    spans as (
        select
            feature,
            min(is_whole) as is_whole,
            case when max(high) > min(low) then min(low) else min(lowest) end as low,
            coalesce(
                nullif(max(high) - min(low), 0), nullif(max(highest) - min(lowest), 0), 1
            ) as span
        from class_ranges
        group by feature
    ),

    -- Whole numbers get whole bins, or some bins would hold two values and others none.
    ranges as (
        select
            feature,
            case when is_whole then round(low) - 5e-1 else low end as low,
            case
                when is_whole then greatest(round(span / {{ bins }}), 1) else span / {{ bins }}
            end as width,
            span,
            is_whole
        from spans
    ),

    binned as (
        select
            feature,
            is_fraud,
            low
            + width
            * floor(
                least(
                    greatest((value - low) / width, 0),
                    ceil(span / width - 1e-9) - 1 + cast(is_whole as int)
                )
            ) as bin_start,
            max(width) as width,
            count(*) as sampled_rows
        from sampled
        inner join ranges using (feature)
        group by 1, 2, 3
    )

select
    features.name,
    binned.is_fraud,
    binned.bin_start,
    binned.bin_start + binned.width as bin_end,
    binned.sampled_rows
    / sum(binned.sampled_rows) over (partition by feature, binned.is_fraud) as share
from binned
inner join {{ fraudsql.local_ref("features") }} as features using (feature)
