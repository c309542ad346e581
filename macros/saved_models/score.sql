{# A SELECT of `score`, `is_flagged`, `decision` and the relation's own columns, from a saved model. #}
{% macro score(relation, detector=none, version=none, history=none) %}
    {% set saved_models = ref("fraudsql", "saved_models") %}
    {% set history = history or fraudsql.local_ref("history") %}
    {% if not execute %} {{ return("select 1") }} {% endif %}
    {% set model = fraudsql.saved_model(saved_models, detector, version) %}
    {% do fraudsql.require_inputs(relation, model) %}
    {{ return(fraudsql.reading_from(
        relation,
        fraudsql.saved_text(saved_models, model, fraudsql.engine() ~ "_sql"),
        history if model.reads_history else none,
    )) }}
{% endmacro %}


{% macro require_inputs(relation, model) %}
    {% set present = fraudsql.typed_columns(relation) | map(attribute="name") | map("lower") | list %}
    {% for name in fromjson(model.input_columns) if name | lower not in present %}
        {% do fraudsql.fail(relation ~ " has no column " ~ name ~ ", which " ~ model.detector ~ " needs.") %}
    {% endfor %}
{% endmacro %}
