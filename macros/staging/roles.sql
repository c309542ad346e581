{# The names that give a column a role, without letter case, spaces or underscores. #}
{% macro usual_names() %}
    {{ return({
        "id": ["id", "transactionid", "transid", "txid", "txnid", "transnum", "paymentid"],
        "time": [
            "time", "timestamp", "datetime", "date", "ts", "createdat", "occurredat", "eventtime",
            "txdatetime", "txtime", "txdate", "txntime", "txndate", "transdatetranstime",
            "transactiontime", "transactiondate", "transactiondatetime", "transactiondt",
            "transactiontimestamp",
        ],
        "amount": [
            "amount", "amt", "txamount", "txnamount", "transactionamount", "transactionamt",
        ],
        "label": [
            "class", "isfraud", "txfraud", "label", "fraud", "fraudulent", "isfraudulent",
            "fraudflag", "fraudlabel", "target",
        ],
        "card": ["card", "cardid", "cardnumber", "cardno", "ccnum", "pan", "customerid"],
        "merchant": ["merchant", "merchantid", "terminal", "terminalid"],
    }) }}
{% endmacro %}


{# Gives each of the columns a role, or none: first by the settings, then by usual names. #}
{% macro assign_roles(columns) %}
    {% for column in columns %} {% do column.update(role=none) %} {% endfor %}
    {% for name in fraudsql.setting("ignore") %}
        {% do fraudsql.find_column(columns, name, "ignore").update(role="ignored") %}
    {% endfor %}
    {% for name in fraudsql.setting("keep") %}
        {% do fraudsql.find_column(columns, name, "keep").update(is_kept=true) %}
    {% endfor %}
    {% if fraudsql.setting("source") is none %}
        {% set is_hashed = fraudsql.setting("split") or fraudsql.setting("seed") %}
        {% do fraudsql.find_column(columns, "reference").update(
            role="ignored" if is_hashed or fraudsql.setting("split_column") else "split_column"
        ) %}
    {% endif %}

    {% set named = {} %}
    {% for role in fraudsql.usual_names() | list + ["split_column"] %}
        {% do named.update({role: fraudsql.setting(role)}) %}
    {% endfor %}
    {# The label column that is named may be the one in the table of labels. #}
    {% if fraudsql.setting("labels") and named.label | trim | lower
        not in ["none"] + columns | map(attribute="name") | map("trim") | map("lower") | list
    %}
        {% do named.update(label=none) %}
    {% endif %}

    {% for role, name in named.items() %}
        {% if name is not none and name | lower != "none" %}
            {% set column = fraudsql.find_column(columns, name, role) %}
            {% if column.role not in [none, "ignored"] %}
                {% do fraudsql.fail(
                    "the column " ~ column.name ~ " can't be both " ~ column.role ~ " and " ~ role ~ "."
                ) %}
            {% endif %}
            {% do column.update(role=role) %}
        {% endif %}
    {% endfor %}

    {% for role, names in fraudsql.usual_names().items() %}
        {% set candidates = [] %}
        {% for column in columns if not column.role and fraudsql.bare_name(column.name) in names %}
            {% do candidates.append(column) %}
        {% endfor %}
        {% if named[role] is none and candidates | length > 1 %}
            {% do fraudsql.fail(
                "which column is the " ~ role ~ ": " ~ candidates | map(attribute="name") | join(" or ")
                ~ "? Name it with " ~ fraudsql.setting_name(role) ~ "."
            ) %}
        {% elif named[role] is none and candidates %} {% do candidates[0].update(role=role) %}
        {% elif role == "label" and named[role] | lower == "none" %}
            {# A label that is switched off must not come back as a feature. #}
            {% for column in candidates if not column.is_kept %}
                {% do column.update(role="ignored") %}
            {% endfor %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{% macro find_column(columns, name, setting=none) %}
    {% for column in columns if column.name | trim | lower == name | string | trim | lower %}
        {{ return(column) }}
    {% endfor %}
    {% set names = columns | map(attribute="name") | list %}
    {% do fraudsql.fail(
        fraudsql.setting_name(setting) ~ " names the column " ~ name ~ ", which the table doesn't"
        ~ " have. Its columns are " ~ names[:40] | join(", ") ~ (", ..." if names[40:] else ".")
    ) %}
{% endmacro %}


{% macro bare_name(name) %} {{ return(modules.re.sub("[\\W_]", "", name | lower)) }} {% endmacro %}


{# The columns that have a role, by role. #}
{% macro by_role(columns) %}
    {% set roles = {} %}
    {% for column in columns if column.role and column.role != "ignored" %}
        {% do roles.update({column.role: column}) %}
    {% endfor %}
    {{ return(roles) }}
{% endmacro %}


{% macro require_time(roles, setting) %}
    {% if "time" not in roles and fraudsql.can_query() %}
        {% do fraudsql.fail(
            fraudsql.setting_name(setting) ~ " needs a time column. Name it with "
            ~ fraudsql.setting_name("time") ~ "."
        ) %}
    {% endif %}
    {{ return(roles.time) }}
{% endmacro %}


{% macro has_labels(roles) %}
    {{ return("label" in roles or fraudsql.setting("labels") is not none) }}
{% endmacro %}


{# Whether rows have a past: a time, and a card or a merchant. #}
{% macro has_past(roles) %}
    {{ return("time" in roles and ("card" in roles or "merchant" in roles)) }}
{% endmacro %}
