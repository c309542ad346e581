{#
    The columns that give the label away: a rule on that column alone gets fewer labels wrong than
    2% of the rarer class. With under 20 rows of a class that could be chance, so none is named.
#}
{% macro label_leaks(transactions, columns, counts) %}
    {% set rarer = [counts.frauds, counts.authentic] | min %}
    {% if rarer < 20 %} {{ return([]) }} {% endif %}
    {% set suspects = columns | selectattr("use") | rejectattr("is_kept") | list %}
    {% set labelled = "(select * from " ~ transactions ~ " where is_fraud is not null)" %}
    {% set mistakes = fraudsql._mistakes_by_range(
        labelled, suspects | selectattr("use", "eq", "number") | list, counts
    ) %}
    {% do mistakes.update(fraudsql._mistakes_by_level(
        labelled, suspects | selectattr("use", "eq", "category") | list
    )) %}

    {% set leaks = [] %}
    {% for column in suspects if mistakes["column_" ~ column.position] <= 0.02 * rarer %}
        {% do leaks.append({
            "column_name": column.name,
            "problem": "the column " ~ column.name ~ " gives the label away: a rule on it alone gets "
                ~ mistakes["column_" ~ column.position] ~ " of the labels wrong. Leave it out with "
                ~ fraudsql.setting_name("ignore") ~ " or, if it is known when a payment is made, "
                ~ "name it in " ~ fraudsql.setting_name("keep") ~ ".",
        }) %}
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


{# The rule: each level takes its commoner label. A rare level proves nothing, so it is authentic. #}
{% macro _mistakes_by_level(labelled, columns) %}
    {% set mistakes = {} %}
    {% for column in columns %}
        {% set query %}
            select sum(case when total < 5 then frauds else least(frauds, total - frauds) end) as mistakes
            from (
                select count(*) as total, sum(is_fraud) as frauds
                from {{ labelled }} as labelled
                group by {{ fraudsql.quote(column.staged_name) }}
            ) as levels
        {% endset %}
        {% do mistakes.update({"column_" ~ column.position: fraudsql.fetch_one(query).mistakes}) %}
    {% endfor %}
    {{ return(mistakes) }}
{% endmacro %}
