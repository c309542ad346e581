{# "SQL as name" for each entry of {name: SQL}. #}
{% macro select_list(values, engine=none) %}
    {% set items = [] %}
    {% for name, expression in values.items() %}
        {% do items.append(expression ~ " as " ~ fraudsql.quote(name, engine)) %}
    {% endfor %}
    {{ return(items | join(",\n        ")) }}
{% endmacro %}


{# A SELECT of a list of dicts. `types` maps each column to text, double, bigint, int or boolean. #}
{% macro rows_to_select(rows, types, engine=none) %}
    {% set sql = fraudsql.dialect(engine) %}
    {% set tuples = [] %}
    {% for row in rows or [{}] %}
        {% set values = [] %}
        {% for name, type in types.items() %}
            {% set value = row.get(name) %}
            {% do values.append(
                "null" if value is none
                else fraudsql.text(value, engine) if type == "text"
                else fraudsql.number(value) if type == "double"
                else value | lower
            ) %}
        {% endfor %}
        {% do tuples.append("(" ~ values | join(", ") ~ ")") %}
    {% endfor %}

    {% set columns, names = {}, [] %}
    {% for name, type in types.items() %}
        {% set quoted = fraudsql.quote(name, engine) %}
        {% do names.append(quoted) %}
        {% do columns.update({
            name: sql.as_text(quoted) if type == "text" else "cast(" ~ quoted ~ " as " ~ type ~ ")"
        }) %}
    {% endfor %}
    {% set query -%}
    select {{ fraudsql.select_list(columns, engine) }}
    from (
        values {{ tuples | join(",\n        ") }}
    ) as given({{ names | join(", ") }}){{ " where false" if not rows }}
    {%- endset %}
    {{ return(query) }}
{% endmacro %}


{% macro union_of(relations) %}
    {{ return("select * from " ~ relations | join("\nunion all\nselect * from ")) }}
{% endmacro %}


{# The relation with every step's columns added, ready to follow a FROM. #}
{% macro with_steps(relation, steps) %}
    {% set result = namespace(relation=relation) %}
    {% for step in steps if step %}
        {% set items = [] %}
        {% for alias, expression in step.items() %}
            {% do items.append(expression ~ " as " ~ alias) %}
        {% endfor %}
        {% set result.relation = "(\nselect *,\n    " ~ items | join(",\n    ") ~ "\nfrom "
            ~ result.relation ~ "\n) as step_" ~ loop.index %}
    {% endfor %}
    {{ return(result.relation) }}
{% endmacro %}


{# A model's own SELECT, run on other rows: `inputs` has a relation for each model that it refs. #}
{% macro model_on(name, inputs) %}
    with
        {%- for model, relation in inputs.items() %}
            {{ model }} as (select * from {{ relation }}){{ "," if not loop.last }}
        {%- endfor %}
    select *
    from ({{ fraudsql.model_select(name) }}) as {{ name }}
{% endmacro %}
