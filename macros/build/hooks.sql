{# Before each live view: the store must exist, and no setting of the project may freeze a view. #}
{% macro open_store() %}
    {% if execute %}
        {% do fraudsql._require_materializations() %}
        {% if not fraudsql.is_store_open() %}
            {% do fraudsql.begin() %} {% do fraudsql.create_store() %} {% do adapter.commit() %}
        {% endif %}
    {% endif %}
    {{ return("") }}
{% endmacro %}


{# A project-wide `+materialized` overrides a package's own. Most models bear that, but not these. #}
{% macro _require_materializations() %}
    {% set needs = {"detectors": "fit", "backtest_scores": "fit", "live": "view"} %}
    {% for node in graph.nodes.values() if (node.package_name, node.resource_type) == ("fraudsql", "model") %}
        {% set needed = needs.get(node.name) or needs.get(node.fqn[1]) %}
        {% if needed and node.config.materialized != needed %}
            {% do fraudsql.fail([
                "your project makes " ~ node.name ~ " a " ~ node.config.materialized ~ ", which would "
                ~ ("freeze it" if needed == "view" else "skip its fit") ~ ". Add these lines to dbt_project.yml:",
                "",
                "models:",
                "  fraudsql:",
                "    +materialized: table",
                "    detectors:",
                "      +materialized: fit",
                "    backtest:",
                "      backtest_scores:",
                "        +materialized: fit",
                "    live:",
                "      +materialized: view",
                "",
            ] | join("\n")) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# Before the view `feedback`: records the verdicts that the setting `feedback` names. #}
{% macro record_given_feedback() %}
    {% if fraudsql.setting("feedback") is none %} {{ return("") }} {% endif %}
    {% set given = fraudsql.named_relation(fraudsql.setting("feedback") | string, "feedback") %}
    {% set source = fraudsql.source_relation() if fraudsql.setting("source") else none %}
    {% set arriving = [fraudsql.new_rows(), source] | select | list %}
    {% if fraudsql.has_rows() %}
        {% do fraudsql.begin() %}
        {% do fraudsql.record_feedback(given, arriving, fraudsql.describe_columns(source) if source else none) %}
    {% endif %}
    {{ return("") }}
{% endmacro %}


{# Before the model `new_version`, whose own commit makes the version whole. #}
{% macro publish_study() %}
    {% if execute %}
        {% do fraudsql.open_store() %}
        {% do fraudsql.begin() %}
        {# A deferred build has run none of their models. #}
        {% do fraudsql.create_live_views() if "active_version" not in fraudsql.relations_beside(fraudsql.live("store_format")) %}
    {% endif %} {% do fraudsql.publish() %} {{ return("") }}
{% endmacro %}


{# The rows that the setting `new_rows` names, or none. #}
{% macro new_rows() %}
    {% set name = fraudsql.setting("new_rows") %}
    {% if name is none %} {{ return(none) }} {% endif %}
    {# A file is read as the model's own were, unless it shows otherwise. #}
    {% set has_model = fraudsql.has_rows() and fraudsql.is_store_open()
        and "active_version" in fraudsql.relations_beside(fraudsql.live("active_version"))
            and fraudsql.active_version().version %}
    {{ return(fraudsql.named_relation(name | string, "new_rows", fraudsql.saved_model().source_columns
        if has_model else [])) }}
{% endmacro %}


{% macro new_batch(model) %}
    {{ return(fraudsql.batch_rows(model, fraudsql.new_rows(), fraudsql.by_role(model.source_columns).get("id", {}).get("name"))) }}
{% endmacro %}


{# After the model `decisions_on_new_rows`. #}
{% macro log_new_rows() %}
    {% set new_rows = fraudsql.new_rows() %}
    {% if new_rows and fraudsql.has_rows() %}
        {% set names = fraudsql.typed_columns(new_rows) | map(attribute="name") | list %}
        {% set champion = fraudsql.saved_model() %}
        {# The model checks the rows unless their changes are accepted, which the log must remember. #}
        {% set changes = fraudsql.check_batch(champion, fraudsql.new_batch(champion)) if fraudsql.setting("accept_changes") else {} %}
        {% do fraudsql.log_decisions(champion, this, names, changes) %}
    {% endif %}
    {{ return("") }}
{% endmacro %}
