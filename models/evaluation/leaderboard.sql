{% set detectors = fraudsql.fitted_detectors() %}
{% set memberships = [] %}
{% for detector in detectors %}
    {% for member in fraudsql.members(detector) %}
        {% do memberships.append({"blend": detector.name, "member": member.name}) %}
    {% endfor %}
{% endfor %}

with
    detectors as (
        {{ fraudsql.rows_to_select(detectors, {
            "name": "text", "chooses_features": "boolean", "is_favourite": "boolean", "is_blend": "boolean"
        }) }}
    ),

    metrics as (select * from {{ ref("fraudsql", "metrics") }}),

    -- The standard error counts four more frauds, so that it doesn't vanish near 0 and 1.
    tuning as (
        select
            detector,
            real_average_precision,
            sqrt(
                (real_average_precision * (tp + fn) + 2)
                * ((1 - real_average_precision) * (tp + fn) + 2)
                / power(tp + fn + 4, 3)
            ) as error
        from metrics
        where split = 'tuning'
    ),

    -- Among many detectors one leads by luck, so the one that is best in general starts ahead.
    -- Features chosen on the tuning rows flatter a detector there, so it starts behind.
    candidates as (
        select
            detectors.name as detector,
            detectors.is_blend,
            tuning.real_average_precision as tuning_average_precision,
            tuning.real_average_precision
            + tuning.error
            * (15e-1 * cast(is_favourite as int) - cast(chooses_features as int)) as merit
        from detectors
        left join tuning on detectors.name = tuning.detector
    ),

    -- The blends that one of their own members beats.
    outdone as (
        select distinct memberships.blend as detector, true as is_outdone
        from
            (
                {{ fraudsql.rows_to_select(memberships, {"blend": "text", "member": "text"}) }}
            ) as memberships
        inner join tuning as whole on memberships.blend = whole.detector
        inner join tuning as part on memberships.member = part.detector
        where round(part.real_average_precision, 9) > round(whole.real_average_precision, 9)
    ),

    test as (select * from metrics where split = 'test')

select
    detector,
    -- Without labels there is no merit to compare, and a blend is the safest choice.
    row_number() over (
        order by is_outdone is not null, round(merit, 9) desc, is_blend desc, detector
    )
    = 1 as is_champion,
    test.real_average_precision as average_precision,
    average_precision_low,
    average_precision_high,
    test.real_precision as precision,
    precision_low,
    precision_high,
    test.recall,
    recall_low,
    recall_high,
    test.real_f2 as f2,
    f2_low,
    f2_high,
    test.roc_auc,
    {{ fraudsql.ratio("test.caught_amount", "test.caught_amount + test.missed_amount") }}
    as amount_recall,
    test.tp + test.fn as test_frauds,
    tuning_average_precision,
    thresholds.threshold
from candidates
inner join {{ ref("fraudsql", "thresholds") }} as thresholds using (detector)
left join outdone using (detector)
left join test using (detector)
left join {{ ref("fraudsql", "intervals") }} as intervals using (detector)
order by tuning_average_precision desc, detector
