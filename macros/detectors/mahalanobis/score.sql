{# The inverse covariance P is symmetric, so d' P d needs only its lower triangle, doubled. #}
{% macro score_mahalanobis(detector, fold, engine) %}
    {% set features = fraudsql._mahalanobis_model(detector) %}
    {% set triangle = [] %}
    {% for feature in features %}
        {% set row = feature.inverse_covariance %}
        {% do triangle.append(row[:loop.index0] + [row[loop.index0] / 2] + [0] * loop.revindex0) %}
    {% endfor %}
    {% set form = fraudsql._quadratic_form(detector, features, triangle, engine) %}
    {{ return({"steps": form.steps, "value": "2 * " ~ fraudsql.add_up(form.terms.values() | list)}) }}
{% endmacro %}


{# Feature j's share of d' P d is d[j] * (P d)[j], which splits each cross term evenly. #}
{% macro explain_mahalanobis(detector, engine) %}
    {% set features = fraudsql._mahalanobis_model(detector) %}
    {% set matrix = features | map(attribute="inverse_covariance") | list %}
    {% set form = fraudsql._quadratic_form(detector, features, matrix, engine) %}
    {{ return(fraudsql.explain_shares(form.steps, form.terms, "0", engine)) }}
{% endmacro %}


{# The parameters. Rows of the matrix are fetched as columns, since Spark over thrift returns a list as text. #}
{% macro _mahalanobis_model(detector) %}
    {% set features = fraudsql.fetch("select position, feature, median, scale, centre from " ~ detector.parameters ~ " order by position") %}
    {% set query %}
        select
            {%- for feature in features %}
                {{ fraudsql.dialect().element_at("inverse_covariance", loop.index) }} as entry_{{ loop.index }}{{ "," if not loop.last }}
            {%- endfor %}
        from {{ detector.parameters }}
        order by position
    {% endset %}
    {% for feature, row in zip(features, fraudsql.fetch(query)) %}
        {% do feature.update(inverse_covariance=row.values() | list) %}
    {% endfor %}
    {{ return(features) }}
{% endmacro %}


{# d[j] * (matrix d)[j] for each feature, where d is the row's deviation from the centre. #}
{% macro _quadratic_form(detector, features, matrix, engine) %}
    {% set prefix = detector.name ~ "_0_" %}
    {% set differences = [] %}
    {% for feature, tamed in zip(features, fraudsql._tamed(features)) %}
        {% do differences.append(tamed ~ " - " ~ fraudsql.number(feature.centre)) %}
    {% endfor %}
    {% set deviations = fraudsql.numbered_step(prefix ~ "deviation_", differences) %}
    {% set product = fraudsql.plan_product(matrix, deviations | list, prefix ~ "deviations", engine) %}

    {% set terms = {} %}
    {% for feature, deviation, pull in zip(features, deviations, product.products) %}
        {% do terms.update({feature.feature: deviation ~ " * " ~ pull}) %}
    {% endfor %}
    {{ return({"steps": [deviations] + product.steps, "terms": terms}) }}
{% endmacro %}


{# asinh((x - median) / scale) for each feature. A missing value stands at the median. #}
{% macro _tamed(features) %}
    {% set scalings = [] %}
    {% for feature in features %}
        {% do scalings.append({"feature": feature.feature, "mean": feature.median, "stddev": feature.scale}) %}
    {% endfor %}
    {% set tamed = [] %}
    {% for score in fraudsql.standard_scores(scalings, 1e12) %}
        {% do tamed.append("asinh(" ~ score ~ ")") %}
    {% endfor %}
    {{ return(tamed) }}
{% endmacro %}
