{# The detectors that a build holds a model for. #}
{% macro chosen_detectors() %}
    {% set defaults = [] if fraudsql.setting("detectors") else
        fraudsql._default_detectors() + fraudsql._stand_in_detectors() %}
    {{ return((defaults + fraudsql._requested_detectors()) | unique | list) }}
{% endmacro %}


{# Whether a detector is there only in case the labels don't allow a supervised one. #}
{% macro is_stand_in(name) %}
    {{ return(name in fraudsql._stand_in_detectors() and name not in fraudsql._requested_detectors()) }}
{% endmacro %}


{# The detectors that the settings name. By default, the bundled set gets them all. #}
{% macro _requested_detectors() %}
    {% set built_in, options = fraudsql.built_in_detectors(), fraudsql.setting("options") %}
    {% set names = fraudsql.setting("detectors") | map("trim") | map("lower") | list %}
    {% if "all" in names or not names and fraudsql.setting("source") is none %}
        {% set names = built_in + names | reject("eq", "all") | list %}
    {% elif not names %}
        {% set names = built_in | select("in", options | list + fraudsql.backtest_names())
            | reject("in", fraudsql._default_detectors()) | list
            + options.get("blend", {}).get("members", {}) | list %}
    {% endif %}
    {% set names = names + fraudsql.setting("extra_detectors") | map("trim") | map("lower") | list %}
    {% set members = options.get("blend", {}).get("members") or fraudsql.blend_members() %}
    {{ return(names + (members | list if "blend" in names else [])) }}
{% endmacro %}


{# The detectors that win on most labelled tables, and `gaussian`, which is the easiest to read. #}
{% macro _default_detectors() %}
    {{ return(["gaussian", "logistic", "boosting", "neural", "blend"]) }}
{% endmacro %}


{% macro _stand_in_detectors() %} {{ return(["mahalanobis", "isolation_forest"]) }} {% endmacro %}


{% macro backtest_names() %}
    {{ return(fraudsql.setting("backtest_detectors") | map("trim") | map("lower") | list) }}
{% endmacro %}


{% macro built_in_detectors() %}
    {{ return([
        "gaussian",
        "gaussian_tails",
        "mahalanobis",
        "isolation_forest",
        "logistic",
        "logistic_undersampled",
        "logistic_weighted",
        "logistic_smote",
        "forest_smote",
        "forest_smote_trimmed",
        "boosting",
        "neural",
        "blend",
    ]) }}
{% endmacro %}


{# The detectors that asking for `blend` fits too, with the votes that they start with. #}
{% macro blend_members() %}
    {{ return({
        "boosting": 2, "neural": 1, "forest_smote": 1, "mahalanobis": 1, "isolation_forest": 1
    }) }}
{% endmacro %}
