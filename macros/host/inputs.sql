{# The relation that a setting names: ref('model'), source('source', 'table'), a table or a file. #}
{% macro named_relation(name, view, trained_columns=[]) %}
    {% set relation = fraudsql.dbt_relation(name) %}
    {% if not fraudsql.can_query() %} {{ return("not_built") }} {% endif %}
    {% if relation and relation.is_cte %}
        {% do fraudsql.fail(name ~ " is ephemeral, which only the source may be. Make it a view.") %}
    {% endif %}
    {% set relation = relation or fraudsql._table(name) or fraudsql._file(name, view, trained_columns) %}
    {{ return("(select * from " ~ relation ~ " limit 0)" if flags.EMPTY else relation | string) }}
{% endmacro %}


{# The transactions. Those from another model come through stg_source, so it may be ephemeral. #}
{% macro given_source(name) %}
    {{ return(fraudsql.local_ref("stg_source") if fraudsql.dbt_call(name)
        else fraudsql.named_relation(name, "transactions")) }}
{% endmacro %}


{% macro dbt_call(name) %}
    {{ return(modules.re.fullmatch("\\s*(?:{{)?\\s*(ref|source)\\((.*)\\)\\s*(?:}})?\\s*", name | string)) }}
{% endmacro %}


{# What the text of a ref() or a source() stands for, or none for any other text. #}
{% macro dbt_relation(name) %}
    {% set call = fraudsql.dbt_call(name) %}
    {% if not call %} {{ return(none) }} {% endif %}
    {% set parts = modules.re.split(",\\s*(?:v|version)\\s*=\\s*", call[2]) %}
    {% set names = modules.re.findall("[^'\",\\s]+", parts[0]) %}
    {% if call[1] == "source" %} {{ return(source(names[0], names[1])) }} {% endif %}
    {# The user's model comes first, even where fraudsql has one of the same name. #}
    {% set package = names[0] if names | length > 1 else project_name %}
    {{ return(ref(package, names[-1], v=parts[1] | trim(" '\"")) if parts[1:] else ref(package, names[-1])) }}
{% endmacro %}


{% macro _table(name) %}
    {% if not modules.re.fullmatch("\\w+(\\.\\w+){0,2}", name)
        or modules.re.search("(?i)\\.(csv|tsv|txt|gz|parquet|xlsx)$", name)
    %}
        {{ return(none) }}
    {% endif %}
    {% set parts = [target.database, target.schema][:3 - name.split(".") | length] + name.split(".") %}
    {% set here = fraudsql.model_relation("store_format") %}
    {% set relation = adapter.get_relation(parts[0] if here.database else none, parts[1], parts[2]) %}
    {% if relation and relation.schema | lower == here.schema | lower
        and relation.identifier | lower in fraudsql.model_names()
    %}
        {% do fraudsql.fail("the build would replace " ~ name ~ ", which is its input. Rename that table.") %}
    {% endif %}
    {{ return(relation) }}
{% endmacro %}


{# A file as typed columns, with the row number in fraudsql_row. python/fraudsql/dbt_plugin.py loads it. #}
{% macro _file(path, view, trained_columns) %}
    {% if target.type != "duckdb" %}
        {% do fraudsql.fail("found no relation " ~ path ~ ". On Spark, name a table or view, not a file.") %}
        {% elif "fraudsql" not in (target.plugins or []) | map(attribute="alias") %}
        {% do fraudsql.fail(
            "found no relation " ~ path ~ ". To read a file, add `plugins: [{module: "
            ~ "fraudsql.dbt_plugin, alias: fraudsql}]` to the profile."
        ) %}
    {% endif %}
    {% set relation = api.Relation.create("fraudsql_files", "main", view) %}
    {% do adapter.store_relation("fraudsql", relation, [], path, "any",
        dict(fraudsql.given_settings(), trained_columns=trained_columns)) %}
    {{ return(relation) }}
{% endmacro %}


{# Frees the memory that loaded files hold. #}
{% macro release_files() %}
    {% do fraudsql.run("detach database if exists fraudsql_files") if execute and target.type == "duckdb" %}
    {{ return("") }}
{% endmacro %}


{# Only dbt's configuration knows where a package lies. #}
{% macro package_folder() %}
    {{ return(adapter.config.dependencies.fraudsql.project_root if execute else "") }}
{% endmacro %}
