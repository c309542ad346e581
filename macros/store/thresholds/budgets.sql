{# A saved version's policy() with these of its settings changed. #}
{% macro changed_policy(model, given) %}
    {% for name in given if fraudsql.settings().get(name, {}).group != "policy" %}
        {% do fraudsql.fail(name ~ " is no setting of the policy.") %}
    {% endfor %}
    {% do fraudsql.check_values_of(given) %}
    {% set roles = fraudsql.by_role(model.source_columns) %}
    {% do roles.update(label={}) if fromjson(model.settings).labels %}
    {% set policy = fraudsql.policy(roles, given, fromjson(model.policy)) %}
    {% set problem = fraudsql.policy_problem(policy.chosen, roles) if given %}
    {% do fraudsql.fail(problem) if problem %}
    {{ return(policy) }}
{% endmacro %}


{#
    {detector: its threshold and block_threshold} under a policy, by the rule of the model
    `thresholds`, on the steps that the training saved. A version of format 1 saved none, which
    stops the run if they are needed.
#}
{% macro budget_thresholds(model, policy, is_needed) %}
    {% set tuning = fraudsql.fetch_one(
        "select count(*) as steps, max(all_frauds) as frauds from " ~ fraudsql._saved_steps(model) ~ " as steps"
    ) %}
    {% if not tuning.steps and (is_needed or policy.chosen != fromjson(model.policy) and policy.block_precision) %}
        {% do fraudsql.fail("an earlier fraudsql saved version " ~ model.version
            ~ ", without its tuning rows' scores. Train again, or give the threshold as a number.") %}
    {% elif not tuning.steps %}
        {% set kept = {} %}
        {% for row in fraudsql.saved_version(model.version) if not policy.block_precision %}
            {% do kept.update({row.detector: dict(row, block_threshold=none)}) %}
        {% endfor %}
        {{ return(kept) }}
    {% endif %}

    {% set rule = fraudsql.threshold_rule(policy) if tuning.frauds or policy.alerts_per_day
        else {"limits": "alerts <= all_rows * " ~ fraudsql.number(policy.flag_share)} %}
    {% set query %}
        select
            detector,
            max(case when review_place = 1 then threshold end) as threshold,
            max(case when block_place = 1 and can_block then threshold end) as block_threshold
        from
            (
                select
                    *,
                    row_number() over (
                        partition by detector
                        order by is_within desc, case when not is_within then threshold end desc, {{ rule.aim if tuning.frauds else "alerts desc" }}, threshold desc
                    ) as review_place,
                    row_number() over (
                        partition by detector order by can_block desc, tp desc, threshold desc
                    ) as block_place
                from
                    (
                        select
                            *,
                            {{ rule.limits }} as is_within,
                            coalesce(
                                tp > 0 and {{ fraudsql.is_as_precise_as(policy.block_precision) }}, false
                            ) as can_block
                        from ({{ fraudsql.saved_outcomes(model, policy) }}) as outcomes
                    ) as tested
            ) as placed
        group by detector
    {% endset %}
    {% set chosen = {} %}
    {% for row in fraudsql.fetch(query) %} {% do chosen.update({row.detector: row}) %} {% endfor %}
    {{ return(chosen) }}
{% endmacro %}


{% macro say_what_to_expect(model, policy) %}
    {% set step = fraudsql.fetch_one(
        "select * from ({0}) as outcomes where detector = {1} order by abs(threshold - {2}) limit 1".format(
            fraudsql.saved_outcomes(model, policy), fraudsql.text(model.detector), fraudsql.number(model.threshold)
        )
    ) %}
    {% if step and step.alerts_per_day is not none %}
        {% do fraudsql.say("That is about {0:,.1f} alerts a day, going by {1}.".format(
            step.alerts_per_day, "the last {0} logged days".format(step.logged_days) if step.logged_days else "the tuning rows"
        )) %}
    {% endif %}
    {% if step.all_frauds and step.alerts %}
        {% do fraudsql.say("On the tuning rows, precision is {0:.3f} and recall {1:.3f}.".format(
            step.tp / step.alerts, step.tp / step.all_frauds
        )) %}
    {% elif step and not step.alerts %}
        {% do fraudsql.say("No tuning row would be an alert. Loosen the limits, or go back with `fraudsql promote`.") %}
    {% endif %}
    {% if policy.block_precision and model.block_threshold is none %}
        {% do fraudsql.say("No threshold reaches the precision asked for blocking.") %}
    {% endif %}
{% endmacro %}


{% macro _saved_steps(model) %}
    {{ return("(select *, {0} as daily_frauds from {1} where training = {2})".format(
        fraudsql.number(none), fraudsql.stored("steps"), fraudsql.text(model.training)
    )) }}
{% endmacro %}


{#
    step_outcomes() of a saved training. A workload is better told from the traffic of now: once a
    detector has logged 7 of the last 28 days, its alerts a day are those of these days.
#}
{% macro saved_outcomes(model, policy) %}
    with
        outcomes as (
            {{ fraudsql.step_outcomes(fraudsql._saved_steps(model), "detector", policy) }}
        ),

        sizes as (
            select
                detector,
                max(all_frauds + all_authentic * authentic_weight) as all_rows,
                max(daily_transactions) as daily_transactions
            from {{ fraudsql._saved_steps(model) }} as steps
            group by detector
        ),

        logged as (
            select detector, max(score) as score, max(floor(time_seconds / 86400)) as day_number
            from {{ fraudsql.live("live_outcomes") }}
            where
                training = {{ fraudsql.text(model.training) }}
                and time_seconds is not null
                and days_ago between 0 and 27
            group by detector, transaction_id
        ),

        days as (
            select detector, count(distinct day_number) as logged_days
            from logged
            group by detector
            having count(distinct day_number) >= 7
        ),

        logged_alerts as (
            select
                detector,
                score as threshold,
                is_step,
                sum(1 - is_step) over (
                    partition by detector order by score desc, is_step desc
                ) as alerts
            from
                (
                    select detector, score, 0 as is_step
                    from logged
                    union all
                    select distinct detector, threshold, 1
                    from outcomes
                ) as merged
        )

    select
        outcomes.{{ fraudsql.dialect().all_except("alerts_per_day") }},
        all_rows,
        logged_days,
        coalesce(
            {{ fraudsql.ratio("logged_alerts.alerts", "logged_days") }},
            outcomes.alerts / all_rows * daily_transactions
        ) as alerts_per_day
    from outcomes
    inner join sizes on outcomes.detector = sizes.detector
    left join days on outcomes.detector = days.detector
    inner join
        logged_alerts
        on outcomes.detector = logged_alerts.detector
        and outcomes.threshold = logged_alerts.threshold
        and is_step = 1
{% endmacro %}
