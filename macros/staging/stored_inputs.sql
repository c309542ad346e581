{# The inputs that the store keeps beside the facts, each with its `stored_name`. #}
{% macro stored_inputs(columns) %}
    {% set inputs = [] %}
    {% for column in columns if column.use and not column.role %}
        {% do inputs.append(dict(column, stored_name=fraudsql.stored_name(column))) %}
    {% endfor %}
    {{ return(inputs) }}
{% endmacro %}


{# number_ or text_ and the column's own name, with a hash where that is not plain. #}
{% macro stored_name(column) %}
    {% set name = column.name | trim | lower %}
    {% set plain = modules.re.sub("[^a-z0-9_]", "_", name)[:40] %}
    {{ return(("number_" if column.use == "number" else "text_") ~ plain ~ ("" if plain == name else "_" ~ local_md5(name)[:8])) }}
{% endmacro %}
