{# Marks the columns that the settings leave out, keep, call codes or give a role. #}
{% macro assign_named_roles(columns) %}
    {% for column in columns %} {% do column.update(role=none) %} {% endfor %}
    {% for setting, mark in [("ignore", {"role": "ignored"}), ("keep", {"is_kept": true}), ("categories", {"is_code": true})] %}
        {% for name in fraudsql.setting(setting) %}
            {% do fraudsql.find_column(columns, name, setting).update(mark) %}
        {% endfor %}
    {% endfor %}
    {% if fraudsql.setting("source") is none %}
        {% set is_hashed = fraudsql.setting("split") or fraudsql.setting("seed") %}
        {% do fraudsql.find_column(columns, "reference").update(
            role="ignored" if is_hashed or fraudsql.setting("split_column") else "split_column"
        ) %}
    {% endif %}

    {% for role in fraudsql.role_names() | list + ["split_column"] %}
        {% set name = fraudsql._role_setting(columns, role) %}
        {% set parts = [] if name is none or name | lower == "none" else fraudsql.find_columns(columns, name, role) %}
        {% for column in parts if column.role %}
            {% do fraudsql.fail("the column " ~ column.name ~ " can't be both " ~ column.role ~ " and " ~ role ~ ".") %}
        {% endfor %}
        {% if role == "split_column" and parts[1:] %}
            {% do fraudsql.fail(fraudsql.setting_name(role) ~ " takes one column.") %}
        {% endif %}
        {% do fraudsql.give_role(parts, role) %}
    {% endfor %}
{% endmacro %}


{# The label column that is named may be the one in the table of labels. #}
{% macro _role_setting(columns, role) %}
    {% set name = fraudsql.setting(role) %}
    {% set present = ["none"] + columns | map(attribute="name") | map("trim") | map("lower") | list %}
    {% set is_elsewhere = role == "label" and fraudsql.setting("labels") and name | trim | lower not in present %}
    {{ return(none if is_elsewhere else name) }}
{% endmacro %}


{% macro give_role(parts, role) %}
    {% for column in parts %} {% do column.update(role=role, part=loop.index if parts[1:] else none) %} {% endfor %}
{% endmacro %}


{# Gives each role that no setting names to the profiled column whose name and values suit it best. #}
{% macro find_roles(columns, rows) %}
    {% for role in fraudsql.role_names() if fraudsql._role_setting(columns, role) is none %}
        {% set free = columns | rejectattr("role") | list %}
        {% set free = free if role in ["card", "merchant", "currency"] else free | rejectattr("is_kept") | rejectattr("is_code") | list %}
        {% set parts = fraudsql.find_time(free) if role == "time"
            else fraudsql.find_label(free) if role == "label"
            else fraudsql.best_named(free, role, rows) %}
        {% if role == "card" and parts %} {% set parts = fraudsql._with_owner(parts[0], free) %}
        {% elif role == "currency" and not fraudsql._may_have_currency(columns) %} {% set parts = [] %}
        {% endif %}
        {% do fraudsql.give_role(parts, role) %}
    {% endfor %}
{% endmacro %}


{# The column, as a list of one or none, with the surest name among those whose values suit the role. #}
{% macro best_named(columns, role, rows=0) %}
    {% for named in fraudsql.named_like(columns, role) %}
        {% set rank, suited = loop.index, [] %}
        {% for column in named if fraudsql._suits(column, role, rank, rows) %} {% do suited.append(column) %} {% endfor %}
        {% if suited %} {{ return(fraudsql.only_one(suited, role)) }} {% endif %}
    {% endfor %}
    {{ return([]) }}
{% endmacro %}


{# A sure name keeps its role despite bad values, so that they are refused and not passed over. #}
{% macro _suits(column, role, rank, rows) %}
    {% set is_numeric = column.type in ["integer", "number"] %}
    {% if column.type == "other" %} {{ return(false) }}
    {% elif role == "label" %}
        {{ return(column.type != "timestamp" and ((column.distinct or 0) <= 10 or "fraud" in column.name | lower)
            if rank == 1 else fraudsql.holds_labels(column)) }}
    {% elif not fraudsql.has_rows() %} {{ return(rank <= 2 or role in ["card", "merchant"]) }}
    {% elif role == "id" %} {{ return(rank <= 2 or column.distinct == rows and not column.fractions) }}
    {% elif role == "amount" %}
        {{ return(column.filled and (rank == 1 or is_numeric or (column.numbers or 0) * 2 > column.filled)) }}
    {% elif role in ["card", "merchant", "currency"] %}
        {% set is_brand = modules.re.match("visa|master|mc$|amex|american|discover|credit|debit", column.least_word or "")
            and column.distinct <= 12 %}
        {{ return(column.filled and column.type not in ["boolean", "timestamp"] and not column.fractions and not is_brand
            and (rank <= 2 or column.distinct > 1 and column.filled * 2 >= rows)) }}
    {% endif %}
    {{ return(column.type != "boolean") }}
{% endmacro %}


{% macro only_one(candidates, role) %}
    {% if candidates[1:] and fraudsql.has_rows() %}
        {% set names = candidates | map(attribute="name") | list %}
        {% do fraudsql.fail(
            "which column is the " ~ role ~ ": " ~ names | join(" or ") ~ "? Name it with " ~ fraudsql.setting_name(role)
            ~ ", which also takes " ~ names[:2] | join("+") ~ " or none."
        ) %}
    {% endif %}
    {{ return(candidates[:1]) }}
{% endmacro %}


{# A card that is numbered 0, 1, 2 for each customer is a key only together with that customer. #}
{% macro _with_owner(card, columns) %}
    {% for owner in fraudsql.named_like(columns, "card")[2:] | sum(start=[])
        if card.filled and card.type in ["integer", "number"] and card.maximum <= 20 and (owner.distinct or 0) > card.distinct
    %}
        {{ return([owner, card]) }}
    {% endfor %}
    {{ return([card]) }}
{% endmacro %}


{# An amount whose name has its currency, such as amount_usd, is already in one. #}
{% macro _may_have_currency(columns) %}
    {% set amount = fraudsql.by_role(columns).get("amount") %}
    {{ return(amount and not fraudsql.has_word(amount, "usd|eur|gbp|inr|cad|aud|converted|settlement|base")) }}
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
