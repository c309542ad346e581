{# The layout of saved_models. docs/saved-models.md describes it. #}
{% macro format_version() %} {{ return(1) }} {% endmacro %}


{# Appends the model's rows as a new version. Nothing, not even --full-refresh, drops old ones. #}
{% materialization versioned, default %}
    {% set relation = fraudsql.judged(this.incorporate(type="table")) %}
    {% set version = fraudsql.add_version(relation, sql) %}
    {% do fraudsql.say("saved version " ~ version ~ ".") %}
    {{ return(fraudsql.finish(relation, "VERSION " ~ version)) }}
{% endmaterialization %}


{% macro add_version(saved_models, query, is_promoted=false) %}
    {% set numbered %}
        select {{ fraudsql.format_version() }} as format_version, {0} as version,
        {{ fraudsql.dialect().now() }} as saved_at, * from {1}
    {% endset %}
    {% set new = fraudsql.work_table("new_models", query) %}
    {% set promotions = fraudsql._beside(saved_models, "model_promotions") %}
    {% do fraudsql.create_if_missing(saved_models, numbered.format(0, new) ~ " where false") %}
    {% do fraudsql.create_if_missing(promotions, fraudsql._promotion(0, 0) ~ " where false") %}
    {% do fraudsql.run(
        "create or replace view " ~ fraudsql._beside(saved_models, "active_version") ~ " as "
        ~ fraudsql._active_version(saved_models, promotions)
    ) %}

    {% set saved = fraudsql.fetch_one(
        "select max(version) as version, max(format_version) as format from " ~ saved_models
    ) %}
    {% do fraudsql.check_format(saved.format) %}
    {% set version = (saved.version or 0) + 1 %}
    {% set statements = ["insert into " ~ saved_models ~ " " ~ numbered.format(version, new)] %}
    {% set is_pinned = fraudsql.active_version(saved_models).is_pinned %}
    {% if is_pinned and is_promoted %}
        {% do statements.append(fraudsql._promote(promotions, version)) %}
    {% endif %}
    {% if is_promoted or not is_pinned %}
        {% do statements.extend(fraudsql.publish_champion(saved_models, new)) %}
    {% endif %}
    {% do fraudsql.run_together(statements) %}
    {% do fraudsql.drop_work_tables() %}
    {{ return(version) }}
{% endmacro %}


{% macro active_version(saved_models) %}
    {{ return(fraudsql.fetch_one("select * from " ~ fraudsql._beside(saved_models, "active_version"))) }}
{% endmacro %}


{# The version that the last promotion pinned or, if it pinned none, the latest. #}
{% macro _active_version(saved_models, promotions) %}
    select
        coalesce(pinned.version, latest.version) as version, pinned.version is not null as is_pinned
    from (select max(version) as version from {{ saved_models.include(database=false) }}) as latest
    cross join
        (
            select nullif(max_by(version, promotion), 0) as version
            from {{ promotions.include(database=false) }}
        ) as pinned
{% endmacro %}


{% macro _promote(promotions, version) %}
    {% set last = fraudsql.fetch_one("select max(promotion) as promotion from " ~ promotions) %}
    {{ return("insert into " ~ promotions ~ " " ~ fraudsql._promotion((last.promotion or 0) + 1, version)) }}
{% endmacro %}


{% macro _promotion(promotion, version) %}
    select
        {{ promotion }} as promotion,
        {{ version }} as version,
        {{ fraudsql.dialect().now() }} as promoted_at
{% endmacro %}


{% macro _beside(relation, name) %}
    {{ return(relation.incorporate(path={"identifier": name})) }}
{% endmacro %}


{% macro check_format(format) %}
    {% if format and format > fraudsql.format_version() %}
        {% do fraudsql.fail(
            "the saved models have format " ~ format ~ ", from a later fraudsql. Upgrade fraudsql."
        ) %}
    {% endif %}
{% endmacro %}


{# One saved row: by default the champion of the active version. #}
{% macro saved_model(saved_models, detector=none, version=none) %}
    {% set version = fraudsql.active_version(saved_models).version if version is none else version | int %}
    {% set models = fraudsql.fetch(
        "select format_version, version, detector, is_champion, threshold, block_threshold,"
        ~ " id_column, input_columns, reads_history from " ~ saved_models ~ " where version = " ~ (version or 0) ~ " order by detector"
    ) %}
    {% if not models %}
        {% do fraudsql.fail("there is no saved version " ~ version ~ ".") %}
    {% endif %}
    {% do fraudsql.check_format(models[0].format_version) %}
    {% for model in models if (model.detector == detector if detector else model.is_champion) %}
        {{ return(model) }}
    {% endfor %}
    {% do fraudsql.fail(
        "version " ~ version ~ " has no detector " ~ detector ~ ". It has "
        ~ models | join(", ", "detector") ~ "."
    ) %}
{% endmacro %}


{# One of a saved model's long texts, which `saved_model` leaves out. #}
{% macro saved_text(saved_models, model, column) %}
    {{ return(fraudsql.fetch_one(
        "select " ~ column ~ " as text from " ~ saved_models
        ~ " where version = " ~ model.version ~ " and detector = '" ~ model.detector ~ "'"
    ).text) }}
{% endmacro %}
