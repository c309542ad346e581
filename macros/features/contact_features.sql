{# An email's domain is a category. So is an address's network, unless it has a past as an entity. #}
{% macro add_contact_features(made, columns) %}
    {% for column in columns if column.holds and not (column.holds == "address" and "moment" in made.terms) %}
        {% set part = "domain" if column.holds == "email" else "network" %}
        {% set value = "lower(" ~ (column.role or fraudsql.stored_name(column)) ~ ")" %}
        {% set name = fraudsql.unused_name(fraudsql.plain_name(fraudsql.noun(column.name)) ~ "_" ~ part, dict(made.features)) %}
        {% do made.features.update({name: {
            "name": name,
            "family": "domains and networks",
            "kind": "category",
            "formula": "nullif(split_part(" ~ value ~ ", '@', 2), '')" if part == "domain" else fraudsql.network(value),
            "needs": [],
            "key": name,
            "key_columns": tojson([column.role or column.get("staged_name")]),
            "words": name | replace("_", " "),
            "is_named": true,
        }}) %}
    {% endfor %}
{% endmacro %}


{# The first three numbers of an IPv4 address, or the first four of an IPv6 one. #}
{% macro network(address) %}
    {{ return("nullif(regexp_extract(" ~ address ~ ", '^([0-9]+[.][0-9]+[.][0-9]+|([0-9a-f]+:){1,4})', 0), '')") }}
{% endmacro %}
