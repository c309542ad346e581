{#
    What the settings ask of a threshold: an `aim`, and `limits` on the way to it. Both are SQL over
    the columns of step_outcomes(). A limit alone is used to the full.
#}
{% macro threshold_rule() %}
    {% set given = fraudsql._given_threshold_settings() %}
    {% set limits = [] %}
    {% if "alerts_per_day" in given %}
        {% do limits.append(
            "round(alerts_per_day, 9) <= " ~ fraudsql.number(fraudsql.setting("alerts_per_day"))
        ) %}
    {% endif %}
    {% if "min_precision" in given %}
        {% do limits.append(fraudsql.is_as_precise_as("min_precision")) %}
    {% endif %}

    {% if "review_cost" in given or "fraud_cost" in given %}
        {% set aim = "round(cost, 6)" %}
        {% elif "beta" in given or not limits %}
        {% set aim = fraudsql.f_beta(
            fraudsql.setting("beta"), "tp", "false_alerts", "all_frauds - tp"
        ) ~ " desc" %}
        {% elif "min_precision" in given %} {% set aim = "tp desc" %}
    {% else %} {% set aim = "alerts desc" %}
    {% endif %}
    {{ return({
        "aim": aim,
        "limits": limits | join(" and ") or "true",
        "is_set": given | reject("eq", "block_precision") | list != [],
    }) }}
{% endmacro %}


{# Whether a step's precision reaches a setting, whatever the rounding in its weights. #}
{% macro is_as_precise_as(setting) %}
    {{ return("tp >= (1 - 1e-12) * alerts * " ~ fraudsql.number(fraudsql.setting(setting))) }}
{% endmacro %}


{# For the gate: why the table doesn't allow the rule, or none. #}
{% macro threshold_problem(roles) %}
    {% set given = fraudsql._given_threshold_settings() %}
    {% set costs = given | select("in", ["review_cost", "fraud_cost"]) | list %}
    {% set need_labels = given | reject("eq", "alerts_per_day") | list %}
    {% if "alerts_per_day" in given %}
        {% do fraudsql.require_time(roles, "alerts_per_day") %}
    {% endif %}

    {% if need_labels and not fraudsql.has_labels(roles) %}
        {{ return(fraudsql.setting_name(need_labels[0]) ~ " needs labels. Without them, set "
            ~ fraudsql.setting_name("alerts_per_day") ~ " or "
            ~ fraudsql.setting_name("flag_share") ~ ".") }}
    {% elif costs and "beta" in given %}
        {{ return("a threshold has one aim: set " ~ fraudsql.setting_name("beta") ~ " or "
            ~ fraudsql.setting_name(costs[0]) ~ ", not both.") }}
    {% elif costs and "amount" not in roles and not fraudsql.setting("fraud_cost") %}
        {{ return("the least cost needs the price of a missed fraud. Name a column with "
            ~ fraudsql.setting_name("amount") ~ ", or set "
            ~ fraudsql.setting_name("fraud_cost") ~ ".") }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{% macro _given_threshold_settings() %}
    {% set given = fraudsql.given_settings() %}
    {% set names = [] %}
    {% for name in [
        "beta", "review_cost", "fraud_cost", "alerts_per_day", "min_precision", "block_precision"
    ] if given.get(name) is not none %}
        {% do names.append(name) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}
