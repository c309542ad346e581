{#
    Appends the verdicts in a relation that are new or changed. `arriving` has the relations of
    transactions that the same run brings, which the feedback may already be about, and `columns`
    describes them.
#}
{% macro record_feedback(given, arriving=[], columns=none) %}
    {% set champion = fraudsql.saved_model() if fraudsql.active_version().version else none %}
    {% set columns = columns or (champion.source_columns if champion else []) %}
    {# The label column of training means in feedback what it meant there. #}
    {% set fraud_value = fromjson(champion.settings).fraud_value if champion and not fraudsql.setting("source") else none %}
    {% set listed = fraudsql.listed_verdicts(given, fraudsql.by_role(columns), fraud_value) %}
    {% set found = fraudsql.work_table("found", fraudsql._with_facts(listed, arriving, columns)) %}
    {% do fraudsql.refuse_mangled_ids(found, arriving, columns) %}
    {% do fraudsql.check_unknown_ids(found) %}
    {% set batch = fraudsql.fetch_one(fraudsql._feedback_name(found)).batch %}

    {% set query %}
        select
            given.transaction_id,
            given.is_fraud,
            given.id,
            {%- for fact in fraudsql.fact_types() %} given.{{ fact }},{% endfor %}
            coalesce(verdicts.revision, 0) + 1 as revision,
            {{ fraudsql.dialect().now() }} as recorded_at,
            {{ fraudsql.text(batch) }} as batch,
            given.reviewer,
            given.note
        from {{ found }} as given
        left join ({{ fraudsql.model_select("verdicts") }}) as verdicts on {{ fraudsql.is_verdict_on("given") }}
        where
            given.is_known
            and (
                given.is_fraud is distinct from verdicts.is_fraud
                or given.reviewer is not null and given.reviewer is distinct from verdicts.reviewer
                or given.note is not null and given.note is distinct from verdicts.note
            )
    {% endset %}
    {% set changes = fraudsql.work_table("changes", query) %}
    {% do fraudsql.append("feedback", "select * from " ~ changes) %}
    {% set counts = fraudsql.fetch_one("select count(*) as total, coalesce(sum(is_fraud), 0) as frauds from " ~ changes) %}
    {% do fraudsql.say("new verdicts recorded: {0} fraud, {1} authentic.".format(
        counts.frauds, counts.total - counts.frauds
    )) %}
    {% do fraudsql.say("stored as batch {0}. `fraudsql undo {0}` withdraws it.".format(batch)) if counts.total %}
    {% do fraudsql.drop_work_tables() %}
    {{ return(batch if counts.total else none) }}
{% endmacro %}


{# The batch's name. It includes the count of stored verdicts, so a file that is given again later gets a new one. #}
{% macro _feedback_name(found) %}
    select
        substr(
            md5(
                concat_ws(
                    ' ',
                    count(*),
                    sum(is_fraud),
                    min(transaction_id),
                    max(transaction_id),
                    max(stored)
                )
            ),
            1,
            12
        ) as batch
    from {{ found }}
    cross join (select count(*) as stored from {{ fraudsql.stored("feedback") }}) as earlier
{% endmacro %}


{# Each verdict with its transaction's facts. Of transactions that share an id, the one in use wins. #}
{% macro _with_facts(listed, arriving, columns) %}
    {% set facts = fraudsql.fact_types() | list %}
    with
        listed as ({{ listed }}),

        known as ({{ fraudsql.known_transactions(arriving, columns) }}),

        matches as (
            select
                listed.transaction_id,
                listed.is_fraud,
                listed.reviewer,
                listed.note,
                known.id,
                {%- for fact in facts %} known.{{ fact }},{% endfor %}
                known.transaction_id is not null as is_known,
                row_number() over (
                    partition by listed.transaction_id
                    order by known.standing, known.stored_at desc, known.time_seconds nulls last
                ) as place
            from listed
            left join known on listed.transaction_id = known.transaction_id
        )

    select *
    from matches
    where place = 1
{% endmacro %}


{#
    Every transaction that feedback can name. `standing` is 0 for those of this run; 1 for the log
    and the active version's training; 2 for the last study, which alone has the settled rows of a
    table without a past; and 3 for other trainings.
#}
{% macro known_transactions(arriving, columns) %}
    {% set sql, facts = fraudsql.dialect(), fraudsql.fact_types() | join(", ") %}
    select transaction_id, id, {{ facts }}, 1 as standing, decided_at as stored_at
    from ({{ fraudsql.model_select("decisions") }}) as logged
    {%- for table, key in [("history", "history_key"), ("cases", "training")] %}
        union all
        select
            transaction_id, id, {{ facts }}, case when version is null then 3 else 1 end, saved_at
        from {{ fraudsql.stored(table) }}
        left join {{ fraudsql.live("active_version") }} as active using ({{ key }})
        {%- endfor %} {%- set built = fraudsql.relations_beside(fraudsql.live("transactions")) %}
    {%- if "transactions" in built and "input_columns" in built %}
            {%- set roles = fraudsql.by_role(fraudsql.fetch("select * from " ~ fraudsql.live("input_columns"))) %}
            {%- set key = fraudsql.transaction_key(roles) %}
        union all
        select
            {{ key }},
            {{ key if "id" in roles else "null" }},
            {{ facts if "currency" in roles else facts | replace("currency", "null") }},
            2,
            null
        from {{ fraudsql.live("transactions") }}
        {%- endif %} {%- set id = fraudsql.by_role(columns).get("id") %}
    {%- for relation in arriving if id %}
            {%- set present = fraudsql.typed_columns(relation) | map(attribute="name") | list %}
            {%- set missing = fraudsql.missing_columns(columns | map(attribute="name"), present) %}
        {%- if id.name not in missing %}
            union all
            select
                {{ fraudsql.as_key(id) }},
                {{ fraudsql.as_key(id) }},
                {{ fraudsql.facts(columns | rejectattr("name", "in", missing) | list).values() | join(", ") }},
                0,
                null
            from {{ relation }}
        {%- endif %}
    {%- endfor %}
{% endmacro %}
