{# The rows that this run adds to saved_models, all but their version. #}
{% macro new_models() %}
    {% set sql = fraudsql.dialect() %}
    {% set columns = fraudsql.input_columns() %}
    {% set features = fraudsql.usable_features() %}
    {% set dataset = fraudsql.dataset() %}
    {% set thresholds = fraudsql.fetch("select * from " ~ ref("fraudsql", "thresholds")) %}
    {% set id = fraudsql.by_role(columns).get("id") %}
    {% set encodings = {} %}
    {% for engine in fraudsql.engines() %}
        {% do encodings.update({engine: fraudsql.saved_encodings(features, engine)}) %}
    {% endfor %}

    {% for detector in fraudsql.fitted_detectors() %}
        {% set chosen = thresholds | selectattr("detector", "eq", detector.name) | first %}
        {% set texts = {} %}
        {% for engine in fraudsql.engines() %}
            {% do texts.update({engine: fraudsql.model_sql(detector, chosen, columns, features, encodings[engine], engine)}) %}
        {% endfor %}
        {% set own = texts[fraudsql.engine()] %}
        {% set inputs = {} %}
        {% for column in columns if column.name in own.inputs %}
            {% do inputs.update({column.name: fraudsql.input_kind(column)}) %}
        {% endfor %}

        {{ "union all" if not loop.first }}
        select
            '{{ detector.name }}' as detector,
            '{{ detector.algorithm }}' as algorithm,
            (
                select max(is_champion)
                from {{ fraudsql.judged(ref("fraudsql", "leaderboard")) }}
                where detector = '{{ detector.name }}'
            ) as is_champion,
            {{ fraudsql.number(chosen.threshold) }} as threshold,
            {{ fraudsql.number(chosen.get("block_threshold")) }} as block_threshold,
            {{ fraudsql.text(dataset.settings) }} as settings,
            {{ fraudsql.text(dataset.fingerprint) }} as fingerprint,
            (
                select {{ sql.rows_as_json("fitted") }}
                from
                    {{ detector.parameters }} as fitted {{ "where fold = 0" if detector.has_folds }}
            ) as parameters,
            (
                select {{ sql.rows_as_json("judged") }}
                from {{ fraudsql.judged(ref("fraudsql", "metrics")) }} as judged
                where detector = '{{ detector.name }}'
            ) as metrics,
            {{ sql.as_text(fraudsql.text(id.name) if id else "null") }} as id_column,
            {{ fraudsql.text(tojson(inputs)) }} as input_columns,
            {{ own.reads_history | lower }} as reads_history,
            {{ fraudsql.text(tojson(fraudsql.logging_sql(detector, columns, own.inputs))) }}
            as logging,
            {{ fraudsql.text(fraudsql.alert_reasons_sql(detector, features, own.features)) }}
            as reasons_sql
            {%- for engine, text in texts.items() %}
                , {{ fraudsql.text(text.sql) }} as {{ engine }}_sql
            {%- endfor %}
    {% endfor %}
{% endmacro %}


{# How the file reader is to read a column. As a double, a long card number would lose digits. #}
{% macro input_kind(column) %}
    {{ return("timestamp" if column.holds_dates
        else "any" if column.role in ["card", "merchant"] and column.type != "text"
        else "number" if column.type == "integer" or column.role in ["time", "amount"]
        else column.type) }}
{% endmacro %}


{# A refit runs in the schema <name>_refit. Its metrics and its home are those of schema <name>. #}
{% macro judged(relation) %}
    {{ return(relation if fraudsql.setting("stage") != "refit"
        else relation.incorporate(path={"schema": relation.schema.removesuffix("_refit")})) }}
{% endmacro %}
