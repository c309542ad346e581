-- depends_on: {{ ref("fraudsql", "f2_by_threshold") }}
{% set tuning_scores = ref("fraudsql", "tuning_scores") %}
{% set has_labels = fraudsql.dataset().has_labels %}

with
    best_f2 as (
        select
            detector,
            threshold,
            row_number() over (
                partition by detector
                order by
                    {{ fraudsql.f_beta(2, "tp", "fp * authentic_weight", "all_frauds - tp") }} desc,
                    score desc
            ) as place
        from {{ ref("fraudsql", "score_steps") }}
        where split = 'tuning'
    )

{% for detector in fraudsql.fitted_detectors() %}
        {% set own_threshold = fraudsql.hook("threshold", detector) %}
        {% set fitted_rate = fraudsql.fitted_rate(detector) %}
        {{ "union all" if not loop.first }}
    select
        '{{ detector.name }}' as detector,
        '{{ detector.algorithm }}' as algorithm,
        {%- if not has_labels %}
            {{ fraudsql.share_threshold(tuning_scores, detector.name) }} as threshold,
        {%- elif own_threshold %} ({{ own_threshold(detector) }}) as threshold,
        {%- else %}
            (
                select max(threshold)
                from best_f2
                where detector = '{{ detector.name }}' and place = 1
            ) as threshold,
        {%- endif %}
        {{ fraudsql.sigmoid(fraudsql.rate_correction(fitted_rate)) if fitted_rate else fraudsql.number(none) }}
        as textbook_threshold
{% endfor %}
