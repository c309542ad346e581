{# Marks the columns that the settings leave out, keep, call codes or give a role. #}
{% macro assign_named_roles(columns) %}
    {% for column in columns %} {% do column.update(role=none) %} {% endfor %}
    {% for setting, mark in [("ignore", {"role": "ignored"}), ("keep", {"is_kept": true}),
        ("categories", {"is_code": true})] %}
        {% for name in fraudsql.setting(setting) %}
            {% do fraudsql.find_column(columns, name, setting).update(mark) %}
        {% endfor %}
    {% endfor %}
    {% if fraudsql.setting("source") is none and fraudsql.setting("split_column") | trim | lower != "reference" %}
        {% set is_hashed = fraudsql.setting("split") or fraudsql.setting("seed") %}
        {% do fraudsql.find_column(columns, "reference").update(
            role="ignored" if is_hashed or fraudsql.setting("split_column") else "split_column"
        ) %}
    {% endif %}

    {% for role in fraudsql.role_names() | list + ["split_column"] %}
        {% set name = fraudsql.role_setting(columns, role) %}
        {% set parts = [] if name is none or name | lower == "none" else fraudsql.find_columns(columns, name, role) %}
        {% for column in parts if column.role %}
            {% do fraudsql.fail("the column " ~ column.name ~ " can't be both " ~ column.role ~ " and " ~ role
                ~ ".") %}
        {% endfor %}
        {% if role == "split_column" and parts[1:] %}
            {% do fraudsql.fail(fraudsql.setting_name(role) ~ " takes one column.") %}
        {% endif %}
        {% do fraudsql.give_role(parts, role) %}
    {% endfor %}
{% endmacro %}


{# The label column that is named may be the one in the table of labels. #}
{% macro role_setting(columns, role) %}
    {% set name = fraudsql.setting(role) %}
    {% set present = ["none"] + columns | map(attribute="name") | map("trim") | map("lower") | list %}
    {% set is_elsewhere = role == "label" and fraudsql.setting("labels") and name | trim | lower not in present %}
    {{ return(none if is_elsewhere else name) }}
{% endmacro %}


{% macro give_role(parts, role) %}
    {% for column in parts %}
        {% do column.update(role=role, part=loop.index if parts[1:] else none) %}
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


{# The columns of `a+b`, unless one column has that very name. #}
{% macro find_columns(columns, name, setting=none) %}
    {% set is_whole = name | string | trim | lower in columns | map(attribute="name") | map("trim") | map("lower") %}
    {% set found = [] %}
    {% for part in ([name] if is_whole else (name | string).split("+")) %}
        {% do found.append(fraudsql.find_column(columns, part, setting)) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{# Several columns as one, which is called `a+b` and has them as its `parts`. #}
{% macro joined(parts) %}
    {{ return(parts[0] if not parts[1:] else {
        "name": parts | map(attribute="name") | join("+"),
        "role": parts[0].get("role"),
        "type": "text",
        "parts": parts,
        "holds_dates": parts | selectattr("holds_dates") | list != [],
        "minimum": parts | map(attribute="minimum") | select("number") | min | default(none),
    }) }}
{% endmacro %}


{# The columns that have a role, by role. #}
{% macro by_role(columns) %}
    {% set roles = {} %}
    {% for column in columns if column.role and column.role != "ignored" %}
        {% do roles.setdefault(column.role, []).append(column) %}
    {% endfor %}
    {% for role, parts in roles.items() %}
        {% do roles.update({role: fraudsql.joined(parts | sort(attribute="part")) if parts[1:] else parts[0]}) %}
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
