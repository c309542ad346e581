{#
    The squared Mahalanobis distance (t - centre)' covariance^-1 (t - centre), where

        t = asinh((x - median) / scale)

    is nearly linear around the median and logarithmic far from it, which tames skewed features.
#}
{% macro about_mahalanobis() %}
    {{ return({
        "needs_labels": false,
        "has_folds": false,
        "score_range": [0, none],
        "options": {"keep": 0.9, "refits": 1, "shrinkage": 0.02, "pool": 10000},
    }) }}
{% endmacro %}
