{# Without labels: a threshold that flags `flag_share` of the rows, or fewer where scores tie. #}
{% macro share_threshold(scores, column) %}
    {% set share = fraudsql.setting("flag_share") | float %}
    {% set quantile = fraudsql.sampled_quantile(scores, column, 1 - share) %}
    {# Just above the quantile, so that rounding in a score changes no flag. #}
    {{ return(fraudsql.number(quantile + 1e-10 * quantile | abs)) }}
{% endmacro %}
