{% set sql = fraudsql.dialect() %}
{% set bins = 30 %}

with
    sampled as (
        select feature, is_fraud, value
        from
            {{ fraudsql.unpivot_features(ref("fraudsql", "feature_sample"), fraudsql.usable_features()) }}
    ),

    class_ranges as (
        select
            feature,
            {{ sql.quantile("value", "1e-2") }} as low,
            {{ sql.quantile("value", "99e-2") }} as high,
            max(value) - min(value) as whole_width
        from sampled
        group by feature, is_fraud
    ),

    -- The bins span the central 98% of both classes. The outer two take what lies beyond.
    ranges as (
        select
            feature,
            min(low) as low,
            coalesce(nullif(max(high) - min(low), 0), nullif(max(whole_width), 0), 1)
            / {{ bins }} as width
        from class_ranges
        group by feature
    ),

    binned as (
        select
            feature,
            is_fraud,
            low
            + width * floor(least(greatest((value - low) / width, 0), {{ bins - 1 }})) as bin_start,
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
inner join {{ ref("fraudsql", "features") }} as features using (feature)
