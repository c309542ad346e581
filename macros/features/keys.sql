{#
    The keys that history is measured by. Each is a term `key_<name>`. An entity has features of
    its own. The card is paired with each other entity, and with up to 12 categories.
#}
{% macro add_keys(made, columns) %}
    {% set roles, entities = fraudsql.by_role(columns), fraudsql.other_entities(columns) %}
    {% for role in ["card", "merchant"] if role in roles %}
        {% do fraudsql.add_key(made, role, [roles[role]], is_entity=true, is_paired=role != "card", key=role) %}
    {% endfor %}
    {% for name, parts in entities.items() %}
        {% do fraudsql.add_key(made, name, parts, is_entity=true, is_paired=true) %}
    {% endfor %}
    {% for column in columns if column.holds == "address" %}
        {% set term = "key_" ~ fraudsql.add_key(made, fraudsql.noun(column.name) ~ " network", [column], is_entity=true, is_paired=true) %}
        {% do made.terms.update({term: fraudsql.network(made.terms[term])}) %}
    {% endfor %}
    {% for column in (columns | selectattr("use", "eq", "category") | rejectattr("role", "in", ["card", "merchant"])
        | rejectattr("describes_card") | rejectattr("name", "in", entities) | list)[:12] %}
        {% do fraudsql.add_key(made, column.name, [column], is_paired=true) %}
    {% endfor %}
    {% for column in columns if column.remote_values %}
        {% do fraudsql.add_key(made, "presence", [column], key="presence") %}
        {% do made.terms.update(key_presence="coalesce({0}, false)".format(
            fraudsql._is_among(made.terms.key_presence, column.remote_values, made.engine)
        )) %}
    {% endfor %}
{% endmacro %}


{# Adds the key that these columns make, under a plain name that is free, and returns that name. #}
{% macro add_key(made, name, parts, is_entity=false, is_paired=false, key=none) %}
    {% set key = key or fraudsql.unused_name(
        fraudsql.plain_name(fraudsql.noun(name)), dict(made["keys"], card=true, merchant=true, presence=true)
    ) %}
    {% set names = [] %}
    {% for column in parts %}
        {% do names.append(column.role or column.get("staged_name")) %}
    {% endfor %}
    {% do made["keys"].update({key: {"noun": fraudsql.noun(name), "columns": names, "is_entity": is_entity, "is_paired": is_paired}}) %}
    {% do made.terms.update({"key_" ~ key: fraudsql._key_of(parts, made.engine)}) %}
    {{ return(key) }}
{% endmacro %}


{# A key of several columns is missing only if all of them are. #}
{% macro _key_of(parts, engine) %}
    {% set values = [] %}
    {% for column in parts %}
        {% set value = column.role or ("{0}" if column.use == "number" else "lower({0})").format(fraudsql.stored_name(column)) %}
        {% do values.append("case when not {0} then {1} end".format(fraudsql._is_among(value, column.placeholders, engine), value)
            if column.placeholders else value) %}
    {% endfor %}
    {% if not parts[1:] %} {{ return(values[0]) }} {% endif %}
    {{ return("nullif(concat(coalesce(cast({0} as string), '')), '{1}')".format(
        values | join(" as string), ''), '|', coalesce(cast("), "|" * (parts | length - 1)
    )) }}
{% endmacro %}


{% macro _is_among(value, as_json, engine) %}
    {% set literals = [] %}
    {% for one in fromjson(as_json) %}
        {% do literals.append(one if one is number else fraudsql.text(one, engine)) %}
    {% endfor %}
    {{ return("({0} in ({1}))".format(value, literals | join(", "))) }}
{% endmacro %}


{# What a column is called in a sentence: "device" for DeviceID. #}
{% macro noun(name) %}
    {% set words = fraudsql.words_of(name) if name.isascii() else name.lower().split() | join(" ") %}
    {{ return(modules.re.sub("(?<=.) (?:id|key|no|num|number|lat|latitude)$|[{}<>|]", "", words) or "column") }}
{% endmacro %}


{% macro plain_name(words) %}
    {% set name = modules.re.sub("[^a-z0-9]+", "_", words)[-30:] | trim("_") %}
    {{ return(name if name[:1].isalpha() else ("column_" ~ name) | trim("_")) }}
{% endmacro %}
