with
    periods as (select * from {{ fraudsql.local_ref("drift_periods") }}),

    bins as (select * from {{ fraudsql.local_ref("drift_bins") }}),

    samples as (
        select
            period,
            subject,
            sum(sampled_rows) as size,
            {{ fraudsql.ratio("sum(value_sum)", "sum(case when bin >= 0 then sampled_rows end)") }}
            as mean
        from bins
        group by period, subject
    ),

    -- Both samples get half a row in each bin that either uses, which keeps the logarithm finite.
    shares as (
        select
            samples.period,
            samples.subject,
            (coalesce(own.sampled_rows, 0) + 5e-1) / samples.size as share,
            (coalesce(usual.sampled_rows, 0) + 5e-1) / training.size as training_share,
            samples.mean,
            training.mean as training_mean,
            1e0 / samples.size + 1e0 / training.size as noise
        from samples
        inner join samples as training on samples.subject = training.subject and training.period = 0
        inner join
            (select distinct subject, bin from bins) as used on samples.subject = used.subject
        left join
            bins as own
            on used.subject = own.subject
            and used.bin = own.bin
            and samples.period = own.period
        left join
            bins as usual
            on used.subject = usual.subject
            and used.bin = usual.bin
            and usual.period = 0
        where coalesce(own.sampled_rows, usual.sampled_rows) is not null
    ),

    stability as (
        select
            period,
            subject,
            max(mean) as mean,
            max(training_mean) as training_mean,
            max(noise) as noise,
            sum({{ fraudsql.stability_term("share", "training_share") }}) as psi
        from shares
        group by period, subject
    ),

    alert_rates as (
        select
            period,
            transactions,
            alerts,
            {{ fraudsql.ratio("training_alerts", "training_transactions") }} as training_rate,
            transactions
            * {{ fraudsql.ratio("training_alerts", "training_transactions") }} as expected
        from periods
    ),

    measures as (
        select
            stability.period,
            case when stability.subject = 'score' then 'score' else 'feature' end as kind,
            coalesce(features.name, '{{ fraudsql.champion().detector }}') as name,
            stability.mean,
            stability.training_mean,
            psi,
            {{ fraudsql.is_unstable("psi", "noise", fraudsql.setting("drift_limit")) }}
            as has_drifted
        from stability
        left join
            {{ fraudsql.local_ref("features") }} as features on stability.subject = features.feature
        union all
        select
            period,
            'alert_rate' as kind,
            '{{ fraudsql.champion().detector }}' as name,
            {{ fraudsql.ratio("alerts", "transactions") }} as mean,
            training_rate as training_mean,
            {{ fraudsql.number(none) }} as psi,
            -- The root of a Poisson count has a standard deviation of 1/2.
            alerts not between expected / 2
            and expected * 2
            and abs(sqrt(alerts) - sqrt(expected)) > 3 / 2e0 as has_drifted
        from alert_rates
    )

select
    period,
    first_day,
    first_date,
    last_date,
    is_training,
    transactions,
    kind,
    name,
    mean,
    training_mean,
    psi,
    has_drifted
from measures
inner join periods using (period)
order by period, kind, name
