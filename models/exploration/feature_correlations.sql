{% set query %}
    select features.feature
    from {{ fraudsql.local_ref("features") }} as features
    left join {{ fraudsql.local_ref("feature_ranking") }} as ranking using (name)
    where not features.is_constant
    order by ranking.rank nulls last, features.position
    limit 30
{% endset %}
{% set features = fraudsql.fetch(query) %}

with
    -- Each row keeps its features as columns too, which spares a join of every value to every
    -- other.
    sampled as (
        select
            is_fraud
            {%- for feature in features %}
                , {{ feature.feature }}, {{ feature.feature }} as other_{{ feature.feature }}
            {%- endfor %}
        from {{ fraudsql.local_ref("feature_sample") }}
    ),

    -- Pearson's r, written out because corr() fails on a constant on some engines.
    matrix as (
        select
            is_fraud,
            feature as first_feature
            {%- for feature in features %}
                {%- set pair = "(value, other_" ~ feature.feature ~ ")" %},
                {{ fraudsql.ratio(
                    "regr_sxy" ~ pair, "sqrt(regr_sxx" ~ pair ~ ") * sqrt(regr_syy" ~ pair ~ ")"
                ) }} as {{ feature.feature }}
            {%- endfor %}
        from {{ fraudsql.unpivot_features("sampled", features) }}
        group by is_fraud, feature
    ),

    pairs as (
        select is_fraud, first_feature, feature as second_feature, value as correlation
        from {{ fraudsql.unpivot_features("matrix", features) }}
    )

select pairs.is_fraud, one.name, other.name as other_name, pairs.correlation
from pairs
inner join {{ fraudsql.local_ref("features") }} as one on pairs.first_feature = one.feature
inner join {{ fraudsql.local_ref("features") }} as other on pairs.second_feature = other.feature
