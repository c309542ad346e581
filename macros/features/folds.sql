{# The models that a detector with folds fits: 0, and one without each fold. #}
{% macro folds() %}
    {{ return([0, 1] if fraudsql.dataset().split_kind == "time"
        else range(fraudsql.setting("folds") + 1) | list) }}
{% endmacro %}
