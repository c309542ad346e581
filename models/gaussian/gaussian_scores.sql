-- The Gaussian study, step 4: how likely each row is, if its features are independent normals.
--
-- The densities would multiply and underflow, so their logs are added. A missing value counts as
-- one standard deviation from the mean, so that a gap is neither safe nor suspicious.
select
    transaction_id,
    split,
    is_fraud,
    0e0
    {%- for feature in fraudsql.gaussian_features() %}
        - ln(stddev_{{ feature }} * sqrt(2 * pi()))
        - coalesce(power(({{ feature }} - mean_{{ feature }}) / stddev_{{ feature }}, 2), 1) / 2
    {%- endfor %} as log_density
from {{ ref("fraudsql", "encoded_rows") }}
cross join {{ ref("fraudsql", "gaussian_moments") }}
