{{ config(meta={"algorithm": "gaussian"}) }}

{% set features = fraudsql.gaussian_features() %}

with
    authentic_training_rows as (
        select {{ features | join(", ", "feature") or "is_fraud" }}
        from {{ ref("fraudsql", "fitting_rows") }}
        where split = 'train' and is_fraud = 0
    ),

    moments as (
        select feature as feature_column, avg(value) as mean, stddev_pop(value) as stddev
        from {{ fraudsql.unpivot_features("authentic_training_rows", features) }}
        group by feature
        -- A constant has no density.
        having min(value) < max(value)
    )

select features.name as feature, moments.mean, moments.stddev, moments.feature_column
from moments
inner join
    {{ ref("fraudsql", "features") }} as features on moments.feature_column = features.feature
cross join {{ ref("fraudsql", "dataset") }} as dataset
where dataset.has_labels
