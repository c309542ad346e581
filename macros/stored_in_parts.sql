{#
    A table whose SELECTs, joined by next_part(), each run as a statement of their own. The SQL of a
    fitted model is long, and an engine plans several short statements faster than their union,
    in less memory.
#}
{% materialization stored_in_parts, default %}
    {% set relation = this.incorporate(type="table") %}
    {% set parts = [] %}
    {% for part in sql.split(fraudsql.next_part()) %}
        {% do parts.append(fraudsql.work_table("part_" ~ loop.index, part)) %}
    {% endfor %}
    {% do fraudsql.store_table(relation, fraudsql.union_of(parts)) %}
    {{ return(fraudsql.finish(relation)) }}
{% endmaterialization %}


{% macro next_part() %}
    {{ return("\nunion all -- The next part runs on its own.\n") }}
{% endmacro %}
