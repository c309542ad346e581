{#
    The transactions that each rule flags, as a SELECT of `rule_name` and `transaction_id`. A
    condition that is null flags nothing.
#}
{% macro rule_alerts() %}
    {% set transactions = fraudsql._as_rules_see(fraudsql.local_ref("transactions")) %}
    select {{ fraudsql.dialect().as_text("null") }} as rule_name, transaction_id
    from {{ transactions }}
    where false
    {%- for name, condition in fraudsql.setting("rules").items() %}
        union all
        select {{ fraudsql.text(name) }} as rule_name, transaction_id
        from {{ transactions }}
        where {{ fraudsql._bracketed(condition) }}
    {%- endfor %}
{% endmacro %}


{# A SELECT of each rule's `rule_name` and `rule_condition`. #}
{% macro listed_rules() %}
    {% set rules = [] %}
    {% for name, condition in fraudsql.setting("rules").items() %}
        {% do rules.append({"rule_name": name, "rule_condition": condition}) %}
    {% endfor %}
    {{ return(fraudsql.rows_to_select(rules, {"rule_name": "text", "rule_condition": "text"})) }}
{% endmacro %}


{# For the gate: what is wrong with the first rule that can't be run on the staged rows, or none. #}
{% macro rule_problem(transactions) %}
    {% set rows = fraudsql._as_rules_see(transactions) %}
    {% for name, condition in fraudsql.setting("rules").items() %}
        {% if name in fraudsql.chosen_detectors() %}
            {{ return("the rule " ~ name ~ " has the name of a detector. Give it another.") }}
        {% endif %}

        {% set bracketed = fraudsql._bracketed(condition) %}
        {% set query = "select " ~ bracketed ~ " as is_met from " ~ rows ~ " where " ~ bracketed %}
        {% set error = fraudsql.query_error(query) %}
        {% if not error and fraudsql.typed_columns("(" ~ query ~ ")")[0].type != "boolean" %}
            {% set error = "it is neither true nor false" %}
        {% endif %}
        {% if error %}
            {% set columns = fraudsql.typed_columns(rows) | map(attribute="name") | list %}
            {{ return(fraudsql.masked("the rule " ~ name ~ " (" ~ condition ~ ") is not a condition on a transaction: "
                ~ error.splitlines()[0] | trim(".!")) ~ ". A rule can use " ~ columns[:80] | join(", ")
                ~ (", ..." if columns[80:] else ".")) }}
        {% endif %}
        {# The views that judge a rule run later, so a value that it can't take must show now. #}
        {% do fraudsql.fetch("select count(*) as alerts from (" ~ query ~ ") as alerts") %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{# A rule runs when a transaction arrives, so it can't know the label. #}
{% macro _as_rules_see(transactions) %}
    {% set hidden = "is_fraud, label_seconds, split, is_reviewed, is_mature, is_held_out, row_hash" %}
    {{ return("(select " ~ fraudsql.dialect().all_except(hidden) ~ " from " ~ transactions ~ ") as transactions") }}
{% endmacro %}


{# The bracket closes on a new line, in case the condition ends in a comment. #}
{% macro _bracketed(condition) %} {{ return("(" ~ condition ~ "\n)") }} {% endmacro %}
