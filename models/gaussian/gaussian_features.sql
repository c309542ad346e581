-- The chosen features that vary among the authentic training rows, since a constant has no density.
{% set chosen = fraudsql.fetch("select feature from " ~ fraudsql.local_ref("gaussian_choice")) %}

with
    ranges as (
        select
            count(*) as authentic_rows
            {%- for row in chosen %}
                , min({{ row.feature }}) < max({{ row.feature }}) as {{ row.feature }}
            {%- endfor %}
        from {{ ref("fraudsql", "fitting_rows") }}
        where split = 'train' and is_fraud = 0
    )

select feature, name, position
from {{ ref("fraudsql", "gaussian_choice") }}
cross join ranges
-- Without labels there is no threshold to choose, and so no study.
where
    (select max(has_labels) from {{ ref("fraudsql", "dataset") }})
    and (
        false
        {%- for row in chosen %}
            or feature = '{{ row.feature }}' and {{ row.feature }}
        {%- endfor %}
    )
