-- How well each feature alone separates the classes.
with
    sampled as (
        select feature, is_fraud, value
        from
            {{ fraudsql.unpivot_features(ref("fraudsql", "feature_sample"), fraudsql.usable_features()) }}
    ),

    by_value as (
        select feature, value, sum(is_fraud) as frauds, sum(1 - is_fraud) as authentic
        from sampled
        group by feature, value
    ),

    -- Where each value lies among the authentic rows, from 0 to 1. A tie counts half.
    placed as (
        select
            *,
            {{ fraudsql.ratio(
            "sum(authentic) over (partition by feature order by value) - authentic / 2e0",
            "sum(authentic) over (partition by feature)",
        ) }} as place
        from by_value
    ),

    compared as (
        select
            feature,
            {{ fraudsql.ratio("sum(frauds * place)", "sum(frauds)") }} as roc_auc,
            -- How much farther frauds lie from the middle, on either side, than authentic
            -- rows do.
            4 * (
                {{ fraudsql.ratio("sum(frauds * abs(place - 5e-1))", "sum(frauds)") }}
                - {{ fraudsql.ratio("sum(authentic * abs(place - 5e-1))", "sum(authentic)") }}
            ) as spread,
            count_if(authentic > 0) > 1 as varies
        from placed
        group by feature
    ),

    separations as (
        select *, round(greatest(abs(2 * roc_auc - 1), spread), 9) as separation
        from compared
        where roc_auc is not null
    )

select
    row_number() over (order by separation desc, features.position) as rank,
    features.name,
    separations.separation,
    separations.roc_auc,
    separations.varies
from separations
inner join {{ ref("fraudsql", "features") }} as features using (feature)
order by rank
