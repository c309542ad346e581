{#
    The values that a batch is compared with training on. Each has the `key` that the store gives it,
    the `column` behind it, and a `kind`: id, time, amount, card, merchant, number or category.
#}
{% macro compared_values(columns) %}
    {% set roles, values = fraudsql.by_role(columns), [] %}
    {% for role in ["id", "time", "amount", "card", "merchant", "currency"] if role in roles %}
        {% do values.append({
            "key": "time_seconds" if role == "time" else role,
            "kind": "category" if role == "currency" else role,
            "column": roles[role],
        }) %}
    {% endfor %}
    {% for column in fraudsql.stored_inputs(columns) %}
        {% do values.append({"key": column.stored_name, "kind": column.use, "column": column}) %}
    {% endfor %}
    {{ return(values) }}
{% endmacro %}


{#
    {key: {measure: value}}, and the number of `rows`. `profile` has the levels to look for, and `seen`
    lists the positions of those found. The sizes of numbers are costly, so about 20,000 rows give
    them, drawn by the relation's `fraudsql_row`.
#}
{% macro measure_values(relation, values, profile={}) %}
    {% set found, of_all, of_sample = {}, [], [] %}
    {% for value in values %}
        {% for name, expression in fraudsql._measures(value, profile).items() %}
            {% set is_size = name in ["sized", "median", "high", "whole", "in_hundredths"] %}
            {% do (of_sample if is_size else of_all).append((found.setdefault(value.key, {}), name, expression)) %}
        {% endfor %}
    {% endfor %}
    {% do found.update(rows=fraudsql.measure_columns(relation ~ " as measured", of_all)) %}
    {% do fraudsql.measure_columns("{0} as measured where {1} * {2} <= 20000".format(
        relation, fraudsql.uniform("fraudsql_row", "sizes"), found.rows
    ), of_sample) if of_sample %}
    {{ return(found) }}
{% endmacro %}


{% macro _measures(value, profile) %}
    {% set sql, x = fraudsql.dialect(), value.key %}
    {% set levels = profile.get(x, {}).get("levels") %}
    {% set measures = {"filled": "count(" ~ x ~ ")"} %}
    {% if value.kind == "time" %}
        {% do measures.update(
            largest="max(abs(" ~ x ~ "))",
            first="min(" ~ x ~ ")",
            last="max(" ~ x ~ ")",
            middle_half=sql.quantile(x, "75e-2") ~ " - " ~ sql.quantile(x, "25e-2"),
        ) %}
    {% elif value.kind in ["amount", "number"] %}
        {% set size = "nullif(abs(" ~ x ~ "), 0)" %}
        {# Amounts are compared in training's commonest currency. #}
        {% if value.kind == "amount" and "currency" in profile %}
            {% set size = "case when {0} = {1} then {2} end".format(
                fraudsql.level("currency"), fraudsql.text(profile.currency.levels | first), size
            ) %}
        {% endif %}
        {% do measures.update(
            largest="max(abs(" ~ x ~ "))",
            sized="count(" ~ size ~ ")",
            median=sql.quantile(size, "5e-1"),
            high=sql.quantile(size, "99e-2"),
            whole="count(case when {0} % 1 = 0 then 1 end)".format(size),
            in_hundredths="count(case when ({0} * 100 + 1e-3) % 1 < 2e-3 then 1 end)".format(size),
        ) %}
    {% elif value.kind != "category" %}
        {% do measures.update(fraudsql.key_measures(x), different="count(distinct " ~ x ~ ")") %}
    {% endif %}

    {% if levels %}
        {% set level, texts = fraudsql._compared_level(value), [] %}
        {% for name in levels %} {% do texts.append(fraudsql.text(name)) %} {% endfor %}
        {% set is_known = level ~ " in (" ~ texts | join(", ") ~ ")" %}
        {% do measures.update(
            seen=sql.sorted_list("distinct " ~ sql.position_in(sql.list(texts | join(", ")), level)),
            others="count(case when not " ~ is_known ~ " then 1 end)",
            other="max(case when not " ~ is_known ~ " then " ~ x ~ " end)",
        ) %}
    {% endif %}
    {{ return(measures) }}
{% endmacro %}


{# Letter case counts in a merchant with a past, and not in a category. #}
{% macro _compared_level(value) %}
    {{ return("coalesce(merchant, '')" if value.kind == "merchant" and not value.column.use else fraudsql.level(value.key)) }}
{% endmacro %}


{# What a saved model keeps of its training: the measures of 20,000 rows, with the shares of the commonest levels. #}
{% macro training_profile(transactions, columns) %}
    {% if not fraudsql.has_rows() %} {{ return({}) }} {% endif %}
    {% set values, names = fraudsql.compared_values(columns), {} %}
    {% for value in values %}
        {% do names.update({value.key: fraudsql.transaction_key(fraudsql.by_role(columns)) if value.kind == "id"
            else value.key if value.column.role else fraudsql.quote(value.column.staged_name)}) %}
    {% endfor %}
    {% set whole = fraudsql.fetch_one(
        "select count(*) as total, min(time_seconds) as earliest, max(time_seconds) as latest from " ~ transactions
    ) %}
    {% set sample = "(select {0}, row_hash as fraudsql_row from {1} where {2} * {3} <= 20000)".format(
        fraudsql.select_list(names), transactions, fraudsql.uniform("row_hash", "profile"), whole.total
    ) %}

    {% set commonest = {} %}
    {% for value in values if value.kind in ["category", "merchant"] %}
        {% set levels = {} %}
        {% for row in fraudsql.fetch((
            "select {0} as level, count(*) / sum(count(*)) over () as share from {1} as sampled"
            ~ " group by 1 order by 2 desc, 1 limit 30"
        ).format(fraudsql._compared_level(value), sample)) %}
            {% do levels.update({row.level: row.share}) %}
        {% endfor %}
        {% do commonest.update({value.key: {"levels": levels}}) %}
    {% endfor %}

    {% set profile = fraudsql.measure_values(sample, values, commonest) %}
    {# No example of a key is kept, since it may be a card number. #}
    {% for value in values %} {% do profile[value.key].pop("a_rounded", none) %} {% endfor %}
    {% for key in commonest %} {% do profile[key].pop("seen", none) %} {% endfor %}
    {% for key, levels in commonest.items() %} {% do profile[key].update(levels) %} {% endfor %}
    {% do profile.get("time_seconds", {}).update(first=whole.earliest, last=whole.latest, total=whole.total) %}
    {{ return(profile) }}
{% endmacro %}
