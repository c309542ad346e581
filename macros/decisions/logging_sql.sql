{#
    The SQL that logs a model's decisions. It is saved with the model, and both `fraudsql score` and
    the model `decisions_on_new_rows` run that text:

        columns   the input columns to read if they are there, and to give as null if not
        rows      takes the place of the saved SELECT's last line. Its input has the columns
                  fraudsql_id (null without an id) and fraudsql_row
        problem   a message, if the stored result of `rows` may not be logged. Mask it first
        insert    adds what the log doesn't hold yet

    The last two have the placeholders {rows} and {version}.
#}
{% macro logging_sql(detector, columns, inputs) %}
    {% set facts = fraudsql.fact_columns(columns) %}
    {% set kinds = {} %}
    {% for column in facts %}
        {% do kinds.update({column.name: fraudsql.input_kind(column)}) %}
    {% endfor %}
    {% set log = fraudsql.kept_table("decision_log").include(database=false) %}
    {% set has_past = fraudsql.has_past(fraudsql.by_role(columns)) %}
    {{ return({
        "columns": kinds,
        "rows": fraudsql._decided_rows(columns, inputs),
        "problem": fraudsql._logging_problem("{rows}", "{version}", detector, log),
        "insert": "insert into " ~ log ~ fraudsql._new_entries("{rows}", "{version}", detector, log, has_past),
    }) }}
{% endmacro %}


{% macro _decided_rows(columns, inputs) %}
    {% set staged = fraudsql.staged_values(columns) %}
    {% set facts = fraudsql.fact_columns(columns) %}
    {% set others = columns | selectattr("name", "in", inputs) | reject("in", facts) | list %}
    {% set id_type = fraudsql.by_role(columns).get("id", {}).get("type", "text") %}
    select
        fraudsql_id as given_id,
        {{ fraudsql.as_key({"name": "fraudsql_id", "type": id_type}) }} as id,
        fraudsql_row as row_number,
        fraudsql_score as score,
        fraudsql_decision as decision,
        {%- for name in fraudsql.fact_types() %} {{ staged[name] }} as {{ name }}, {%- endfor %}
        cast({{ fraudsql.row_hash(facts) }} as int) as facts_hash,
        cast({{ fraudsql.row_hash(others) }} as int) as values_hash
    from
        (
            select score as fraudsql_score, decision as fraudsql_decision, fraudsql_source_row.*
            from decided
        ) as flattened
{% endmacro %}


{# Values other than the facts can be compared only between two scorings by one model. #}
{% macro _logging_problem(rows, version, detector, log) %}
    {% set trained = fraudsql.kept_table("history_of_training").include(database=false) %}
    with
        earlier as (
            select
                id,
                time_seconds,
                amount,
                card,
                merchant,
                case
                    when version = {{ version }} and detector = '{{ detector.name }}'
                    then values_hash
                end as values_hash
            from {{ log }}
            union all
            select id, time_seconds, amount, card, merchant, null
            from {{ trained }}
        ),

        problems as (
            select id, 'comes more than once' as problem
            from {{ rows }}
            where id is not null
            group by id
            having count(*) > 1
            union all
            select incoming.id, 'came before with other values'
            from {{ rows }} as incoming
            inner join earlier on incoming.id = earlier.id
            where
                {%- for name in fraudsql.fact_types() | list + ["values_hash"] %}
                    {{ "or" if not loop.first }} incoming.{{ name }} <> earlier.{{ name }}
                {%- endfor %}
        )

    select
        concat(
            'the id ',
            left(id, 60),
            ' ',
            problem,
            ', so nothing of these rows is stored. Give each transaction an id of its own.'
        ) as message
    from problems
    order by id, problem
    limit 1
{% endmacro %}


{#
    A batch's fingerprint sums its rows' hashes, each mixed with the row's place. Where rows have a
    past, their facts alone tell them apart, and so every model gives a batch the same fingerprint.
    `is_first` marks the one entry of a transaction that joins the history.
#}
{% macro _new_entries(rows, version, detector, log, has_past) %}
    {% set sql = fraudsql.dialect() %}
    {% set prime = fraudsql.hash_prime() %}
    {% set hash = "cast(facts_hash as bigint)" ~ ("" if has_past else " + values_hash") %}
    with
        fingerprint as (
            select
                substr(
                    md5(concat_ws(' ', count(*), sum(hash), sum(hash * place % {{ prime }}))), 1, 12
                ) as batch
            from
                (
                    select ({{ hash }}) % {{ prime }} as hash, row_number % {{ prime }} as place
                    from {{ rows }}
                ) as hashed
        ),

        by_this_model as (
            select id, batch
            from {{ log }}
            where version = {{ version }} and detector = '{{ detector.name }}'
        ),

        -- Without ids, a batch is logged whole or not at all.
        unlogged as (
            select incoming.*
            from {{ rows }} as incoming
            left join (select distinct id from by_this_model) as seen on incoming.id = seen.id
            where
                seen.id is null
                and (
                    incoming.id is not null
                    or (
                        select count(*)
                        from by_this_model
                        inner join fingerprint on by_this_model.batch = fingerprint.batch
                        where by_this_model.id is null
                    )
                    = 0
                )
        )

    select
        {{ fraudsql.decision_columns() | join(", ") }},
        (select max(batch) from fingerprint),
        {{ version }},
        '{{ detector.name }}',
        values_hash,
        {%- if has_past %}
            not exists (
                select 1
                from {{ log }} as earlier
                where {{ fraudsql.same_transaction("earlier", "unlogged") }}
            ),
        {%- else %} true,
        {%- endif %}
        {{ sql.now() }}
    from unlogged
{% endmacro %}
