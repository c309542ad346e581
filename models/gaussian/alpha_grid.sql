-- The alphas to try: 0.001 to 0.050, and more on both sides for as long as an end of the grid is as
-- good as any alpha. That happens where features are in very large or very small units.
{% set per_decade, most_decades = 25, 110 %}

with
    model as (
        select count(*) as feature_count
        from {{ ref("fraudsql", "gaussian_features") }}
        having count(*) > 0
    ),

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
        select is_fraud, log_density / feature_count as log_alpha
        from {{ ref("fraudsql", "gaussian_scores") }}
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
            sum(coalesce(frauds, 0)) over (order by step) as tp,
            sum(coalesce(authentic, 0)) over (order by step) as fp,
            sum(frauds) over () as all_frauds
        from grid
        full join first_flagged using (step)
    ),

    judged as (
        select
            counts.*,
            {{ fraudsql.f_beta(2, "tp", "fp * sampling_weight", "all_frauds - tp") }} as f2
        from counts
        cross join {{ ref("fraudsql", "dataset") }}
        where alpha is not null and all_frauds > 0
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

    width as (
        select coalesce(min(decades), {{ most_decades }}) as decades
        from widths
        where lowest_f2 < best_f2 and (highest_f2 < best_f2 or highest_catches_all)
    )

select alpha, feature_count * ln(alpha) as log_epsilon
from judged
cross join model
cross join width
where judged.decades_out <= width.decades
