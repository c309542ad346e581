{# The columns of a batch that a model reads, or that the log keeps if they are there. #}
{% macro batch_columns(model) %}
    {% set facts = fraudsql.fact_columns(model.source_columns) %}
    {{ return(facts + model.source_columns | selectattr("name", "in", model.input_columns) | reject("in", facts) | list) }}
{% endmacro %}


{# The names of the columns behind an id, which may be `a+b`. #}
{% macro id_parts(model, name) %}
    {{ return([name] if name in model.source_columns | map(attribute="name") else name.split("+")) }}
{% endmacro %}


{#
    A relation of new rows, made ready to be scored and logged. It gains fraudsql_id (null without
    an id), fraudsql_row, and a null for each fact that it lacks.
#}
{% macro batch_rows(model, relation, id_column) %}
    {% set columns = fraudsql.typed_columns(relation) %}
    {% set present = columns | map(attribute="name") | list %}
    {% set has_id = id_column and not fraudsql.missing_columns(fraudsql.id_parts(model, id_column), present) %}
    {% set added = {"fraudsql_id": fraudsql.id_value(fraudsql.joined(fraudsql.find_columns(columns, id_column, "id")))
        if has_id else "null"} %}
    {% for name in fraudsql.missing_columns(fraudsql.batch_columns(model) | map(attribute="name"), present) %}
        {% do added.update({name: "null"}) %}
    {% endfor %}
    {% if "fraudsql_row" not in present %}
        {# A relation has no order, so a row is numbered by its hash and its place among equals. #}
        {% do added.update(fraudsql_row="({0}) * 1000000 + row_number() over (partition by {0} order by {0})"
            .format(fraudsql.row_hash(columns))) %}
    {% endif %}
    {{ return("(select *, " ~ fraudsql.select_list(added) ~ " from " ~ relation ~ ") as given") }}
{% endmacro %}


{# The id of one of batch_rows(), as the store holds it. #}
{% macro batch_id(model) %}
    {% set type = fraudsql.by_role(model.source_columns).get("id", {}).get("type", "text") %}
    {{ return(fraudsql.as_key({"name": "fraudsql_id", "type": type})) }}
{% endmacro %}


{# A hash of the inputs that a model reads beside the facts. #}
{% macro values_hash(model) %}
    {% set columns = fraudsql.batch_columns(model) %}
    {{ return("cast(" ~ fraudsql.row_hash(columns | reject("in", fraudsql.fact_columns(columns)) | list) ~ " as int)") }}
{% endmacro %}


{# A SELECT of a model's decisions on batch_rows(), with all that the log keeps of each row. #}
{% macro decided_rows(model, rows) %}
    {% set columns = fraudsql.batch_columns(model) %}
    {% set facts = fraudsql.fact_columns(columns) %}
    {% set present = fraudsql.typed_columns(rows) | map(attribute="name") | list %}
    {% set carried = {} %}
    {% for feature in fraudsql.logged_features(model) %}
        {% do carried.update({"fraudsql_" ~ feature.feature: feature.feature}) %}
    {% endfor %}
    {# A version that can't apply the rules never becomes the active one. #}
    {% do fraudsql.require_rules_can_run(model) if model.rules and model.version != fraudsql.active_version().version %}
    {{ fraudsql.decided_ctes(model, rows, fraudsql.history_for(model, rows)) }}

    select
        fraudsql_id as given_id,
        {{ fraudsql.batch_id(model) }} as id,
        fraudsql_row as row_number,
        {{ fraudsql.select_list(fraudsql.facts(facts)) }},
        {%- for column in fraudsql.stored_inputs(columns) %}
            {{ fraudsql.staged_value(column) }} as {{ column.stored_name }},
        {%- endfor %}
        {%- for column in fraudsql.stored_inputs(fraudsql.other_columns(model))
            if not fraudsql.missing_columns([column.name], present)
        %}
            {{ fraudsql.other_value(column) }} as {{ column.stored_name }},
        {%- endfor %}
        {%- for alias, feature in carried.items() %} {{ alias }} as {{ feature }}, {%- endfor %}
        {%- for feature in fraudsql.rule_inputs(model.rules, "feature") %}
            {{ fraudsql.quote("fraudsql_feature_" ~ feature.name) }}
            as {{ fraudsql.logged_feature_name(feature) }},
        {%- endfor %}
        -- Last, or Spark's planner would restate these for every subset of the names above.
        cast({{ fraudsql.row_hash(facts) }} as int) as facts_hash,
        {{ fraudsql.values_hash(model) }} as values_hash,
        fraudsql_score as score,
        fraudsql_decision as decision,
        fraudsql_rule as rule
    from ({{ fraudsql.ruled_select(model, carried) }}) as ruled
{% endmacro %}
