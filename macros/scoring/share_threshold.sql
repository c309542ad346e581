{#
    Without labels: a threshold that flags `alerts_per_day`, or else `flag_share` of the rows.
    It flags fewer where scores tie.
#}
{% macro share_threshold(scores, column) %}
    {% set alerts = fraudsql.setting("alerts_per_day") %}
    {% set share = [alerts / fraudsql.daily_transactions(), 1] | min if alerts
        else fraudsql.setting("flag_share") | float %}
    {% set quantile = fraudsql.sampled_quantile(scores, column, 1 - share) %}
    {# Just above the quantile, so that rounding in a score changes no flag. #}
    {{ return(fraudsql.number(quantile + 1e-10 * quantile | abs)) }}
{% endmacro %}
