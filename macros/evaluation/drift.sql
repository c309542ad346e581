{#
    The transactions, each marked as reference or not and put in a period. Periods count back from
    the last day, so that the latest is whole. Without times, the other rows are one period.
#}
{% macro rows_in_drift_periods() %}
    {% set dataset = fraudsql.dataset() %}
    {% set length = fraudsql.setting("drift_days") or (7 if (dataset.days or 0) >= 28 else 1) %}

    {# A hashed split deals frauds unevenly, and only with its test rows is it like real traffic. #}
    {% set is_reference = "coalesce(split in ('train', 'validation'), false)"
        if dataset.split_kind in ["time", "column"] else "split is not null" %}
    (
        select
            *,
            {{ is_reference }} and not is_reviewed as fraudsql_is_reference,
            {%- if dataset.days %}
                cast(floor(({{ dataset.last_day }} - day) / {{ length }}e0) as int)
            {%- else %} case when not ({{ is_reference }}) then 0 end
            {%- endif %} as fraudsql_periods_ago
        from {{ fraudsql.local_ref("transactions") }}
    )
{% endmacro %}


{# A bin's part of the population stability index. #}
{% macro stability_term(share, usual_share) %}
    {{ return("({0} - {1}) * ln({0} / {1})".format(share, usual_share)) }}
{% endmacro %}


{# By chance alone, psi / noise is chi-squared, and passes 30 once in a thousand times. #}
{% macro is_unstable(psi, noise, limit) %}
    {{ return("{0} > greatest({2}, 30 * ({1}))".format(psi, noise, fraudsql.number(limit))) }}
{% endmacro %}
