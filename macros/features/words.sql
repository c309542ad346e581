{#
    Gives a feature the `unit` that the braces in its `words` stand for:

        {}     the value as it is      {p}    as a percentage     {e}, {10}   it is the log of what to show
        {d}    in days or hours        {d30}  the same, where 30 stands for "or more"
        {r}    a rarity, shown as the share of rows

    A flag's words are "when it is 1 | when it is 0". The second, or a count's singular, is `otherwise`.
#}
{% macro settle_words(feature) %}
    {% set braces = modules.re.search("[{](p|e|10|r|d|)(\\d*)[}]", feature.words) %}
    {% if feature.kind == "flag" %}
        {% set words, _, otherwise = feature.words.rpartition(" | ") %}
        {% do feature.update(words=words, otherwise=otherwise) if words %}
    {% else %}
        {% do feature.update(
            words=feature.words.replace(braces[0], "{}"),
            unit=braces[1],
            cap=braces[2] | int if braces[1] == "d" and braces[2] else none,
        ) %}
        {% set singular = modules.re.sub("^([{][}] (?:\\w+ )?(?:payment|card|fraud|time))s\\b", "\\1", feature.words) %}
        {% do feature.update(otherwise=singular.replace(" were ", " was ")) if singular != feature.words %}
    {% endif %}
{% endmacro %}


{# The columns of the model `features` that in_words() reads. #}
{% macro word_columns() %}
    {{ return({"name": "text", "words": "text", "otherwise": "text", "unit": "text", "cap": "int", "usual": "double"}) }}
{% endmacro %}


{# SQL for what a value says to a reviewer, beside its feature's row in `features`. #}
{% macro in_words(value) %}
    case
        when {{ value }} is null
        then concat(features.name, ' is missing')
        when features.unit is null
        then case when {{ value }} <> 0 then features.words else features.otherwise end
        else
            concat(
                replace(
                    coalesce(case when {{ value }} = 1 then features.otherwise end, features.words),
                    '{}',
                    {{ fraudsql._in_unit(value) }}
                ),
                case
                    when features.usual is not null
                    then concat('; usually ', {{ fraudsql._in_unit("features.usual") }})
                    else ''
                end
            )
    end
{% endmacro %}


{% macro _in_unit(value) %}
    {% set number %}
        case features.unit
            when 'p' then 100 * {{ value }}
            when 'e' then exp({{ value }})
            when '10' then power(10, {{ value }}) - 1e-3
            when 'r' then (exp({{ value }}) - 1) / 100
            when 'd' then {{ value }} * case when abs({{ value }}) * 24 < 1 then 1440 when abs({{ value }}) < 2 then 24 else 1 end
            else {{ value }}
        end
    {% endset %}
    {% set digits = "case when features.unit in ('', '10', 'r') then 2 else 1 end" %}
    concat(
        regexp_replace(
            coalesce(
                cast(
                    try_cast(
                        floor(({{ number }}) * power(10, {{ digits }}) + 5e-1)
                        / power(10, {{ digits }}) as decimal(38, 2)
                    ) as string
                ),
                'a huge number'
            ),
            '[.]00$|0$',
            ''
        ),
        case
            when features.unit in ('p', 'r')
            then '%'
            when features.unit <> 'd'
            then ''
            when {{ value }} >= features.cap
            then ' days or more'
            when abs({{ value }}) * 24 < 1
            then ' min'
            when abs({{ value }}) < 2
            then ' h'
            else ' days'
        end
    )
{% endmacro %}
