{# A row's score is the sum of its features' distances from their means, in standard deviations. #}
{% macro about_total_z() %}
    {{ return({"options": {}, "needs_labels": false, "has_folds": false}) }}
{% endmacro %}


{% macro fit_total_z(detector, training) %}
    select feature, avg(value) as mean, stddev_pop(value) as stddev
    from {{ fraudsql.unpivot_features(training.rows, training.features) }}
    where split = 'train' and is_fraud = 0
    group by feature
    having stddev_pop(value) > 0
{% endmacro %}


{% macro score_total_z(detector, fold, engine) %}
    {{ return({"value": fraudsql.add_up(distances(detector).values() | list)}) }}
{% endmacro %}


{% macro explain_total_z(detector, engine) %}
    {{ fraudsql.explain_shares([], distances(detector), "0", engine) }}
{% endmacro %}


{% macro distances(detector) %}
    {% set shares = {} %}
    {% for row in fraudsql.fetch("select * from " ~ detector.parameters) %}
        {% do shares.update({row.feature: "coalesce(abs({0} - {1}) / {2}, 0)".format(
            row.feature, fraudsql.number(row.mean), fraudsql.number(row.stddev)
        )}) %}
    {% endfor %}
    {{ return(shares) }}
{% endmacro %}
