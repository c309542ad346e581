-- Each period of the log against what the version's training expects.
{% set watch = fraudsql.watch_settings() %}
{% set period = "period_start, periods_ago, is_mature, version, detector" %}

with
    -- These are the model's own alerts, whatever a rule then decided.
    by_card as (
        select
            {{ period }},
            max(decided_at) as decided_at,
            count(*) as transactions,
            count(verdict) as verdicts,
            count(case when score > threshold then 1 end) as alerts,
            count(case when score > threshold then verdict end) as reviewed_alerts,
            count(case when score > threshold and verdict = 1 then 1 end) as tp
        from {{ fraudsql.live("live_outcomes") }}
        group by {{ period }}, coalesce(card, transaction_id)
    ),

    periods as (
        select
            {{ period }},
            max(decided_at) as decided_at,
            sum(transactions) as transactions,
            sum(alerts) as alerts,
            sum(tp) as tp,
            -- Until the labels are mature, an alert without a verdict may be either.
            case
                when is_mature and sum(verdicts) > 0 then sum(alerts) else sum(reviewed_alerts)
            end as judged_alerts,
            -- A card's alerts come together, so counts vary this many times more than Poisson's.
            coalesce({{ fraudsql.ratio("sum(alerts * alerts)", "sum(alerts)") }}, 1) as dispersion
        from by_card
        group by {{ period }}
    ),

    tuning as (
        select
            version,
            detector,
            max(case when score > policies.threshold then tp else 0 end) as tuning_tp,
            max(case when score > policies.threshold then tp + fp else 0 end) as tuning_alerts,
            max(
                case when score > policies.threshold then tp + fp * authentic_weight else 0 end
            ) as real_alerts,
            max(all_frauds + all_authentic * authentic_weight) as real_rows
        from {{ fraudsql.stored("policies") }} as policies
        inner join {{ fraudsql.stored("steps") }} using (training, detector)
        group by version, detector
    ),

    -- `seen` of `trials`, where the tuning rows gave the share `expected` from `tuning_count`
    -- cases.
    rates as (
        select
            {{ period }},
            'alert_rate' as kind,
            alerts as seen,
            transactions as trials,
            {{ fraudsql.ratio("real_alerts", "real_rows") }} as expected,
            tuning_alerts as tuning_count,
            dispersion
        from periods
        inner join tuning using (version, detector)
        union all
        select
            {{ period }},
            'precision',
            tp,
            judged_alerts,
            {{ fraudsql.ratio("tuning_tp", "real_alerts") }},
            tuning_tp,
            dispersion
        from periods
        inner join tuning using (version, detector)
        where tuning_tp > 0 and judged_alerts > 0
    ),

    measures as (
        select
            {{ period }},
            kind,
            detector as name,
            {{ fraudsql.ratio("seen", "trials") }} as value,
            expected,
            {{ fraudsql.number(none) }} as psi,
            -- Only a fall in precision counts, so its test is one-sided and takes a smaller step.
            -- The root of a Poisson count has a standard deviation of 1/2. Both counts are
            -- uncertain.
            (seen < trials * expected / 2 or kind = 'alert_rate' and seen > trials * expected * 2)
            and abs(sqrt(seen) - sqrt(trials * expected))
            > case kind when 'precision' then 2.5 else 3 end
            / 2e0
            * sqrt(dispersion * (1 + trials * expected / greatest(tuning_count, 1))) as has_drifted
        from rates
        union all
        select
            {{ period }},
            kind,
            name,
            value,
            expected,
            psi,
            {{ fraudsql.is_unstable("psi", "noise", watch.drift_limit) }}
        from {{ fraudsql.live("live_stability") }}
        inner join periods using (periods_ago, version, detector)
    ),

    -- The active version is watched or, until it has scored, the one that scored last.
    watched as (
        select periods.version as watched_version
        from periods
        cross join {{ fraudsql.live("active_version") }} as active
        where periods_ago = 0
        order by periods.version = active.version desc, decided_at desc
        limit 1
    )

select
    period_start,
    version,
    detector,
    kind,
    name,
    value,
    expected,
    psi,
    has_drifted,
    is_mature,
    coalesce(
        has_drifted
        and version = watched_version
        and (
            periods_ago = 0
            or kind = 'precision'
            and periods_ago
            between 0 and {{ (watch.wait_days / watch.period_days) | round(0, "ceil") | int }}
        ),
        false
    ) as is_problem
from measures
left join watched on true
order by period_start, version, detector, kind, name
