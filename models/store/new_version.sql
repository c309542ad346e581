-- The hook appends the study's models to the store. This is the version that it made.
{{ config(pre_hook="{{ fraudsql.publish_study() }}") }}

{% for name in ["new_models", "new_history", "new_baselines", "new_steps", "leaderboard", "metrics", "active_version", "version_history"] %}
-- depends_on: {{ ref("fraudsql", name) }}
{% endfor %}
select distinct version, takes_over
from {{ fraudsql.stored("policies") }}
where training = {{ fraudsql.text(invocation_id) }}
