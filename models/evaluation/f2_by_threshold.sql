{% set parameters = ref("fraudsql", "gaussian_parameters") %}
{% set per_decade, most_decades = 25, 110 %}

with
    model as (select count(*) as feature_count from {{ parameters }} having count(*) > 0),

    -- Steps 1 to 50 are alpha 0.001 to 0.050. Beyond them the grid is geometric.
    grid as (
        select
            step,
            case
                when step < 1
                then 1e-3 * power(10, (step - 1e0) / {{ per_decade }})
                when step > 50
                then 5e-2 * power(10, (step - 50e0) / {{ per_decade }})
                else step / 1e3
            end as alpha,
            ceil(greatest(1 - step, step - 50, 0) / {{ per_decade }}e0) as decades_out
        from
            {{ fraudsql.numbers("step", 1 - per_decade * most_decades, 50 + per_decade * most_decades) }}
    ),

    -- density < alpha ^ n just where log_alpha, the log density over n, is below ln(alpha).
    validation as (
        select
            is_fraud, {{ fraudsql.gaussian_log_density(parameters) }} / feature_count as log_alpha
        from {{ ref("fraudsql", "fitting_rows") }}
        cross join model
        where split = 'validation'
    ),

    -- The first step that flags a row. Counting by step spares a join of every row to every alpha.
    first_flagged as (
        select
            1 + floor(
                case
                    when log_alpha < ln(1e-3)
                    then
                        greatest(
                            1 + (log_alpha - ln(1e-3)) / ln(10) * {{ per_decade }},
                            -{{ per_decade * most_decades }}
                        )
                    when log_alpha >= ln(5e-2)
                    then 50 + (log_alpha - ln(5e-2)) / ln(10) * {{ per_decade }}
                    else exp(log_alpha) * 1e3
                end
            ) as step,
            sum(is_fraud) as frauds,
            sum(1 - is_fraud) as authentic
        from validation
        group by 1
    ),

    counts as (
        select
            step,
            alpha,
            decades_out,
            cast(sum(coalesce(frauds, 0)) over (order by step) as bigint) as tp,
            cast(sum(coalesce(authentic, 0)) over (order by step) as bigint) as fp,
            cast(sum(frauds) over () as bigint) as all_frauds,
            cast(sum(authentic) over () as bigint) as all_authentic
        from grid
        full join first_flagged using (step)
    ),

    -- An authentic row weighs 1, unless the setting fraud_rate says that the table is a sample.
    weighted as (
        select
            counts.*,
            fp * (
                table_fraud_rate * (1 - fraud_rate) / ((1 - table_fraud_rate) * fraud_rate)
            ) as weighted_fp
        from counts
        cross join {{ ref("fraudsql", "dataset") }}
        where alpha is not null and all_frauds > 0
    ),

    judged as (
        select *, {{ fraudsql.f_beta(2, "tp", "weighted_fp", "all_frauds - tp") }} as f2
        from weighted
    ),

    widths as (
        select
            decades_out as decades,
            max(max(f2)) over (order by decades_out) as best_f2,
            min_by(f2, step) as lowest_f2,
            max_by(f2, step) as highest_f2,
            min(all_frauds - tp) = 0 as highest_catches_all
        from judged
        group by decades_out
    ),

    -- Widen by a decade on both sides for as long as an end of the grid is as good as any alpha.
    width as (
        select coalesce(min(decades), {{ most_decades }}) as decades
        from widths
        where lowest_f2 < best_f2 and (highest_f2 < best_f2 or highest_catches_all)
    )

select
    alpha,
    feature_count * ln(alpha) as log_epsilon,
    tp,
    fp,
    all_frauds - tp as fn,
    all_authentic - fp as tn,
    coalesce({{ fraudsql.ratio("tp", "tp + weighted_fp") }}, 0) as precision,
    {{ fraudsql.ratio("tp", "all_frauds") }} as recall,
    f2,
    row_number() over (order by f2 desc, alpha) = 1 as is_best
from judged
cross join model
cross join width
where judged.decades_out <= width.decades
order by alpha
