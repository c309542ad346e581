{#
    Without labels: a threshold that flags `alerts_per_day`, or else `flag_share` of the rows.
    It flags fewer where scores tie.
#}
{% macro share_threshold(scores, column, policy) %}
    {% set daily = fraudsql.daily_transactions() %}
    {% set share = [policy.alerts_per_day / daily, 1] | min if policy.alerts_per_day and daily
        else policy.flag_share | float %}
    {% set quantile = fraudsql.sampled_quantile(scores, column, 1 - share) or 0 %}
    {# Just above the quantile, so that rounding in a score changes no flag. #}
    {{ return(fraudsql.number(quantile + 1e-10 * quantile | abs)) }}
{% endmacro %}
