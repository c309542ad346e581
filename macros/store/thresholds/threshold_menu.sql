{#
    A SELECT of up to about 200 thresholds for each detector of a saved version, the strictest first.
    change_threshold() accepts each, and then expects these figures of it. The detector's own
    threshold and the one of least cost are always among them. `cost` is for 1,000 transactions.
#}
{% macro threshold_menu(model) %}
    {% set policy, detectors = fraudsql.changed_policy(model, {}), fraudsql.saved_version(model.version) %}
    {% set has_cost = not fraudsql.policy_problem(
        {"fraud_cost": policy.fraud_cost}, dict(fraudsql.by_role(model.source_columns), label={})
    ) %}
    {% for detector in detectors %}
        {% do detector.update(fraudsql.score_range(detector)) %}
    {% endfor %}

    with
        detectors as (
            {{ fraudsql.rows_to_select(
                detectors, {"detector": "text", "is_champion": "boolean", "threshold": "double", "low": "double", "high": "double"}
            ) }}
        ),

        steps as (
            select
                outcomes.*,
                is_champion,
                low,
                high,
                detectors.threshold as own_threshold,
                row_number() over (
                    partition by outcomes.detector
                    order by abs(outcomes.threshold - detectors.threshold)
                )
                = 1 as is_own
            from ({{ fraudsql.saved_outcomes(model, policy) }}) as outcomes
            inner join detectors on outcomes.detector = detectors.detector
        ),

        -- Bands of equal width in the log of the alerts, because the choice lies among the first
        -- few.
        placed as (
            select
                *,
                {{ has_cost | lower }} and all_frauds > 0 as has_cost,
                row_number() over (
                    partition by detector order by round(cost, 6), threshold desc
                ) as cost_place,
                row_number() over (
                    partition by detector, ceil(200 * ln(1 + alerts) / ln(1 + all_rows))
                    order by tp desc, threshold desc
                ) as band_place
            from steps
            where is_own or coalesce(threshold >= low, true) and coalesce(threshold < high, true)
        )

    select
        detector,
        is_champion,
        case when is_own then own_threshold else threshold end as threshold,
        is_own,
        has_cost and cost_place = 1 as is_cheapest,
        alerts_per_day,
        logged_days,
        alerts / all_rows as flagged,
        all_frauds as frauds,
        {{ fraudsql.ratio("tp", "all_frauds") }} as recall,
        case when all_frauds > 0 then {{ fraudsql.ratio("tp", "alerts") }} end as precision,
        case when has_cost then 1000 * cost / all_rows end as cost
    from placed
    where band_place = 1 or is_own or has_cost and cost_place = 1
    order by is_champion desc, detector, placed.threshold desc
{% endmacro %}
