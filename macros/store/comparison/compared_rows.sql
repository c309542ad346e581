{#
    Stores the labelled transactions of the latest 90 days that none of these models was fitted or
    tuned on, each once, in the store's columns. `row_key` puts them in an order that means nothing.
#}
{% macro unseen_rows(models) %}
    {% set unseen = fraudsql.work_table("unseen", fraudsql._unseen(models)) %}
    {% set has_inputs = [] %}
    {% for model in models %}
        {% for name, value in fraudsql.restored_inputs(model, unseen).items() if name in model.input_columns %}
            {% do has_inputs.append("count(" ~ value ~ ") > 0") %}
        {% endfor %}
    {% endfor %}
    {% set query %}
        with
            -- Leaves out an origin that has no value at all of some input.
            complete as (
                select origin
                from {{ unseen }}
                group by origin
                having {{ has_inputs | unique | join(" and ") or "true" }}
            ),

            ranked as (
                select
                    *,
                    rank() over (partition by identity_key order by preference, decided_at) as turn,
                    max(time_seconds) over () as last_seconds
                from {{ unseen }} as unseen
                semi join complete on unseen.origin = complete.origin
            )

        select
            ranked.{{ fraudsql.dialect().all_except("is_fraud") }},
            coalesce(verdict, is_fraud) as is_fraud,
            row_number() over (order by md5(ranked.identity_key), transaction_id) as row_key
        from ranked
        left join
            ({{ fraudsql.verdicts_by_identity() }}) as labels
            on ranked.identity_key = labels.identity_key
        where turn = 1 and coalesce(time_seconds > last_seconds - 90 * 86400, true)
    {% endset %}
    {{ return(fraudsql.work_table("compared", query)) }}
{% endmacro %}


{% macro _unseen(models) %}
    {% set sources = fraudsql._labelled_sources(models) %}
    {% set names = sources | map(attribute="kept") | sum(start=[]) | unique | list %}
    with
        labelled as (
            {%- for source in sources %}
                {{ "union all" if not loop.first }}
                select
                    {{ loop.index }} as preference,
                    origin,
                    decided_at,
                    transaction_id,
                    id,
                    {{ fraudsql.fact_types() | join(", ") }},
                    is_fraud
                    {%- for name in names %}
                        , {{ name if name in source.kept else "null" }} as {{ name }}
                    {%- endfor %}
                from ({{ source.query }}) as stored
            {%- endfor %}
        )

    select *, {{ fraudsql.transaction_identity("labelled") }} as identity_key
    from labelled
    where
        {%- for model in models %}
            ({{ fraudsql._is_unseen(model) }})
            -- A fraud that was reported too late to be fitted on must not count without its day's
            -- other rows.
            and coalesce(
                time_seconds
                >= {{ fraudsql.number(fraudsql.saved_profile(model).get("fitted_until")) }},
                true
            )
            {{ "and" if not loop.last }}
        {%- endfor %}
{% endmacro %}


{#
    Where rows with settled labels are, the best first: the models' trainings, the last study if
    the store doesn't keep its rows, and the log. Each has a `query` and the inputs that it `kept`.
#}
{% macro _labelled_sources(models) %}
    {% set trainings = [] %}
    {% for model in models | sort(attribute="version", reverse=true) | unique(attribute="history_key") %}
        {% do trainings.append((
            fraudsql.stored("history"),
            "history_key = " ~ fraudsql.text(model.history_key),
            fraudsql.text(model.history_key),
            fraudsql.saved_profile(model).mature_until,
        )) %}
    {% endfor %}
    {% set built = fraudsql.relations_beside(fraudsql.live("dataset")) %}
    {% if "new_history" in built and not fraudsql.has_past(fraudsql.by_role(models[0].source_columns)) %}
        {% do trainings.append((
            fraudsql.live("new_history"),
            "is_open",
            "(select max(fingerprint) from " ~ fraudsql.live("dataset") ~ ")",
            fraudsql.fetch_one("select mature_until from " ~ fraudsql.live("split_plan")).mature_until,
        )) %}
    {% endif %}

    {% set sources = [] %}
    {% for relation, condition, origin, until in trainings %}
        {% do sources.append({
            "kept": fraudsql.kept_columns(relation) | map(attribute="stored_name") | list,
            "query": (
                "select *, {2} as origin, cast(null as timestamp) as decided_at from {0}"
                ~ " where {1} and is_fraud is not null and coalesce(time_seconds < {3}, true)"
            ).format(relation, condition, origin, fraudsql.number(until or none)),
        }) %}
    {% endfor %}

    {# A period without any feedback has no labels, and is not one without frauds. #}
    {% set log %}
        select logged.*, training as origin, 0 as is_fraud
        from ({{ fraudsql.logged_entries() }}) as logged
        inner join
            (
                select *, count(verdict) over (partition by periods_ago) as verdicts
                from {{ fraudsql.live("live_outcomes") }}
            ) as outcomes
            on logged.batch = outcomes.batch
            and logged.row_number = outcomes.row_number
            and logged.decided_at = outcomes.decided_at
        where
            verdicts > 0 and days_ago >= {{ fraudsql.number(fraudsql.watch_settings().wait_days) }}
    {% endset %}
    {{ return(sources + [{
        "kept": fraudsql.kept_columns(fraudsql.stored("decisions")) | map(attribute="stored_name") | list, "query": log,
    }]) }}
{% endmacro %}


{#
    Whether a model has not learnt from a row of `labelled`: it is among its training's open cases,
    or not of its training. Where the store doesn't keep that, the row must be later than it.
#}
{% macro _is_unseen(model) %}
    {% set has_past = fraudsql.has_past(fraudsql.by_role(model.source_columns)) %}
    {% set saved = "(select min({0}) from {1} where training = {2})".format %}
    {% set training = fraudsql.text(model.training) %} exists (
        select 1
        from {{ fraudsql.stored("cases") }} as cases
        where
            cases.training = {{ training }}
            {%- if has_past %} and {{ fraudsql.same_transaction("cases", "labelled") }}
            {%- else %}
                and cases.transaction_id = labelled.transaction_id
                and {{ fraudsql.no_fact_differs("cases", "labelled") }}
            {%- endif %}
    )
    {%- if has_past %}
        or labelled.time_seconds is not null
        and not exists (
            select 1
            from {{ fraudsql.stored("history") }} as trained
            where
                trained.history_key = {{ fraudsql.text(model.history_key) }}
                and {{ fraudsql.same_transaction("trained", "labelled") }}
        )
    {%- else %}
        -- A bare row number means the same row only in the same table.
        and (
            coalesce(
                labelled.id,
                {{ fraudsql.dialect().as_text("coalesce(labelled.time_seconds, labelled.amount)") }}
            )
            is not null
            or labelled.origin
            = {{ saved("fingerprint", fraudsql.stored("saved_models"), training) }}
        )
        or coalesce(
            labelled.time_seconds
            > {{ fraudsql.number(fraudsql.saved_profile(model).get("time_seconds", {}).get("last")) }},
            labelled.decided_at > {{ saved("saved_at", fraudsql.stored("policies"), training) }}
        )
    {%- endif %}
{% endmacro %}
