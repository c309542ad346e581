{#
    Compares batch_rows() with training, and stops at a change that no traffic explains.
    Returns the changes that the setting accept_changes lets through, for the log to remember.
#}
{% macro check_batch(model, rows) %}
    {% set profile = fraudsql.saved_profile(model) %}
    {% set values = fraudsql._checked_values(model) %}
    {% set staged = fraudsql._staged_batch(model, rows, values) %}
    {% set found = fraudsql.measure_values(fraudsql._unlogged(model, rows, staged, values), values, profile) %}
    {% do fraudsql._refuse_huge_values(rows, staged, values, found) %}

    {% set accepted = [] %}
    {% for row in fraudsql.fetch(
        "select distinct accepted from {0} as batches where training = {1}".format(
            fraudsql.standing("batches"), fraudsql.text(model.training)
        )
    ) %}
        {% do accepted.extend(fromjson(row.accepted)) %}
    {% endfor %}
    {% set changes = {} %}
    {% for value, cause, words in fraudsql.batch_changes(model, values, found, profile)
        if value.key ~ " " ~ cause not in accepted
    %}
        {% do changes.update({value.key ~ " " ~ cause: "the column " ~ value.column.name ~ " " ~ words}) %}
    {% endfor %}

    {% if changes and not fraudsql.setting("accept_changes") %}
        {% do fraudsql.fail(
            (changes.values() | list)[:5] | join("; ") ~ ". Nothing is scored or stored. Mend the rows or, if they"
            ~ " are right, score them with " ~ fraudsql.setting_name("accept_changes") ~ "."
        ) %}
    {% endif %}
    {{ return(changes) }}
{% endmacro %}


{# What the model reads, and the facts, which the log keeps whether it reads them or not. #}
{% macro _checked_values(model) %}
    {% set values = [] %}
    {% for value in fraudsql.compared_values(model.source_columns) %}
        {% set is_read = (value.column.parts or [value.column])[0].name in model.input_columns %}
        {% do values.append(dict(value, is_read=is_read)) if is_read or value.column.role %}
    {% endfor %}
    {{ return(values) }}
{% endmacro %}


{# {key: SQL over one of the rows}. #}
{% macro _staged_batch(model, rows, values) %}
    {% set staged = fraudsql.facts(model.source_columns) %}
    {% do staged.update(id=fraudsql.batch_id(model)) %}
    {% set given = fraudsql.typed_columns(rows) %}
    {% for value in values %}
        {% if value.key not in staged %}
            {% do staged.update({value.key: fraudsql.staged_value(value.column)}) %}
        {% elif value.kind in ["id", "card", "merchant"] %}
            {% for part in ([{"name": "fraudsql_id"}] if value.kind == "id" else value.column.parts or [value.column]) %}
                {% do staged.update({value.key: fraudsql.key_as_given(staged[value.key], fraudsql.find_column(given, part.name))}) %}
            {% endfor %}
        {% endif %}
    {% endfor %}
    {{ return(staged) }}
{% endmacro %}


{# The staged rows, less those that the model has already logged. In a growing table, those would hide a change in the new ones. #}
{% macro _unlogged(model, rows, staged, values) %}
    {% set logged = "(select * from {0} as standing where id is not null and {1} and {2}) as logged".format(
        fraudsql.standing("decisions"), fraudsql.is_logged_by(model), fraudsql.may_be_within(fraudsql.time_span(rows, model))
    ) %}
    {# The hash costs more than all the measures, so it is skipped if no row can have been logged. #}
    {% if not fraudsql.fetch("select 1 as found from " ~ logged ~ " limit 1") %}
        {{ return("(select fraudsql_row, " ~ fraudsql.select_list(staged) ~ " from " ~ rows ~ ")") }}
    {% endif %}
    {% set has_hash = ["true"] %}
    {% for value in values if value.kind == "number" %}
        {% do has_hash.append("coalesce(" ~ fraudsql.dialect().is_finite(staged[value.key]) ~ ", true)") %}
    {% endfor %}
    (
        select incoming.*
        from
            (
                select
                    {{ fraudsql.select_list(staged) }},
                    fraudsql_row,
                    case
                        when {{ has_hash | join(" and ") }} then {{ fraudsql.values_hash(model) }}
                    end as values_hash
                from {{ rows }}
            ) as incoming
        anti join
            {{ logged }} on incoming.id = logged.id
            {%- for name in fraudsql.fact_types() | list + ["values_hash"] %}
                and incoming.{{ name }} is not distinct from logged.{{ name }}
            {%- endfor %}
    )
{% endmacro %}


{# No flag lets these through, since they have no score. #}
{% macro _refuse_huge_values(rows, staged, values, found) %}
    {% for value in values if found[value.key].get("largest") %}
        {% set limit = 9e12 if value.kind == "time" else fraudsql.largest_number() %}
        {% do fraudsql.refuse_value(
            rows,
            (value.column.parts or [value.column])[0],
            "not abs(" ~ staged[value.key] ~ ") <= " ~ fraudsql.number(limit),
            "a time in the unit of training" if value.kind == "time" else "a finite number (at most 1e100)",
            "Mend or empty the value. Nothing is scored or stored.",
        ) if not found[value.key].largest <= limit %}
    {% endfor %}
{% endmacro %}
