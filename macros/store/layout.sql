{# The layout of the store. docs/architecture.md describes it. #}
{% macro format_version() %} {{ return(2) }} {% endmacro %}


{# Each table's fixed columns and their types. `history` and `decisions` also gain inputs. #}
{% macro store_tables() %}
    {% set facts = fraudsql.fact_types() %}
    {% set tables = {
        "saved_models": [{
            "training": "text", "detector": "text", "algorithm": "text", "is_champion": "boolean",
            "settings": "text", "fingerprint": "text", "source_columns": "text", "holds_dates": "boolean",
            "label_delay_days": "double", "features": "text", "parameters": "text", "metrics": "text",
            "input_columns": "text", "history_key": "text", "reads_history": "boolean",
            "duckdb_sql": "text", "spark_sql": "text", "reasons_sql": "text", "profile": "text",
        }],
        "policies": [{
            "version": "int", "detector": "text", "training": "text", "threshold": "double",
            "block_threshold": "double", "is_measured": "boolean", "policy": "text", "capacity": "int",
            "is_bundled": "boolean", "takes_over": "boolean", "saved_at": "timestamp",
        }],
        "steps": [{
            "training": "text", "detector": "text", "score": "double", "highest_score": "double", "threshold": "double",
            "tp": "bigint", "fp": "bigint", "authentic_weight": "double", "caught_amount": "double",
            "all_frauds": "bigint", "all_authentic": "bigint", "daily_transactions": "double",
        }],
        "baselines": [{
            "training": "text", "detector": "text", "subject": "text", "name": "text", "bin": "int", "low": "double",
            "high": "double", "level": "text", "sampled_rows": "bigint", "value_sum": "double",
        }],
        "model_promotions": [{"promotion": "int", "version": "int", "promoted_at": "timestamp"}],
        "history": [
            {"history_key": "text", "transaction_id": "text", "id": "text"},
            facts,
            {"is_fraud": "int", "is_held_out": "boolean", "label_seconds": "double"},
        ],
        "cases": [
            {"training": "text", "transaction_id": "text", "id": "text"},
            facts,
            {"score": "double", "decision": "text"},
        ],
        "batches": [{
            "batch": "text", "column_names": "text", "training": "text", "accepted": "text", "logged_at": "timestamp",
        }],
        "decisions": [
            {"id": "text", "row_number": "bigint", "score": "double", "decision": "text"},
            facts,
            {
                "batch": "text", "version": "int", "detector": "text", "values_hash": "int",
                "is_first": "boolean", "decided_at": "timestamp", "rule": "text",
            },
        ],
        "feedback": [
            {"transaction_id": "text", "is_fraud": "int", "id": "text"},
            facts,
            {"revision": "int", "recorded_at": "timestamp", "batch": "text", "reviewer": "text", "note": "text"},
        ],
        "rules": [{
            "revision": "int", "name": "text", "action": "text", "condition": "text", "list_column": "text",
            "inputs": "text", "added_at": "timestamp",
        }],
        "rule_values": [{"revision": "int", "value": "text"}],
        "withdrawals": [{"batch": "text", "transaction_id": "text", "stored_at": "timestamp", "withdrawn_at": "timestamp"}],
        "successors": [{"batch": "text", "row_number": "bigint", "decided_at": "timestamp", "succeeded_at": "timestamp"}],
        "formats": [{"format_version": "int", "opened_at": "timestamp"}],
    } %}
    {% for name, parts in tables.items() %}
        {% do tables.update({name: dict(parts | map("items") | map("list") | sum(start=[]))}) %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}


{# Adds a SELECT of the table's fixed columns, in their order, and then of these inputs. #}
{% macro append(table, query, inputs=[]) %}
    {% set names = fraudsql.store_tables()[table] | list + inputs | map(attribute="stored_name") | list %}
    {% do fraudsql.add_inputs(table, inputs) %}
    {% do fraudsql.run("insert into {0} ({1}) {2}".format(fraudsql.stored(table), names | join(", "), query)) %}
{% endmacro %}


{% macro add_inputs(table, inputs) %}
    {% set relation = fraudsql.stored(table) %}
    {% set present = fraudsql.typed_columns(relation) | map(attribute="name") | list if inputs else [] %}
    {% for column in inputs if column.stored_name not in present %}
        {% do fraudsql.run("alter table {0} add column {1} {2}".format(
            relation, column.stored_name, "double" if column.use == "number" else "string"
        )) %}
        {# These views list the inputs. #}
        {% do fraudsql.create_live_views(["version_history", "history"]) if loop.last %}
    {% endfor %}
{% endmacro %}
