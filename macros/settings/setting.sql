{# One setting's value. A single name counts as a list of one. #}
{% macro setting(name) %}
    {% set default = fraudsql.defaults()[name] %}
    {% set value = fraudsql.given_settings().get(name) %}
    {% if value is none %} {{ return(default) }} {% endif %}
    {% if default == [] %}
        {{ return((value if value is sequence and value is not string else [value])
            | map("string") | list) }}
    {% endif %}
    {{ return(value) }}
{% endmacro %}


{#
    The vars named fraudsql_*, without that prefix. They come from dbt's configuration, because
    var() would run braces in a path or a column name as a template, and can't list misspellings.
#}
{% macro given_settings() %}
    {% set project = adapter.config.vars.to_dict() %}
    {% set given = {} %}
    {% for scope in [project, project.get("fraudsql") or {}, adapter.config.cli_vars] %}
        {% for name, value in scope.items() if name.startswith("fraudsql_") %}
            {% do given.update({name[9:]: value}) %}
        {% endfor %}
    {% endfor %}
    {{ return(given) }}
{% endmacro %}


{# How a message names a setting, for users of dbt and of the command line alike. #}
{% macro setting_name(name) %}
    {{ return("fraudsql_" ~ name ~ " (--" ~ name | replace("_", "-") ~ ")") }}
{% endmacro %}
