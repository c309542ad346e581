{# A SELECT of `score`, `is_flagged`, `decision` and the relation's own columns, from a saved model. #}
{% macro score(relation, detector=none, version=none, history=none) %}
    {% do ref("fraudsql", "saved_models") %} {% do ref("fraudsql", "version_history") %}
    {% if not execute or not fraudsql.has_rows() and not fraudsql._has_saved_model() %}
        {{ return("select 0e0 as score, false as is_flagged, 'allow' as decision, * from " ~ relation) }}
    {% endif %}
    {% do fraudsql.open_store() %}
    {% set model = fraudsql.saved_model(detector, version) %}
    {% do fraudsql.require_inputs(relation, model) if fraudsql.has_rows() and not relation.is_cte %}
    {% do fraudsql.require_history(history, model) if history and fraudsql.has_rows() and not history.is_cte %}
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


{% macro compare(a, b, detector=none) %}
    {% do fraudsql.open_store() %}
    {% do fraudsql.say(fraudsql.comparison_text(fraudsql.compare_versions(a, b, detector))) %}
{% endmacro %}


{% macro undo(batch) %}
    {% do fraudsql.open_store() %}
    {% do fraudsql.begin() %}
    {% do fraudsql.withdraw(batch) %}
    {% do adapter.commit() %}
{% endmacro %}


{# `values` names the relation or the file of a list. #}
{% macro add_rule(name, then, when=none, column=none, values=none, dry_run=false) %}
    {% do fraudsql.open_store() %}
    {% set given = fraudsql.named_relation(values | string, "list") if values else none %}
    {% do fraudsql.begin() %}
    {% do fraudsql.save_rule(name, then, when, column, given, dry_run) %}
    {% do adapter.commit() %}
{% endmacro %}


{% macro remove_rule(name) %}
    {% do fraudsql.open_store() %}
    {% do fraudsql.begin() %}
    {% do fraudsql.retire_rule(name) %}
    {% do adapter.commit() %}
{% endmacro %}


{% macro explain(id) %}
    {% do fraudsql.open_store() %}
    {% for entry in fraudsql.explanations(id) %}
        {% do fraudsql.say(fraudsql.explanation_text(entry)) %}
    {% endfor %}
{% endmacro %}


{% macro forget(before=none, card=none, dry_run=false) %}
    {% do fraudsql.open_store() %}
    {% do fraudsql.begin() %}
    {% do fraudsql.erase(before, card, dry_run) %}
    {% do adapter.commit() %}
{% endmacro %}


{# A SELECT of the review queue's latest day, or of these rows of it, with what a reviewer needs. #}
{% macro review_cases(relation=none) %}
    {% set queue = ref("fraudsql", "review_queue") %} {% do ref("fraudsql", "history") %}
    {% do ref("fraudsql", "saved_models") %}
    {% set rows = relation or "(select * from {0} where day is not distinct from (select max(day) from {0}))".format(queue) %}
    {{ return(fraudsql.queue_with_details(rows) if execute and fraudsql._has_saved_model() else "select * from " ~ rows) }}
{% endmacro %}


{# A SELECT of the stored rows, for a model that is to be the source of the next training. #}
{% macro stored_rows() %}
    {% do ref("fraudsql", "active_version") %} {% do ref("fraudsql", "active_rules") %}
    {% if not execute %} {{ return("select 1") }} {% endif %}
    {% do fraudsql.open_store() %}
    {{ return(fraudsql.retraining_rows(fraudsql.saved_model())) }}
{% endmacro %}
