-- The Gaussian study, step 3: each feature's normal distribution over the authentic training rows.
-- The features are the rows of the model gaussian_features, such as f_v14 and f_hour.
select
    {%- for feature in fraudsql.gaussian_features() %}
        avg({{ feature }}) as mean_{{ feature }}, stddev_pop({{ feature }}) as stddev_{{ feature }},
    {%- endfor %}
    count(*) as authentic_rows
from {{ ref("fraudsql", "encoded_rows") }}
where split = 'train' and is_fraud = 0
