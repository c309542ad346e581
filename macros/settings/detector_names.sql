{# The names of the detectors that the settings ask for. #}
{% macro chosen_detectors() %}
    {% set names = (fraudsql.setting("detectors") or fraudsql.built_in_detectors())
        + fraudsql.setting("extra_detectors") %}
    {% set names = names | map("trim") | map("lower") | list %}
    {% set members = fraudsql.setting("options").get("blend", {}).get("members") or fraudsql.blend_members() %}
    {{ return((names + (members | list if "blend" in names else [])) | unique | list) }}
{% endmacro %}


{% macro backtest_names() %}
    {{ return(fraudsql.setting("backtest_detectors") | map("trim") | map("lower") | list) }}
{% endmacro %}


{# The detectors that are fitted where the setting `detectors` names none. #}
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
