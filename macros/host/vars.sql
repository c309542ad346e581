{#
    The vars named fraudsql_*, without that prefix. var() would run braces in a path or a column
    name as a template, and can't list misspelt names. So the vars of `--vars` come from the
    invocation's arguments, and those of dbt_project.yml from dbt's configuration.
#}
{% macro given_settings() %}
    {% set project = adapter.config.vars.to_dict() %}
    {% set given = {} %}
    {% for scope in [project, project.get("fraudsql"), invocation_args_dict.get("vars")] if scope %}
        {% for name, value in scope.items() if name.startswith("fraudsql_") %}
            {% do given.update({name[9:]: value}) %}
        {% endfor %}
    {% endfor %}
    {{ return(given) }}
{% endmacro %}
