{# Independent normals. The fit is the models in models/gaussian. #}
{% macro about_gaussian() %}
    {{ return({"options": {}, "needs_labels": true, "has_folds": false, "chooses_features": true}) }}
{% endmacro %}


{% macro score_gaussian(detector, fold, engine) %}
    {{ return({"value": "-" ~ fraudsql.gaussian_log_density(detector.parameters)}) }}
{% endmacro %}


{% macro threshold_gaussian(detector) %}
    select - log_epsilon as threshold from {{ ref("fraudsql", "f2_by_threshold") }} where is_best
{% endmacro %}


{# The baseline is the score of an average authentic row, whose squared z-scores are all 1. #}
{% macro explain_gaussian(detector, engine) %}
    {% set shares, baselines = {}, [] %}
    {% for normal in fraudsql.normals(detector.parameters) %}
        {% do shares.update({normal.feature_column: "(" ~ fraudsql.squared_z(normal) ~ " - 1) / 2"}) %}
        {% do baselines.append(fraudsql._log_normaliser(normal) ~ " + 5e-1") %}
    {% endfor %}
    {{ return(fraudsql.explain_shares([], shares, fraudsql.add_up(baselines), engine)) }}
{% endmacro %}


{#
    What the model gaussian_scores computes, with the parameters written in, for a saved model.
    The data test saved_gaussian_matches_the_study holds the two equal.
#}
{% macro gaussian_log_density(parameters) %}
    {% set terms = [] %}
    {% for normal in fraudsql.normals(parameters) %}
        {% do terms.append(
            "(-" ~ fraudsql.squared_z(normal) ~ " / 2 - " ~ fraudsql._log_normaliser(normal) ~ ")"
        ) %}
    {% endfor %}
    {{ return(fraudsql.add_up(terms)) }}
{% endmacro %}


{% macro normals(parameters) %}
    {{ return(fraudsql.fetch("select * from " ~ parameters ~ " order by feature_column")) }}
{% endmacro %}


{# A missing value counts as 1, the expected square, so a gap is neither safe nor suspicious. #}
{% macro squared_z(normal) %}
    {% set z = "((" ~ normal.feature_column ~ " - " ~ fraudsql.number(normal.mean) ~ ") / "
        ~ fraudsql.number(normal.stddev) ~ ")" %}
    {{ return("coalesce(" ~ z ~ " * " ~ z ~ ", 1e0)") }}
{% endmacro %}


{% macro _log_normaliser(normal) %}
    {{ return("ln(" ~ fraudsql.number(normal.stddev) ~ " * sqrt(2 * pi()))") }}
{% endmacro %}


{# The columns in the model gaussian_features. #}
{% macro gaussian_features() %}
    {{ return(fraudsql.fetch("select feature from " ~ fraudsql.local_ref("gaussian_features") ~ " order by position")
        | map(attribute="feature") | list) }}
{% endmacro %}
