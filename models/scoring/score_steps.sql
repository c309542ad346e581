{#
    Every ranking metric depends only on how many authentic rows lie between one fraud's score and
    the next. So the authentic rows are counted into those gaps by a join, and only the counts are
    sorted. Narrow bands of score give the join an equality, and the curves points between frauds.
    They narrow as frauds grow in number, since a row is compared with each fraud in its band.
#}
{% set band = "floor(sign(score) * (ln(abs(score) + 1e-12) + 28) * (select max(bands) from fineness))" %}

with
    fineness as (
        select greatest(256e0, fitting_frauds / 24e0) as bands from {{ ref("fraudsql", "dataset") }}
    ),

    fraud_scores as (
        select detector, split, score, count(*) as frauds, sum(abs(amount)) as fraud_amount
        from {{ ref("fraudsql", "judged_scores") }}
        where is_fraud = 1
        group by detector, split, score
    ),

    gaps as (
        select
            detector,
            split,
            band,
            score as low,
            lead(score) over (partition by detector, split, band order by score) as high
        from (select *, {{ band }} as band from fraud_scores) as banded
    ),

    authentic_scores as (
        select detector, split, score, {{ band }} as band
        from {{ ref("fraudsql", "judged_scores") }}
        where is_fraud = 0
    ),

    authentic_counts as (
        select
            authentic.detector,
            authentic.split,
            min(authentic.score) as score,
            max(authentic.score) as highest_score,
            count(*) as authentic
        from authentic_scores as authentic
        left join
            gaps
            on authentic.detector = gaps.detector
            and authentic.split = gaps.split
            and authentic.band = gaps.band
            and authentic.score >= gaps.low
            and authentic.score < coalesce(gaps.high, 1e308)
        group by
            authentic.detector,
            authentic.split,
            authentic.band,
            gaps.low,
            authentic.score = gaps.low
    ),

    steps as (
        select
            detector,
            split,
            score,
            coalesce(highest_score, score) as highest_score,
            coalesce(frauds, 0) as frauds,
            coalesce(authentic, 0) as authentic,
            coalesce(fraud_amount, 0) as fraud_amount
        from fraud_scores
        full join authentic_counts using (detector, split, score)
    ),

    totals as (
        select
            detector,
            split,
            score,
            highest_score,
            frauds,
            authentic,
            lead(highest_score) over descending as next_score,
            cast(sum(frauds) over descending as bigint) as tp,
            cast(sum(authentic) over descending as bigint) as fp,
            sum(fraud_amount) over descending as caught_amount,
            cast(sum(frauds) over (partition by detector, split) as bigint) as all_frauds,
            cast(sum(authentic) over (partition by detector, split) as bigint) as all_authentic
        from steps
        window descending as (partition by detector, split order by score desc)
    )

select
    totals.{{ fraudsql.dialect().all_except("next_score") }},
    -- Halfway down to the next row, so that rounding in a score changes no flag.
    coalesce(score / 2 + next_score / 2, score - 1e-6 * (1 + abs(score))) as threshold,
    -- Weights only undo a sampling. Outside the time split, the tuning rows are one: they hold
    -- the training frauds too.
    case
        when is_reweighted and split = 'test'
        then {{ fraudsql.authentic_weight("all_frauds", "all_authentic", "test_fraud_rate") }}
        when is_reweighted or split = 'tuning' and split_kind <> 'time'
        then {{ fraudsql.authentic_weight("all_frauds", "all_authentic", "fraud_rate") }}
        when all_authentic > 0
        then 1e0
    end as authentic_weight
from totals
cross join {{ ref("fraudsql", "dataset") }}
