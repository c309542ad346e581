{#
    ref(), for a view or a query in Jinja. It leaves out the database's name, so that the view
    outlives a renamed file, and the limit that `--empty` adds.
#}
{% macro local_ref(name) %} {{ return(fraudsql._local(ref("fraudsql", name))) }} {% endmacro %}


{# source(), for a table of the store, in the same way. #}
{% macro stored(name) %}
    {% set relation, deferred = source("fraudsql_store", name), fraudsql._deferred_schema() %}
    {% for row in (fraudsql.fetch("select store_schema from " ~ fraudsql.live("store_format")) if deferred else []) %}
        {{ return(fraudsql._local(relation.incorporate(path={"schema": row.store_schema}))) }}
    {% endfor %}
    {{ return(fraudsql._local(relation)) }}
{% endmacro %}


{# ref(), for a live view. It also serves where dbt knows of no dependency, as in an operation. #}
{% macro live(name) %}
    {% if not execute %} {{ return(fraudsql.local_ref(name)) }} {% endif %}
    {% set relation, deferred = fraudsql.model_relation(name), fraudsql._deferred_schema() %}
    {{ return(fraudsql._local(relation.incorporate(path={"schema": deferred}) if deferred else relation)) }}
{% endmacro %}


{# Where `--defer` sends a user's model that calls score() for its saved models; else none. #}
{% macro _deferred_schema() %}
    {% if not execute or model.package_name == "fraudsql" or model.resource_type != "model" %}
        {{ return(none) }}
    {% endif %}
    {% set schema = ref("fraudsql", "saved_models").schema if "model.fraudsql.saved_models" in model.depends_on.nodes else none %}
    {{ return(schema if schema != fraudsql.model_relation("saved_models").schema else none) }}
{% endmacro %}


{% macro _local(relation) %}
    {% if not execute %} {{ return("parsing.only") }} {% endif %}
    {{ return(relation.include(database=relation.include_policy.database and relation.database != target.database).render()) }}
{% endmacro %}


{% macro model_relation(name) %}
    {% set node = graph.nodes["model.fraudsql." ~ name] %}
    {{ return(api.Relation.create(node.database, node.schema, node.alias)) }}
{% endmacro %}


{# The names that fraudsql's models take in the database. #}
{% macro model_names() %}
    {% set names = [] %}
    {% for node in graph.nodes.values()
        if (node.package_name, node.resource_type) == ("fraudsql", "model") and node.config.materialized != "ephemeral"
    %}
        {% do names.append(node.name) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}


{# A model's own SELECT, in which each ref() stands for a CTE of that name. #}
{% macro model_select(name) %}
    {% if not execute %} {{ return("") }} {% endif %}
    {{ return(render("{% set ref = fraudsql._cte %}" ~ graph.nodes["model.fraudsql." ~ name].raw_code)) }}
{% endmacro %}


{% macro _cte(package, name) %} {{ return(name) }} {% endmacro %}


{# Tells dbt of a view that a macro has made. #}
{% macro note_view(name) %}
    {% do adapter.cache_dropped(fraudsql.model_relation(name)) %}
    {% do adapter.cache_added(fraudsql.model_relation(name).incorporate(type="view")) %}
{% endmacro %}


{% macro running_model() %}
    {{ return(model.name if (model.package_name, model.resource_type) == ("fraudsql", "model") else none) }}
{% endmacro %}


{# The model `<name>_parameters`, from fraudsql or from the user's project. #}
{% macro detector_node(name) %}
    {{ return(graph.nodes.get("model.fraudsql." ~ name ~ "_parameters")
        or graph.nodes["model." ~ project_name ~ "." ~ name ~ "_parameters"]) }}
{% endmacro %}


{# A macro from fraudsql or from the user's project; none if neither has it. #}
{% macro any_macro(name) %}
    {{ return(fraudsql.get(name) or (context.get(project_name) or {}).get(name)) }}
{% endmacro %}
