-- The features that the Gaussian study uses. They are those that the setting names, if any. The
-- ULB set gets the nine of its reference figures. Any other table gets the best nine of the
-- ranking that separate half as well as its first.
{% set inputs = fraudsql.usable_features() | map(attribute="staged_name") | map("lower") | list %}
{% set ulb = ["hour"] %}
{% for number in range(1, 29) %} {% do ulb.append("v" ~ number) %} {% endfor %}
{% set names = fraudsql.setting("gaussian_features") | map("trim") | map("lower") | list %}

with
    ranked as (
        select
            name,
            row_number() over (order by rank) as place,
            separation,
            max(separation) over () as best
        from {{ ref("fraudsql", "feature_ranking") }}
        where varies
    ),

    -- Other tables have ULB's column names too. In ULB, frauds lie far out on these six sides.
    likeness as (
        select {{ not ulb | reject("in", inputs) | list }} and count(*) = 6 as is_ulb
        from {{ ref("fraudsql", "feature_ranking") }}
        where
            lower(name) in ('v4', 'v11')
            and roc_auc > 0.75
            or lower(name) in ('v3', 'v10', 'v12', 'v14')
            and roc_auc < 0.25
    )

select feature, name, position
from {{ ref("fraudsql", "features") }}
left join ranked using (name)
cross join likeness
where
    not is_constant
    {%- if names %}
        and lower(staged_name)
        in ({% for name in names %}{{ fraudsql.text(name) }}{{ "," if not loop.last }}{% endfor %})
    {%- else %}
        and case
            when is_ulb
            then
                lower(staged_name)
                in ('v4', 'v11', 'v12', 'v14', 'v16', 'v17', 'v18', 'v19', 'hour')
            else place <= 9 and separation >= best / 2 or (select count(*) from ranked) = 0
        end
    {%- endif %}
