{#
    The columns that were written after the event: by their names, or because a rule on one alone gets
    nearly every label right. With under 20 rows of a class that could be chance.
#}
{% macro label_leaks(transactions, columns, counts) %}
    {% set rarer = [counts.frauds, counts.authentic] | min %}
    {% set suspects = columns | selectattr("use") | rejectattr("is_kept") | list %}
    {% set labelled = "(select * from " ~ transactions ~ " where is_fraud is not null)" %}
    {% set wrong = {} %}
    {% if rarer >= 20 and suspects %}
        {% set mistakes = fraudsql._mistakes_by_range(labelled,
            suspects | selectattr("use", "eq", "number") | list, counts) %}
        {% for name, count in mistakes.items() if count <= 0.02 * rarer %}
            {% do wrong.update({name: count}) %}
        {% endfor %}
        {% do wrong.update(fraudsql._leaks_by_gaps(labelled, suspects, counts)) %}
        {% do wrong.update(fraudsql._leaks_by_level(labelled,
            suspects | selectattr("use", "eq", "category") | list, rarer)) %}
    {% endif %}

    {% set leaks = [] %}
    {% for column in suspects %}
        {% set count = wrong.get("column_" ~ column.position) %}
        {% do leaks.append({
            "column_name": column.name,
            "reason": "written after the event" if count is none else "gives the label away",
            "problem": "the column " ~ column.name ~ (" is written after the event, by its name" if count is none
                else " gives the label away: a rule on it alone gets " ~ count ~ " of the labels wrong")
                ~ ". Leave it out with " ~ fraudsql.setting_name("ignore")
                    ~ " or, if it is known when a payment is made, "
                ~ "name it in " ~ fraudsql.setting_name("keep") ~ ".",
        }) if count is not none or fraudsql.is_named_outcome(column) %}
    {% endfor %}
    {% do leaks[0].update(problem=leaks[0].problem ~ " The same goes for "
        ~ leaks[1:] | map(attribute="column_name") | join(", ") ~ ".") if leaks[1:] %}
    {{ return(leaks) }}
{% endmacro %}


{#
    What is filled in later is empty or 0 for nearly all authentic rows. Such a column leaks if four
    in five of its other rows are frauds, and these are a good part of all frauds.
#}
{% macro _leaks_by_gaps(labelled, columns, counts) %}
    {% set measures = {} %}
    {% for column in columns %}
        {% set name = fraudsql.quote(column.staged_name) %}
        {% set is_set = name ~ (" <> 0" if column.use == "number" else " is not null") %}
        {% do measures.update({
            "frauds_" ~ column.position: "count(case when " ~ is_set ~ " and is_fraud = 1 then 1 end)",
            "others_" ~ column.position: "count(case when " ~ is_set ~ " and is_fraud = 0 then 1 end)",
        }) %}
    {% endfor %}
    {% set found, leaks = fraudsql._count_mistakes(labelled, measures), {} %}
    {% for column in columns %}
        {% set frauds, others = found["frauds_" ~ column.position], found["others_" ~ column.position] %}
        {% if frauds >= [20, 4 * others, counts.frauds * 0.6] | max and others <= 0.02 * counts.authentic %}
            {% do leaks.update({"column_" ~ column.position: counts.frauds - frauds + others}) %}
        {% endif %}
    {% endfor %}
    {{ return(leaks) }}
{% endmacro %}


{# The rules tried: one class is whatever lies in its central 99%, or whatever is missing. #}
{% macro _mistakes_by_range(labelled, columns, counts) %}
    {% if not columns %} {{ return({}) }} {% endif %}
    {% set sql = fraudsql.dialect() %}
    {% set sample %}
        select *
        from {{ labelled }} as labelled
        where
            {{ fraudsql.uniform("row_hash", "leak") }}
            * (case when is_fraud = 1 then {{ counts.frauds }} else {{ counts.authentic }} end)
            <= 2000
    {% endset %}
    {% set sample = fraudsql.work_table("leak_sample", sample) %}
    {% set query %}
        select
            is_fraud
            {%- for column in columns %} {% set name = fraudsql.quote(column.staged_name) %},
            {{ sql.quantile(name, "5e-3") }} as low_{{ column.position }},
            {{ sql.quantile(name, "995e-3") }} as high_{{ column.position }}
            {%- endfor %}
        from {{ sample }}
        group by is_fraud
    {% endset %}
    {% set ranges = fraudsql.fetch(query) %}

    {% set mistakes = {} %}
    {% for column in columns %}
        {% set name = fraudsql.quote(column.staged_name) %}
        {% set rules = [] %}
        {% for class in ranges %}
            {% set low, high = class["low_" ~ column.position], class["high_" ~ column.position] %}
            {% set inside = name ~ " is null" if low is none else "coalesce({0} between {1} and {2}, false)".format(
                name, fraudsql.number(low), fraudsql.number(high)
            ) %}
            {% do rules.append("count_if((" ~ inside ~ ") <> (is_fraud = " ~ class.is_fraud ~ "))") %}
        {% endfor %}
        {% do mistakes.update({"column_" ~ column.position: "least(" ~ (rules + rules[:1]) | join(", ") ~ ")"}) %}
    {% endfor %}

    {# A rule makes no fewer mistakes on the whole table than on the sample, which clears most. #}
    {% set result = fraudsql._count_mistakes(sample, mistakes) %}
    {% set allowed = 0.02 * [counts.frauds, counts.authentic] | min %}
    {% for name, count in result.items() if count > allowed %}
        {% do mistakes.pop(name) %}
    {% endfor %}
    {% if mistakes %}
        {% do result.update(fraudsql._count_mistakes(labelled, mistakes)) %}
    {% endif %}
    {% do fraudsql.drop_work_tables() %}
    {{ return(result) }}
{% endmacro %}


{% macro _count_mistakes(relation, mistakes) %}
    {{ return(fraudsql.fetch_one(
        "select " ~ fraudsql.select_list(mistakes) ~ " from " ~ relation ~ " as judged"
    )) }}
{% endmacro %}


{#
    The rule: each level takes its commoner label. A rare level proves nothing, so it is authentic.
    A status has few levels, and leaks even where some rows disagree with the label.
#}
{% macro _leaks_by_level(labelled, columns, rarer) %}
    {% set leaks = {} %}
    {% for column in columns %}
        {% set query %}
            select
                sum(case when total < 5 then frauds else least(frauds, total - frauds) end) as mistakes,
                count(*) as levels
            from (
                select count(*) as total, sum(is_fraud) as frauds
                from {{ labelled }} as labelled
                group by {{ fraudsql.quote(column.staged_name) }}
            ) as levels
        {% endset %}
        {% set found = fraudsql.fetch_one(query) %}
        {% if found.mistakes <= (0.15 if found.levels <= 20 else 0.02) * rarer %}
            {% do leaks.update({"column_" ~ column.position: found.mistakes}) %}
        {% endif %}
    {% endfor %}
    {{ return(leaks) }}
{% endmacro %}
