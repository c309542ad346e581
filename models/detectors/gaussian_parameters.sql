{{ config(meta={"algorithm": "gaussian"}) }}

{% set ranking = fraudsql.fetch("select * from " ~ ref("fraudsql", "feature_ranking")) %}
{% set features = fraudsql.gaussian_features(fraudsql.usable_features(), ranking) %}

with moments as ({{ fraudsql.authentic_moments(ref("fraudsql", "fitting_rows"), features) }})

select features.name as feature, moments.mean, moments.stddev, moments.feature_column
from moments
inner join
    {{ ref("fraudsql", "features") }} as features on moments.feature_column = features.feature
cross join {{ ref("fraudsql", "dataset") }} as dataset
where dataset.has_labels
