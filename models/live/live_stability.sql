-- The stability index of the score and each input, on about 2,000 logged rows of each period.
{% set sql = fraudsql.dialect() %}
{% set inputs = fraudsql.fetch(
    "select distinct subject from " ~ fraudsql.stored("baselines") ~ " where subject <> 'score' order by 1"
) | map(attribute="subject") | list %}
{% set keys = ["periods_ago", "version", "detector", "training"] %}
{% set period = keys | join(", ") %}

with
    outcomes as (
        select *, count(*) over (partition by {{ period }}) as transactions
        from {{ fraudsql.live("live_outcomes") }}
    ),

    sampled as (
        select
            {%- for name in keys %} outcomes.{{ name }}, {%- endfor %}
            {%- for name in inputs %} logged.{{ name }}, {%- endfor %}
            logged.score
        from outcomes
        inner join
            {{ fraudsql.stored("decisions") }} as logged using (batch, row_number, decided_at)
        where
            {{ sql.hexadecimal_to_integer("substr(md5(outcomes.transaction_id), 1, 8)") }}
            / 4294967296e0
            * transactions
            <= 2000
    ),

    baselines as (select * from {{ fraudsql.stored("baselines") }}),

    binned as (
        select
            {%- for name in keys %} observed.{{ name }}, {%- endfor %}
            observed.subject,
            coalesce(baselines.bin, -1) as bin,
            count(*) as sampled_rows,
            sum(value) as value_sum
        from ({{ fraudsql.observed_values("sampled", keys, ["score"] + inputs) }}) as observed
        left join
            baselines
            on observed.training = baselines.training
            and observed.detector = baselines.detector
            and observed.subject = baselines.subject
            and (value > low and value <= high or observed.level = baselines.level)
        group by 1, 2, 3, 4, 5, 6
    ),

    both_samples as (
        select
            {{ period }},
            subject,
            bin,
            sampled_rows,
            value_sum,
            0 as usual_rows,
            0e0 as usual_sum,
            null as name
        from binned
        union all
        select {{ period }}, subject, bin, 0, 0e0, sampled_rows, value_sum, name
        from (select distinct {{ period }} from sampled) as periods
        inner join baselines using (training, detector)
    ),

    bins as (
        select
            {{ period }},
            subject,
            bin,
            max(name) as name,
            sum(sampled_rows) as sampled_rows,
            sum(usual_rows) as usual_rows,
            sum(sum(sampled_rows)) over (partition by {{ period }}, subject) as size,
            sum(sum(usual_rows)) over (partition by {{ period }}, subject) as usual_size,
            sum(value_sum) as value_sum,
            sum(usual_sum) as usual_sum
        from both_samples
        group by {{ period }}, subject, bin
    )

-- Both samples get half a row in each bin that either uses, which keeps the logarithm finite.
select
    periods_ago,
    version,
    detector,
    case when subject = 'score' then 'score' else 'input' end as kind,
    max(name) as name,
    {%- for mean, sum, rows in [("value", "value_sum", "sampled_rows"), ("expected", "usual_sum", "usual_rows")] %}
        case
            when subject <> 'currency' and substr(subject, 1, 5) <> 'text_'
            then
                {{ fraudsql.ratio("sum(" ~ sum ~ ")", "sum(case when bin >= 0 then " ~ rows ~ " end)") }}
        end as {{ mean }},
    {%- endfor %}
    sum(
        {{ fraudsql.stability_term("((sampled_rows + 5e-1) / size)", "((usual_rows + 5e-1) / usual_size)") }}
    ) as psi,
    1e0 / max(size) + 1e0 / max(usual_size) as noise
from bins
where usual_size > 0
group by periods_ago, version, detector, subject
