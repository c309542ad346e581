{% for name in fraudsql.chosen_detectors() if not name.startswith("blend") %}
-- depends_on: {{ fraudsql.parameter_table(name) }}
{% endfor %}
{{ fraudsql.detector("blend") }}
