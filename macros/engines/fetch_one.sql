{# The first row of a small result, or an empty dict. #}
{% macro fetch_one(query) %} {{ return((fraudsql.fetch(query) or [{}])[0]) }} {% endmacro %}
