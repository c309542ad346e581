{# The columns of a relation, each with a name and one of the types that fraudsql tells apart. #}
{% macro typed_columns(relation) %}
    {% set types = {
        "integer": "u?(tiny|small|big|huge)?int(eger)?$",
        "number": "(double|float|real|decimal\\(.*\\))$",
        "boolean": "boolean$",
        "timestamp": "(date|timestamp[a-z_ ]*)$",
        "text": "(varchar|string|uuid|(enum|char|varchar)\\(.*\\))$",
    } %}
    {% set columns = [] %}
    {% for row in fraudsql.fetch("describe select * from " ~ relation) %}
        {% set name, engine_type = (row.values() | list)[:2] %}
        {% set column = {"name": name, "type": "other"} %}
        {% for type, pattern in types.items() if modules.re.match(pattern, engine_type | lower) %}
            {% do column.update(type=type) %}
        {% endfor %}
        {% do columns.append(column) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{# {name: "table" or "view"} for the schema of a relation such as main.scores. #}
{% macro relations_beside(relation) %}
    {{ return(fraudsql.primitive("relations_in")(fraudsql.schema_of(relation))) }}
{% endmacro %}


{% macro schema_of(relation) %} {{ return(relation.split(".")[-2] | trim('"`')) }} {% endmacro %}


{% macro duckdb__relations_in(schema) %}
    {% set found = {} %}
    {% for kind in ["table", "view"] %}
        {% for row in fraudsql.fetch(
            "select lower({0}_name) as name from duckdb_{0}s() where not internal".format(kind)
            ~ " and database_name = current_database() and schema_name = " ~ fraudsql.text(schema)
        ) %}
            {% do found.update({row.name: kind}) %}
        {% endfor %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{% macro spark__relations_in(schema) %}
    {% set found = {} %}
    {% for kind in ["table", "view"] if fraudsql.fetch("show schemas like " ~ fraudsql.text(schema)) %}
        {% for row in fraudsql.fetch("show " ~ kind ~ "s in " ~ fraudsql.quote(schema)) if not row.isTemporary %}
            {% do found.update({row[kind ~ "Name"] | lower: kind}) %}
        {% endfor %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}
