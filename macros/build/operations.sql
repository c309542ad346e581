{# A SELECT of `score`, `is_flagged`, `decision` and the relation's own columns, from a saved model. #}
{% macro score(relation, detector=none, version=none, history=none) %}
    {% do ref("fraudsql", "saved_models") %} {% do ref("fraudsql", "version_history") %}
    {% if not execute or not fraudsql.has_rows() and not fraudsql._has_saved_model() %}
        {{ return("select 0e0 as score, false as is_flagged, 'allow' as decision, * from " ~ relation) }}
    {% endif %}
    {% do fraudsql.open_store() %}
    {% set model = fraudsql.saved_model(detector, version) %}
    {% do fraudsql.require_inputs(relation, model) if fraudsql.has_rows() and not relation.is_cte %}
    {{ return(fraudsql.scoring_select(model, relation, history)) }}
{% endmacro %}


{% macro _has_saved_model() %}
    {% set models = fraudsql.live("saved_models") %}
    {{ return("saved_models" in fraudsql.relations_beside(models)
        and fraudsql.fetch("select 1 as found from " ~ models ~ " limit 1") != []) }}
{% endmacro %}


{% macro promote(version) %}
    {% do fraudsql.open_store() %}
    {% do fraudsql.begin() %}
    {% do fraudsql.pin_version(version) %}
    {% do adapter.commit() %}
{% endmacro %}


{% macro set_threshold(threshold=none, detector=none, version=none) %}
    {% do fraudsql.open_store() %}
    {% do fraudsql.begin() %}
    {% do fraudsql.change_threshold(threshold, detector, version, kwargs) %}
    {% do adapter.commit() %}
{% endmacro %}


{% macro undo(batch) %}
    {% do fraudsql.open_store() %}
    {% do fraudsql.begin() %}
    {% do fraudsql.withdraw(batch) %}
    {% do adapter.commit() %}
{% endmacro %}
