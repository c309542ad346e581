{#
    A table that takes several statements to compute. They belong to a materialization, so that
    `dbt compile` and `dbt docs` fit nothing. The model's `meta.fit` names the macro that runs them
    and returns the last SELECT, or none to keep the model's own empty one.
#}
{% materialization fit, default %}
    {% set existing = load_cached_relation(this) %}
    {% set relation = this.incorporate(type="table") %}
    {{ run_hooks(pre_hooks, inside_transaction=false) if pre_hooks | rejectattr("transaction") | list }}
    {{ run_hooks(pre_hooks) }}

    {% set fitted = fraudsql[model.config.meta.fit]() if fraudsql.has_rows() else none %}
    {% do fraudsql.begin() %}
    {% do adapter.drop_relation(existing) if existing and existing.type != "table" %}
    {% do fraudsql.store_table(relation, fitted or sql) %}
    {% do fraudsql.drop_work_tables() %}
    {% do store_raw_result("main", message="FITTED" if fitted else "SKIPPED", code="OK", rows_affected=-1) %}

    {{ run_hooks(post_hooks) }}
    {% do apply_grants(relation, config.get("grants"), should_revoke=should_revoke(existing, full_refresh_mode=true)) %}
    {% do persist_docs(relation, model) %}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) if post_hooks | rejectattr("transaction") | list }}
    {{ return({"relations": [relation]}) }}
{% endmaterialization %}
