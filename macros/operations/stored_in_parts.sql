{#
    A table whose SELECTs, joined by next_part(), each run as a statement of their own. The SQL of a
    fitted model is long, and an engine plans several short statements faster than their union.
#}
{% materialization stored_in_parts, default %}
    {% set relation = this.incorporate(type="table") %}
    {% set selects = [] %}
    {% for part in sql.split(fraudsql.next_part()) %}
        {% do selects.append("select * from " ~ fraudsql.work_table("part_" ~ loop.index, part)) %}
    {% endfor %}
    {% do fraudsql.store_table(relation, selects | join("\nunion all\n")) %}
    {% do fraudsql.drop_work_tables() %}
    {% do store_raw_result("main", message="OK", code="OK", rows_affected=-1) %}
    {{ return({"relations": [relation]}) }}
{% endmaterialization %}


{% macro next_part() %}
    {{ return("\nunion all -- The next part runs on its own.\n") }}
{% endmacro %}
