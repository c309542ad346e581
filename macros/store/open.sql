{# Whether the store exists in today's format. A later format stops the run. #}
{% macro is_store_open() %}
    {% set formats = fraudsql.stored("formats") %}
    {% if "formats" not in fraudsql.relations_beside(formats) %} {{ return(false) }} {% endif %}
    {% set found = fraudsql.fetch_one("select max(format_version) as format from " ~ formats).format %}
    {% if found and found > fraudsql.format_version() %}
        {% do fraudsql.fail("the store has format " ~ found ~ ", from a later fraudsql. Upgrade fraudsql.") %}
    {% endif %}
    {{ return(found == fraudsql.format_version()) }}
{% endmacro %}


{# Makes the store, with all that format 1 held. Its row in `formats` comes last, so this can be repeated. #}
{% macro create_store() %}
    {% set built = fraudsql.relations_beside(fraudsql.live("store_format")) %}
    {% do fraudsql.refuse_to_replace_users_tables(built) %}

    {% for relation in [fraudsql.stored("formats"), fraudsql.live("store_format")] %}
        {% do fraudsql.run("create schema if not exists " ~ relation.rpartition(".")[0]) %}
    {% endfor %}
    {% for name, types in fraudsql.store_tables().items() %}
        {% do fraudsql.create_table(fraudsql.stored(name), types) %}
    {% endfor %}

    {% set is_format_1 = fraudsql.is_format_1(built) %}
    {% do fraudsql.copy_format_1(built) if is_format_1 %}
    {% do fraudsql.append("formats", "select {0}, {1}".format(fraudsql.format_version(), fraudsql.dialect().now())) %}
    {% do fraudsql.replace_format_1(built) if is_format_1 %}
{% endmacro %}


{# Without a store: whether release 0.1.0 built these relations. A user may have a stg_columns too. #}
{% macro is_format_1(built) %}
    {{ return("stg_columns" in built and "staged_name" in fraudsql.typed_columns(
        fraudsql.live("store_format").rpartition(".")[0] ~ ".stg_columns"
    ) | map(attribute="name")) }}
{% endmacro %}


{# Where fraudsql has no store yet, a table with a model's name is the user's, unless format 1 made it. #}
{% macro refuse_to_replace_users_tables(built) %}
    {% for name in (fraudsql.models_since_format_1() if fraudsql.is_format_1(built) else fraudsql.model_names())
        if name in built
    %}
        {% do fraudsql.fail(
            "the build would replace your table " ~ fraudsql.schema_of(fraudsql.live("store_format"))
            ~ "." ~ name ~ ". Rename it, or build in another database or schema."
        ) %}
    {% endfor %}
{% endmacro %}


{# The models in models/live, each after those that it reads. #}
{% macro live_views() %}
    {{ return([
        "store_format", "active_rules", "model_promotions", "active_version", "saved_models", "decisions", "feedback",
        "verdicts", "version_history", "history", "review_queue_ranking", "review_queue",
        "live_outcomes", "live_metrics", "live_rules", "live_stability", "live_drift",
    ]) }}
{% endmacro %}


{# Makes the live views as dbt would, where it is not about to. The running model is left to it. #}
{% macro create_live_views(names=none) %}
    {% set built = fraudsql.relations_beside(fraudsql.live("store_format")) %}
    {% for name in names or fraudsql.live_views() if name != fraudsql.running_model() or built.get(name) == "view" %}
        {% do fraudsql.run("drop table " ~ fraudsql.live(name)) if built.get(name) == "table" %}
        {% do fraudsql.run("create or replace view " ~ fraudsql.live(name) ~ " as " ~ fraudsql.model_select(name)) %}
        {% do fraudsql.note_view(name) %}
    {% endfor %}
{% endmacro %}
