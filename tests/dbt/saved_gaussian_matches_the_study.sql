-- The density's formula stands twice: in gaussian_scores, and with its parameters written in, for a
-- saved model. This holds the two equal.
with
    saved as (
        select
            transaction_id,
            {{ fraudsql.gaussian_log_density(ref("fraudsql", "gaussian_parameters")) }}
            as log_density
        from {{ ref("fraudsql", "encoded_rows") }}
        where split = 'validation'
    )

select transaction_id
from saved
left join {{ ref("fraudsql", "gaussian_scores") }} as study using (transaction_id)
where
    not coalesce(
        abs(saved.log_density - study.log_density) <= 1e-9 * (1 + abs(study.log_density)), false
    )
