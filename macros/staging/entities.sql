{#
    Marks the columns of each entity: a key with a past, beside the card and the merchant.
    `entities` lists the names of those that a column is part of, and `placeholders` its values
    that stand for "unknown". Both are JSON.
#}
{% macro find_entities(source, columns) %}
    {% set roles = fraudsql.by_role(columns) %}
    {% if not (fraudsql.setting("history") and fraudsql.has_past(roles)) %}
        {{ return(none) }}
    {% endif %}
    {% do fraudsql._profile_by_card(source, columns, roles) %}

    {% set named = fraudsql.setting("entities") %}
    {% set entities = [] %}
    {% for name in named if name | trim | lower != "none" %}
        {% do entities.append(fraudsql._entity_parts(columns, name)) %}
    {% endfor %}
    {% for column in (fraudsql._likely_entities(columns) if entities | length == named | length else []) %}
        {% do entities.append([column]) %}
    {% endfor %}

    {% for parts in entities if parts[1:] or parts[0].role not in ["card", "merchant"] %}
        {% for column in parts %}
            {% set names = fromjson(column.entities or "[]") + [parts | map(attribute="name") | join("+")] %}
            {% do column.update(entities=tojson(names | unique | list)) %}
            {% if not column.role and not (column.use and (parts[1:] or column.is_kept or column.is_code)) %}
                {% do column.update(use="key", left_out=none) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% for column in columns if column.entities and column.use == "key" or column.role in ["card", "merchant"] and not column.part %}
        {% do fraudsql._find_placeholders(source, column) %}
    {% endfor %}
{% endmacro %}


{% macro _entity_parts(columns, name) %}
    {% set parts = fraudsql.find_columns(columns, name, "entities") %}
    {% for column in parts if column.role not in [none, "card", "merchant", "currency"] or column.role and column.part
        or column.type in ["other", "timestamp"] and not column.use or column.left_out in ["looks like a label", "written after the event"]
    %}
        {% do fraudsql.fail(fraudsql.setting_name("entities") ~ " names the column " ~ column.name
            ~ ", which can't be a key: it is " ~ (column.left_out or ("part of " if column.part else "") ~ "the " ~ column.role) ~ ".") %}
    {% endfor %}
    {{ return(parts) }}
{% endmacro %}


{# At most eight columns whose values come again: first those named like a party, then ids, then other text of many values. #}
{% macro _likely_entities(columns) %}
    {% set parties, ids, others = [], [], [] %}
    {% for column in columns if not (column.role or column.is_code or column.is_kept or column.time_unit or column.holds_dates)
        and column.type in ["text", "integer", "number"] and 20 < (column.distinct or 0) < column.filled
        and column.left_out not in ["written after the event", "only counts time", "an unnamed index"]
        and not fraudsql.is_named_outcome(column)
    %}
        {% if fraudsql.is_named_party(column) %} {% do parties.append(column) %}
        {% elif column.distinct > 0.9 * column.filled or column.left_out == "free text" %}
        {% elif fraudsql.is_named_id(column) %} {% do ids.append(column) %}
        {% elif column.type == "text" and column.distinct > 1000 and not column.describes_card %}
            {% do others.append(column) %}
        {% endif %}
    {% endfor %}
    {{ return((parties + ids + others)[:8]) }}
{% endmacro %}


{# A column `describes_card` if hardly any card that comes again has a second value of it, as with the holder's town. #}
{% macro _profile_by_card(source, columns, roles) %}
    {% set judged = columns | selectattr("use") | rejectattr("role") | list %}
    {% if "card" not in roles or not judged %} {{ return(none) }} {% endif %}
    {% set changes, measures = {}, [] %}
    {% for column in judged %}
        {% do changes.update({"changes_" ~ loop.index: "min({0}) <> max({0})".format(fraudsql.quote(column.name))}) %}
        {% do measures.append((column, "describes_card", "1000 * count_if(changes_{0}) < count(*)".format(loop.index))) %}
    {% endfor %}
    {% do fraudsql.measure_columns("(select {0} from {1} where {2} is not null group by {2} having count(*) > 1) as cards".format(
        fraudsql.select_list(changes), source, fraudsql.as_party(roles.card)
    ), measures) %}
{% endmacro %}


{# Among 100 values or more, one that has over a tenth of the rows stands for "unknown". A card or a merchant needs half. #}
{% macro _find_placeholders(source, column) %}
    {% set key = fraudsql.as_party(column) if column.role else "lower(" ~ fraudsql.as_code(column) ~ ")" %}
    {% set query %}
        select value
        from (
            select value, count(*) as uses, sum(count(*)) over () as total, count(*) over () as different
            from (select {{ key }} as value from {{ source }}) as keyed
            where value is not null
            group by value
        ) as counted
        where different >= 100 and uses * {{ 2 if column.role else 10 }} > total
        order by value
    {% endset %}
    {% set values = fraudsql.fetch(query) | map(attribute="value") | list %}
    {% do column.update(placeholders=tojson(values)) if values %}
{% endmacro %}


{# {name: columns} of each entity but the card and the merchant. #}
{% macro other_entities(columns) %}
    {% set entities = {} %}
    {% for column in columns %}
        {% for name in fromjson(column.entities or "[]") %}
            {% do entities.setdefault(name, []).append(column) %}
        {% endfor %}
    {% endfor %}
    {{ return(entities) }}
{% endmacro %}
