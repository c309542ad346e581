{# The rows that the setting `new_rows` names, or none. #}
{% macro new_rows() %}
    {% set name = fraudsql.setting("new_rows") %}
    {{ return(none if name is none else fraudsql.named_relation(name | string, "new_rows")) }}
{% endmacro %}


{# The champion's decisions on a relation, as its saved logging SQL expects them. #}
{% macro decided_rows(relation, saved_models, history) %}
    {% set model = fraudsql.saved_model(saved_models) %}
    {% set logging = fromjson(fraudsql.saved_text(saved_models, model, "logging")) %}
    {% set columns = fraudsql.typed_columns(relation) %}
    {% set present = columns | map(attribute="name") | map("lower") | list %}
    {% do fraudsql.require_inputs(relation, model) %}

    {% set has_id = model.id_column and model.id_column | lower in present %}
    {% set added = {"fraudsql_id": fraudsql.quote(model.id_column) if has_id else "null"} %}
    {% for name in logging.columns if name | lower not in present %}
        {% do added.update({name: "null"}) %}
    {% endfor %}
    {% if "fraudsql_row" not in present %}
        {# A relation has no order, so a row is numbered by its hash and its place among equals. #}
        {% do added.update(fraudsql_row="({0}) * 1000000 + row_number() over (partition by {0} order by {0})"
            .format(fraudsql.row_hash(columns))) %}
    {% endif %}

    {% set query = fraudsql.reading_from(
        "(select *, " ~ fraudsql.select_list(added) ~ " from " ~ relation ~ ") as given",
        fraudsql.saved_text(saved_models, model, fraudsql.engine() ~ "_sql"),
        history if model.reads_history else none,
    ) %}
    {{ return(query.rpartition("\n")[0] ~ logging.rows) }}
{% endmacro %}


{# A table of this run's decisions, which are also added to the log unless one may not be. #}
{% materialization logged, default %}
    {% set relation = this.incorporate(type="table") %}
    {% if fraudsql.setting("new_rows") is none %} {% do fraudsql.store_table(relation, sql) %}
    {% else %}
        {% set saved_models = fraudsql.kept_table("saved_models") %}
        {% set model = fraudsql.saved_model(saved_models) %}
        {% set logging = fromjson(fraudsql.saved_text(saved_models, model, "logging")) %}
        {% set rows = fraudsql.work_table("decided", sql) %}
        {% do fraudsql.release_files() %}
        {% set problem = logging.problem.format(rows=rows, version=model.version) %}
        {% for found in fraudsql.fetch(problem) %}
            {% do fraudsql.drop_work_tables() %} {% do fraudsql.fail(fraudsql.masked(found.message)) %}
        {% endfor %}
        {% do fraudsql.run(logging.insert.format(rows=rows, version=model.version)) %}
        {% do fraudsql.store_table(
            relation, "select " ~ fraudsql.decision_columns() | join(", ") ~ " from " ~ rows
        ) %}
    {% endif %}
    {{ return(fraudsql.finish(relation)) }}
{% endmaterialization %}
