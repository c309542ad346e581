{#
    Aggregates that show what a spreadsheet does to a column of long numbers: it writes 4.11111E+15,
    makes every digit after the 15th a zero, or drops the zeros in front. A | parts a key's columns.
#}
{% macro key_measures(key) %}
    {% set having = {} %}
    {% for name, pattern in {
        "shortened": fraudsql._shortened(),
        "long": "(^|[|])[0-9]{16,}($|[|])",
        "rounded": "(^|[|])[0-9]{15}0+($|[|])",
        "padded": "^0[0-9]+$",
        "digits": "^[0-9]+$",
    }.items() %}
        {% do having.update({name: "case when {0} then {1} end".format(
            fraudsql.dialect().matches(key, fraudsql.text(pattern)), key
        )}) %}
    {% endfor %}
    {{ return({
        "shortened": "min(" ~ having.shortened ~ ")",
        "long": "count(distinct " ~ having.long ~ ")",
        "rounded": "count(distinct " ~ having.rounded ~ ")",
        "a_rounded": "min(" ~ having.rounded ~ ")",
        "padded": "count(" ~ having.padded ~ ")",
        "fewest_digits": "min(length(" ~ having.digits ~ "))",
    }) }}
{% endmacro %}


{% macro _shortened() %}
    {{ return("(^|[|])[0-9]([.,][0-9]+[eE][+]?|[eE][+])0?[1-9][0-9]($|[|])") }}
{% endmacro %}


{# A key, or the typed column behind it where that has lost digits, which a cast to an integer would hide. #}
{% macro key_as_given(key, column) %}
    {% set sql, name = fraudsql.dialect(), fraudsql.quote(column.name) %}
    {% set is_lost = sql.matches(sql.as_text(name), fraudsql.text(fraudsql._shortened()))
        ~ (" and abs(" ~ name ~ ") > 9007199254740992" if column.type == "number" else "") %}
    {{ return("case when {0} then {1} else {2} end".format(is_lost, sql.as_text(name), key)) }}
{% endmacro %}


{# Whether more long keys end in zero than chance allows, where the `usual` share of them does. #}
{% macro are_rounded(found, usual=0.1) %}
    {% set share = found.rounded / found.long if found.long else 0 %}
    {% if share < 0.5 or share <= usual %} {{ return(false) }} {% endif %}
    {# Chernoff's bound on the binomial tail. #}
    {% set each = (usual / share) ** share * (((1 - usual) / (1 - share)) ** (1 - share) if share < 1 else 1) %}
    {{ return(fraudsql.is_beyond_chance(each, found.long)) }}
{% endmacro %}


{# Whether something with this chance would hardly ever happen so many times running. #}
{% macro is_beyond_chance(chance, times) %} {{ return(chance ** times < 5e-6) }} {% endmacro %}


{# SQL for whether one key may be what a spreadsheet left of another. #}
{% macro may_be_rounded_from(rounded, original) %}
    {{ return("length({0}) = length({1}) and left({0}, 14) = left({1}, 14)".format(rounded, original)) }}
{% endmacro %}
