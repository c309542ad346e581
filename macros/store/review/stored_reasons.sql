{#
    The CTEs that lead to `decided` for stored rows with a fraudsql_row, all counted as flagged.
    Features that the history can move come from the log. Any others follow from the inputs, as do
    those of a training's rows, which are not `is_logged`.
#}
{% macro logged_ctes(model, rows, is_logged=true) %}
    {% set features = fraudsql.logged_features(model) if is_logged else [] %}
    {% if not features %}
        {{ return(fraudsql.decided_ctes(
            dict(model, threshold=-1.7e308), fraudsql.restored_rows(model, rows, {"fraudsql_row": "fraudsql_row"})
        )) }}
    {% endif %}
    {{ return("with decided as (select {0} as fraudsql_source_row, true as is_flagged, score, {1} from {2} as logged)".format(
        fraudsql.record({"fraudsql_row": "fraudsql_row"}), features | map(attribute="feature") | join(", "), rows
    )) }}
{% endmacro %}


{# A SELECT of the reasons for stored rows with a fraudsql_row. #}
{% macro stored_reasons(model, rows, is_logged=true) %}
    {{ return(fraudsql.logged_ctes(model, rows, is_logged)
        ~ " select * from (" ~ fraudsql.saved_text(model, "reasons_sql") ~ ") as reasons") }}
{% endmacro %}
