{# Gives each role that no setting names to the profiled column whose name and values suit it best. #}
{% macro find_roles(columns, rows) %}
    {% for role in fraudsql.role_names() if fraudsql.role_setting(columns, role) is none %}
        {% set free = columns | rejectattr("role") | list %}
        {% set free = free if role in ["card", "merchant", "currency"]
            else free | rejectattr("is_kept") | rejectattr("is_code") | list %}
        {% set parts = fraudsql.find_time(free) if role == "time"
            else fraudsql.find_label(free) if role == "label"
            else fraudsql.best_named(free, role, rows) %}
        {% if role == "card" and parts %} {% set parts = fraudsql._with_owner(parts[0], free) %}
        {% elif role == "currency" and not fraudsql._may_have_currency(columns) %}
            {% set parts = [] %}
        {% endif %}
        {% do fraudsql.give_role(parts, role) %}
    {% endfor %}
{% endmacro %}


{# The column, as a list of one or none, with the surest name among those whose values suit the role. #}
{% macro best_named(columns, role, rows=0) %}
    {% for named in fraudsql.named_like(columns, role) %}
        {% set rank, suited = loop.index, [] %}
        {% for column in named if fraudsql._suits(column, role, rank, rows) %}
            {% do suited.append(column) %}
        {% endfor %}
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
    {% elif role == "id" %}
        {{ return(rank <= 2 or column.distinct == rows and not column.fractions) }}
    {% elif role == "amount" %}
        {{ return(column.filled and (rank == 1 or is_numeric or (column.numbers or 0) * 2 > column.filled)) }}
    {% elif role in ["card", "merchant", "currency"] %}
        {% set is_brand = modules.re.match("visa|master|mc$|amex|american|discover|credit|debit",
            column.least_word or "")
            and column.distinct <= 12 %}
        {{ return(column.filled and column.type not in ["boolean", "timestamp"] and not column.fractions
            and not is_brand
            and (rank <= 2 or column.distinct > 1 and column.filled * 2 >= rows)) }}
    {% endif %}
    {{ return(column.type != "boolean") }}
{% endmacro %}


{% macro only_one(candidates, role) %}
    {% if candidates[1:] and fraudsql.has_rows() %}
        {% set names = candidates | map(attribute="name") | list %}
        {% do fraudsql.fail(
            "which column is the " ~ role ~ ": " ~ names | join(" or ") ~ "? Name it with "
                ~ fraudsql.setting_name(role)
            ~ ", which also takes " ~ names[:2] | join("+") ~ " or none."
        ) %}
    {% endif %}
    {{ return(candidates[:1]) }}
{% endmacro %}


{# A card that is numbered 0, 1, 2 for each customer is a key only together with that customer. #}
{% macro _with_owner(card, columns) %}
    {% for owner in fraudsql.named_like(columns, "card")[2:] | sum(start=[])
        if card.filled and card.type in ["integer", "number"] and card.maximum <= 20
            and (owner.distinct or 0) > card.distinct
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
