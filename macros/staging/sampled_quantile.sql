{#
    A SELECT of the `quantile` of a relation with a row_hash. It is exact up to 200,000 rows and
    comes from a hashed sample of that size beyond, so one task never holds a whole table.
#}
{% macro select_quantile(relation, value, share) %}
    select {{ fraudsql.dialect().quantile(value, fraudsql.number(share)) }} as quantile
    from {{ relation }} as sampled
    where
        {{ fraudsql.uniform("row_hash", "quantile") }}
        * (select count(*) from {{ relation }} as counted)
        <= 200000
{% endmacro %}


{# That quantile as a number, or none if the relation is empty. #}
{% macro sampled_quantile(relation, value, share) %}
    {{ return(fraudsql.fetch_one(fraudsql.select_quantile(relation, value, share)).get("quantile")) }}
{% endmacro %}
