{# One setting's value. A single name counts as a list of one. #}
{% macro setting(name, given=none) %}
    {% set about = fraudsql.settings()[name] %}
    {% set value = (fraudsql.given_settings() if given is none else given).get(name) %}
    {% if about.kind in ["columns", "names"] %}
        {% set values = [] if value is none else value if value is sequence and value is not string else [value] %}
        {{ return(values | map("string") | list) }}
    {% endif %}
    {# `none` takes back a part of the policy that would carry over from the last training. #}
    {% set is_taken_back = about.group == "policy" and value | lower == "none" %}
    {{ return(about.get("default") if value is none or is_taken_back else value) }}
{% endmacro %}


{# How a message names a setting, for users of dbt and of the command line alike. #}
{% macro setting_name(name) %}
    {{ return("fraudsql_" ~ name ~ " (--" ~ name | replace("_", "-") ~ ")") }}
{% endmacro %}
