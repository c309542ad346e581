-- The list of features. macros/features/candidates.sql makes it from the input's columns.
{% set encodings = fraudsql.local_ref("category_encodings") %}
{% set fitting = "(select * from " ~ ref("fraudsql", "transactions") ~ " where split in ('train', 'validation'))" %}
{% set candidates = fraudsql.candidate_features(fraudsql.input_columns(), fraudsql.kept_features(), encodings) %}
{% set features = fraudsql.measure_features(
    candidates | rejectattr("name", "in", fraudsql.kept_features(false)) | list, fitting, encodings
) %}
{% for feature in features if feature.is_constant %}
    {% do fraudsql.say(feature.name ~ " is constant, so it is left out.") %}
{% endfor %}
{% for feature in features if not feature.family %}
    {% for side, limit in [("below", feature.low), ("above", feature.high)] if limit is number %}
        {% do fraudsql.say("{0} has a few values far {1} the rest. Any {1} {2:.6g} counts as that.".format(feature.name, side, limit)) %}
    {% endfor %}
{% endfor %}

select *
from
    (
        {{ fraudsql.rows_to_select(features, {
    "feature": "text",
    "name": "text",
    "position": "int",
    "kind": "text",
    "input": "text",
    "staged_name": "text",
    "level": "text",
    "encoding": "text",
    "encoded_by": "text",
    "family": "text",
    "only_on": "text",
    "words": "text",
    "otherwise": "text",
    "unit": "text",
    "cap": "int",
    "usual": "double",
    "is_constant": "boolean",
    "low": "double",
    "high": "double",
    "mean": "double",
    "stddev": "double",
}) }}
    ) as measured
