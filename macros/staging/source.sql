{# The relation that holds the transactions. #}
{% macro source_relation() %}
    {% set source = fraudsql.setting("source") %}
    {{ return(
        fraudsql._bundled_relation() if source is none
        else fraudsql.named_relation(source | string, "transactions")
    ) }}
{% endmacro %}


{# What a setting names: ref('model'), source('source', 'table'), a relation or a file. #}
{% macro named_relation(name, view) %}
    {% set call = modules.re.fullmatch(
        "\\s*(?:{{)?\\s*(ref|source)\\((.*)\\)\\s*(?:}})?\\s*", name
    ) %}
    {% if call %}
        {% set arguments = modules.re.findall("[^'\",\\s]+", call[2]) %}
        {% if call[1] == "source" %} {{ return(source(*arguments)) }} {% endif %}
        {# The user's model comes first, even where fraudsql has one of the same name. #}
        {{ return(ref(*([adapter.config.project_name] + arguments)[-2:])) }}
    {% endif %}
    {% if not execute %} {{ return(none) }} {% endif %}

    {% set is_file = modules.re.search("(?i)\\.(csv|tsv|txt|gz|parquet|xlsx)$", name) %}
    {% if modules.re.fullmatch("\\w+(\\.\\w+){0,2}", name) and not is_file %}
        {% set parts = ([target.database, target.schema][:3 - name.split(".") | length]
            + name.split(".")) %}
        {% set relation = adapter.get_relation(
            parts[0] if this.database else none, parts[1], parts[2]
        ) %}
        {% if relation %}
            {% do fraudsql._refuse_own_table(relation) %} {{ return(relation) }}
        {% endif %}
    {% endif %}
    {{ return(fraudsql.file_relation(name, view)) }}
{% endmacro %}


{% macro _refuse_own_table(relation) %}
    {% for node in fraudsql._own_models()
        if (node.schema | lower, node.alias) == (relation.schema | lower, relation.identifier | lower)
    %}
        {% do fraudsql.fail(
            "the build would replace " ~ relation ~ ", which is its input. Rename that table."
        ) %}
    {% endfor %}
{% endmacro %}


{# In a schema where fraudsql has never staged anything, a table with a model's name is the user's. #}
{% macro refuse_to_replace_users_tables() %}
    {% if execute and not adapter.get_relation(this.database, this.schema, this.identifier) %}
        {% for node in fraudsql._own_models()
            if node.depends_on.nodes and adapter.get_relation(node.database, node.schema, node.alias)
        %}
            {% do fraudsql.fail(
                "the build would replace your table " ~ node.schema ~ "." ~ node.alias
                ~ ". Rename it, or build in another database or schema."
            ) %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{% macro _own_models() %}
    {{ return(graph.nodes.values() | selectattr("package_name", "eq", "fraudsql")
        | selectattr("resource_type", "eq", "model") | list) }}
{% endmacro %}


{# The ULB set in seeds/, with its reference split. #}
{% macro _bundled_relation() %}
    {% if not execute %} {{ return(none) }} {% endif %}
    {% set sql = fraudsql.dialect() %}
    {% set files = [] %}
    {% for name in ["creditcard", "creditcard_reference_split"] %}
        {% set path = adapter.config.dependencies.fraudsql.project_root
            ~ "/seeds/" ~ name ~ ".parquet" %}
        {% do files.append(sql.parquet_file(fraudsql.text(path), fraudsql.quote("file:" ~ path))) %}
    {% endfor %}
    {% set relation %}
        (
            select ulb.{{ sql.all_except("row_number") }}, row_number as fraudsql_row, reference
            from {{ files[0] }} as ulb
            inner join {{ files[1] }} as splits using (row_number)
        )
    {% endset %}
    {{ return(relation) }}
{% endmacro %}
