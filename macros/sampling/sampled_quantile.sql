{#
    A quantile of a relation with a row_hash, or none if it is empty. It is exact up to 200,000
    rows and comes from a hashed sample of that size beyond, so one task never holds a whole table.
#}
{% macro sampled_quantile(relation, value, share) %}
    {% set query %}
        select {{ fraudsql.dialect().quantile(value, fraudsql.number(share)) }} as quantile
        from {{ relation }} as sampled
        where
            {{ fraudsql.uniform("row_hash", "quantile") }}
            * (select count(*) from {{ relation }} as counted)
            <= 200000
    {% endset %}
    {{ return(fraudsql.fetch_one(query).quantile) }}
{% endmacro %}
