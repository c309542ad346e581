{# (fraud, authentic): the labels that need no `fraud_value`. #}
{% macro label_words() %}
    {{ return((["1", "1.0", "true", "yes", "y", "t"], ["0", "0.0", "false", "no", "n", "f"])) }}
{% endmacro %}


{# (fraud, authentic): what reviewers write, besides those. #}
{% macro verdict_words() %}
    {{ return((["fraud", "fraudulent", "chargeback"],
        ["authentic", "genuine", "legitimate", "legit", "not fraud", "not_fraud", "non-fraud", "non_fraud",
        "no fraud", "normal"])) }}
{% endmacro %}


{# Up to 100 of a column's values, as text in lower case. #}
{% macro distinct_words(relation, column) %}
    {% set key = fraudsql.as_word(column) %}
    {% set query %}
        select {{ key }} as value
        from (select distinct {{ fraudsql.quote(column.name) }} from {{ relation }}) as labels
        where {{ key }} is not null
        order by 1
        limit 100
    {% endset %}
    {{ return(fraudsql.fetch(query) | map(attribute="value") | unique | list if fraudsql.has_rows() else []) }}
{% endmacro %}


{# 1 for fraud, 0 for authentic and null for unknown, from a label column of the relation. #}
{% macro label_value(relation, column) %}
    {% if column.parts %}
        {% set labels = [] %}
        {% for part in column.parts %}
            {% do labels.append(fraudsql.label_value(relation, part)) %}
        {% endfor %}
        {{ return("greatest(" ~ labels | join(", ") ~ ")") }}
    {% endif %}
    {% set name = fraudsql.quote(column.name) %}
    {% set key = fraudsql.as_word(column) %}
    {% set values = fraudsql.distinct_words(relation, column) %}
    {% set listed = [] %}
    {% for value in values[:6] %} {% do listed.append(fraudsql.shown(value)) %} {% endfor %}

    {% set given = fraudsql.setting("fraud_value") %}
    {% set yes, no = fraudsql.label_words() %}
    {% if given is none %}
        {# In a column such as is_legit, only the user can say what a yes means. #}
        {% set is_reversed = values | select("in", yes + no) | list
            and fraudsql.has_word(column, "(?:is)?(?:legit\\w*|genuine|authentic)|(?:not|non|no) ?fraud") %}
        {% set yes, no = yes + fraudsql.verdict_words()[0], no + fraudsql.verdict_words()[1] %}
        {% if is_reversed or values | reject("in", yes + no) | list %}
            {% do fraudsql.fail(
                "the label column " ~ column.name ~ " holds " ~ listed | join(", ")
                ~ ". Say which means fraud with " ~ fraudsql.setting_name("fraud_value") ~ "."
            ) %}
        {% endif %}
    {% else %}
        {% set given = given | string | trim | lower %}
        {% set yes = yes if given in yes else no if given in no else [given] %}
        {% if fraudsql.has_rows() and not values | select("in", yes) | list %}
            {% do fraudsql.fail(
                fraudsql.setting_name("fraud_value") ~ " is " ~ fraudsql.shown(given)
                ~ ", but the label column " ~ column.name ~ " holds " ~ listed | join(", ") ~ "."
            ) %}
        {% endif %}
    {% endif %}

    {% if given is none and column.type != "text" %}
        {{ return("cast(" ~ name ~ " as int)") }}
    {% endif %}
    {% set literals = [] %}
    {% for value in yes %} {% do literals.append(fraudsql.text(value)) %} {% endfor %}
    {{ return("cast(" ~ key ~ " in (" ~ literals | join(", ") ~ ") as int)") }}
{% endmacro %}


{# Each row's label, from every place that can hold one. #}
{% macro is_fraud(source, roles, separate_labels) %}
    {% set places = (["fraudsql_label"] if separate_labels else [])
        + ([fraudsql.label_value(source, roles.label)] if "label" in roles else []) %}
    {% set otherwise = "0" if places and fraudsql.setting("only_frauds_labelled") else "cast(null as int)" %}
    {% set label = "coalesce(" ~ (places + [otherwise]) | join(", ") ~ ")" %}

    {% set as_of = fraudsql.setting("labels_as_of") %}
    {% if as_of is none or not roles %} {{ return(label) }} {% endif %}
    {# An authentic label is only a guess until a chargeback has had time to arrive. #}
    {{ return("case when coalesce({3}, {1} + (1 - {0}) * {4}) <= {2} and {1} is not null then {0} end".format(
        label,
        fraudsql.seconds(fraudsql.require_time(roles, "labels_as_of")),
        fraudsql.number(fraudsql.moment("labels_as_of")),
        fraudsql.label_seconds(roles),
        fraudsql.number(fraudsql.label_delay_seconds()),
    )) }}
{% endmacro %}
