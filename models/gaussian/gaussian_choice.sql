-- The features that the Gaussian study uses: those that the setting names; else, on ULB's columns,
-- the reference nine; else the best nine of the ranking that separate half as well as its first.
{% set inputs = fraudsql.usable_features() | map(attribute="staged_name") | map("lower") | list %}
{% set ulb = ["hour"] %}
{% for number in range(1, 29) %} {% do ulb.append("v" ~ number) %} {% endfor %}
{% set names = fraudsql.setting("gaussian_features") | map("trim") | map("lower") | list
    or ([] if ulb | reject("in", inputs) | list else ["v4", "v11", "v12", "v14", "v16", "v17", "v18", "v19", "hour"]) %}

with
    ranked as (
        select
            name,
            row_number() over (order by rank) as place,
            separation,
            max(separation) over () as best
        from {{ ref("fraudsql", "feature_ranking") }}
        where varies
    )

select feature, name, position
from {{ ref("fraudsql", "features") }}
left join ranked using (name)
where
    not is_constant
    {%- if names %}
        and lower(staged_name)
        in ({% for name in names %}{{ fraudsql.text(name) }}{{ "," if not loop.last }}{% endfor %})
    {%- else %} and (place <= 9 and separation >= best / 2 or (select count(*) from ranked) = 0)
    {%- endif %}
