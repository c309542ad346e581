{#
    What a policy asks of a threshold: an `aim`, and `limits` on the way to it. Both are SQL over
    the columns of step_outcomes(). A limit alone is used to the full.
#}
{% macro threshold_rule(policy) %}
    {% set limits = [] %}
    {% if policy.alerts_per_day %}
        {% do limits.append("round(alerts_per_day, 9) <= " ~ fraudsql.number(policy.alerts_per_day)) %}
    {% endif %}
    {% if policy.min_precision %}
        {% do limits.append(fraudsql.is_as_precise_as(policy.min_precision)) %}
    {% endif %}

    {% set aims_at_cost = "review_cost" in policy.chosen or "fraud_cost" in policy.chosen %}
    {% set aim = "round(cost, 6)" if aims_at_cost
        else fraudsql.f_beta(policy.beta, "tp", "false_alerts", "all_frauds - tp") ~ " desc"
            if "beta" in policy.chosen or not limits
        else "tp desc" if policy.min_precision
        else "alerts desc" %}
    {{ return({
        "aim": aim,
        "limits": limits | join(" and ") or "true",
        "is_set": aims_at_cost or "beta" in policy.chosen or limits != [],
    }) }}
{% endmacro %}


{# Whether a step's precision reaches a share, whatever the rounding in its weights. #}
{% macro is_as_precise_as(share) %}
    {{ return("tp >= (1 - 1e-12) * alerts * " ~ fraudsql.number(share)) }}
{% endmacro %}


{# Why a table with these roles doesn't allow the chosen settings of a policy, or none. #}
{% macro policy_problem(chosen, roles) %}
    {% set costs = chosen | select("in", ["review_cost", "fraud_cost"]) | list %}
    {% set need_labels = chosen | reject("in", ["alerts_per_day", "flag_share", "capacity"]) | list %}
    {% if "alerts_per_day" in chosen and "time" not in roles %}
        {{ return(fraudsql.setting_name("alerts_per_day") ~ " needs a time column. Name it with "
            ~ fraudsql.setting_name("time") ~ ".") }}
    {% elif need_labels and not fraudsql.has_labels(roles) %}
        {{ return(fraudsql.setting_name(need_labels[0]) ~ " needs labels. Without them, set "
            ~ fraudsql.setting_name("alerts_per_day") ~ " or "
            ~ fraudsql.setting_name("flag_share") ~ ".") }}
    {% elif costs and "beta" in chosen %}
        {{ return("a threshold has one aim: set " ~ fraudsql.setting_name("beta") ~ " or "
            ~ fraudsql.setting_name(costs[0]) ~ ", not both.") }}
    {% elif costs and roles.get("currency", {}).is_mixed %}
        {{ return("the least cost adds up amounts, and these are in several currencies."
            ~ " Name a column of converted ones with "
            ~ fraudsql.setting_name("amount") ~ ", and set " ~ fraudsql.setting_name("currency") ~ " to none.") }}
    {% elif costs and "amount" not in roles and not chosen.get("fraud_cost") %}
        {{ return("the least cost needs the price of a missed fraud. Name a column with "
            ~ fraudsql.setting_name("amount") ~ ", or set "
            ~ fraudsql.setting_name("fraud_cost") ~ ".") }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}
