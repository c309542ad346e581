{{ config(materialized="versioned") }}

{% for model in ["category_encodings", "history", "leaderboard", "metrics"] %}
-- depends_on: {{ ref("fraudsql", model) }}
{% endfor %}
{{ fraudsql.new_models() }}
