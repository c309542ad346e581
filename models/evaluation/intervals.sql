{#
    A Bayesian bootstrap of the test rows: each round weights every row by an exponential draw.
    The n rows of a group then weigh Gamma(n) together, so a round costs the same for any table.
#}
{% set key = "round * 4000037 + flagged_frauds * 2 + cast(is_flagged as int)" %}

with
    steps as (
        select
            steps.*,
            steps.score > thresholds.threshold as is_flagged,
            -- Authentic rows join the next fraud down. Beyond 500 frauds, neighbours share a group.
            ceil((tp + cast(frauds = 0 as int)) * least(1e0, 500e0 / all_frauds)) as flagged_frauds
        from {{ ref("fraudsql", "score_steps") }} as steps
        inner join {{ ref("fraudsql", "thresholds") }} as thresholds using (detector)
        where split = 'test' and all_frauds > 0 and all_authentic > 0
    ),

    groups as (
        select
            detector,
            flagged_frauds,
            is_flagged,
            max(score) as score,
            sum(frauds) as frauds,
            sum(authentic) as authentic,
            max(authentic_weight) as authentic_weight
        from steps
        group by detector, flagged_frauds, is_flagged
    ),

    drawn as (
        select
            detector,
            round,
            score,
            is_flagged,
            {{ fraudsql.gamma_draw("frauds", key, "bootstrap frauds") }} as frauds,
            {{ fraudsql.gamma_draw("authentic", key, "bootstrap authentic") }}
            * authentic_weight as authentic
        from groups
        cross join
            {{ fraudsql.numbers("round", 1, fraudsql.setting("bootstrap_rounds")) }} as rounds
    ),

    running as (
        select *, sum(frauds) over descending as tp, sum(authentic) over descending as fp
        from drawn
        window descending as (partition by detector, round order by score desc)
    ),

    totals as (
        select
            detector,
            {{ fraudsql.ratio("sum(frauds * tp / greatest(tp + fp, 1e-300))", "sum(frauds)") }}
            as average_precision,
            sum(case when is_flagged then frauds else 0 end) as tp,
            sum(case when is_flagged then authentic else 0 end) as fp,
            sum(case when is_flagged then 0 else frauds end) as fn
        from running
        group by detector, round
    ),

    estimates as (
        select detector, real_average_precision, real_precision, recall as real_recall, real_f2
        from {{ ref("fraudsql", "metrics") }}
        where split = 'test'
    )

-- With few frauds the rounds can all lean one way, so an interval is widened to hold its estimate.
select
    detector
    {%- for name, value in {
        "average_precision": "average_precision",
        "precision": "coalesce(" ~ fraudsql.ratio("tp", "tp + fp") ~ ", 0)",
        "recall": fraudsql.ratio("tp", "tp + fn"),
        "f2": fraudsql.f_beta(2, "tp", "fp", "fn"),
    }.items() %}
        ,
        least(
            {{ fraudsql.dialect().quantile(value, "25e-3") }}, max(real_{{ name }})
        ) as {{ name }}_low,
        greatest(
            {{ fraudsql.dialect().quantile(value, "975e-3") }}, max(real_{{ name }})
        ) as {{ name }}_high
    {%- endfor %}
from totals
inner join estimates using (detector)
group by detector
