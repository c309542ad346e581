-- depends_on: {{ ref("fraudsql", "f2_by_threshold") }}
{% set tuning_scores = ref("fraudsql", "tuning_scores") %}
{% set has_labels = fraudsql.dataset().has_labels %}
{% set policy = fraudsql.policy() %}
{% set rule = fraudsql.threshold_rule(policy) %}

with
    steps as ({{ fraudsql.real_steps("tuning", policy) }}),

    -- The step that raises no alert is within any limit, so every detector has a first place.
    for_review as (
        select
            detector,
            threshold,
            row_number() over (
                partition by detector order by {{ rule.aim }}, threshold desc
            ) as place
        from steps
        where {{ rule.limits }}
    ),

    for_blocking as (
        select
            detector,
            threshold,
            row_number() over (partition by detector order by tp desc, threshold desc) as place
        from steps
        where tp > 0 and {{ fraudsql.is_as_precise_as(policy.block_precision) }}
    ),

    detectors as (
        {%- for detector in fraudsql.fitted_detectors() %}
            {%- set own_threshold = fraudsql.hook("threshold", detector) %}
            {%- set fitted_rate = fraudsql.fitted_rate(detector) %}
            {{ "union all" if not loop.first }}
            select
                '{{ detector.name }}' as detector,
                '{{ detector.algorithm }}' as algorithm,
                {%- if not has_labels %}
                    {{ fraudsql.share_threshold(tuning_scores, detector.name, policy) }}
                {%- elif own_threshold and not rule.is_set %} ({{ own_threshold(detector) }})
                {%- else %} {{ fraudsql.number(none) }}
                {%- endif %} as own_threshold,
                {{ fraudsql.sigmoid(fraudsql.rate_correction(fitted_rate)) if fitted_rate else fraudsql.number(none) }}
                as textbook_threshold
        {%- endfor %}
    ),

    chosen as (
        select
            detectors.*,
            coalesce(detectors.own_threshold, for_review.threshold) as threshold,
            for_blocking.threshold as block_threshold
        from detectors
        left join for_review on detectors.detector = for_review.detector and for_review.place = 1
        left join
            for_blocking on detectors.detector = for_blocking.detector and for_blocking.place = 1
    )

select
    detector,
    algorithm,
    threshold,
    -- Only an alert can be blocked.
    case
        when block_threshold < threshold then threshold else block_threshold
    end as block_threshold,
    textbook_threshold
from chosen
