{# (fraud, authentic): the labels that need no `fraud_value`. #}
{% macro label_words() %}
    {{ return((["1", "1.0", "true", "yes", "y", "t"], ["0", "0.0", "false", "no", "n", "f"])) }}
{% endmacro %}


{# 1 for fraud, 0 for authentic and null for unknown, from a label column of the relation. #}
{% macro label_value(relation, column) %}
    {% set name = fraudsql.quote(column.name) %}
    {% set key = "lower(" ~ fraudsql.as_key(column) ~ ")" %}
    {% set query %}
        select {{ key }} as value
        from (select distinct {{ name }} from {{ relation }}) as labels
        where {{ key }} is not null
        order by 1
        limit 100
    {% endset %}
    {% set values = fraudsql.fetch(query) | map(attribute="value") | unique | list %}
    {% set listed = [] %}
    {% for value in values[:6] %} {% do listed.append(fraudsql.shown(value)) %} {% endfor %}

    {% set given = fraudsql.setting("fraud_value") %}
    {% set yes, no = fraudsql.label_words() %}
    {% if given is none %}
        {% if values | reject("in", yes + no) | list %}
            {% do fraudsql.fail(
                "the label column " ~ column.name ~ " holds " ~ listed | join(", ")
                ~ ". Say which means fraud with " ~ fraudsql.setting_name("fraud_value") ~ "."
            ) %}
        {% endif %}
    {% else %}
        {% set given = given | string | trim | lower %}
        {% set yes = yes if given in yes else no if given in no else [given] %}
        {% if not values | select("in", yes) | list %}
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


{#
    The labels that the setting `labels` names, one row for each id, or none. A table with no label
    column lists frauds. An id that is listed as both is a fraud, since a chargeback comes last.
#}
{% macro separate_labels(source, roles) %}
    {% if fraudsql.setting("labels") is none %} {{ return(none) }} {% endif %}
    {% set relation = fraudsql.named_relation(fraudsql.setting("labels") | string, "labels") %}
    {% if not execute %} {{ return(none) }} {% endif %}
    {% if "id" not in roles %}
        {% do fraudsql.fail(
            "labels are joined by id, and the transactions have no id column. Name it with "
            ~ fraudsql.setting_name("id") ~ "."
        ) %}
    {% endif %}

    {% set columns = fraudsql.typed_columns(relation) %}
    {% set id = fraudsql.label_table_column(columns, "id", roles) %}
    {% set label = fraudsql.label_table_column(columns, "label", roles) %}
    {% if not id %}
        {% do fraudsql.fail("the table of labels has no column " ~ roles.id.name ~ ".") %}
    {% endif %}
    {% set labels %}
        (
            select
                {{ fraudsql.as_key(id) }} as fraudsql_labelled_id,
                max({{ fraudsql.label_value(relation, label) if label else 1 }}) as fraudsql_label
            from {{ relation }}
            group by 1
        )
    {% endset %}

    {% set query %}
        select count(*) as listed, count(known.id) as found
        from {{ labels }} as labels
        left join (select {{ fraudsql.as_key(roles.id) }} as id from {{ source }}) as known
            on labels.fraudsql_labelled_id = known.id
    {% endset %}
    {% set ids = fraudsql.fetch_one(query) %}
    {% if ids.found == 0 %}
        {% do fraudsql.fail("no id in the table of labels is in the column " ~ roles.id.name ~ ".") %}
    {% elif ids.found < ids.listed %}
        {% do fraudsql.say(
            (ids.listed - ids.found) ~ " of the " ~ ids.listed ~ " labelled ids match no transaction."
        ) %}
    {% endif %}
    {{ return(labels) }}
{% endmacro %}


{# The column that a setting names or that the transactions have, else one with a usual name. #}
{% macro label_table_column(columns, role, roles, preferred=[]) %}
    {% set names = [] %}
    {% for name in [fraudsql.setting(role), roles.get(role, {}).get("name")] + preferred if name %}
        {% do names.append(fraudsql.bare_name(name)) %}
    {% endfor %}
    {% for name in names + fraudsql.usual_names()[role] | reverse | list %}
        {% for column in columns if fraudsql.bare_name(column.name) == name %}
            {{ return(column) }}
        {% endfor %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{# Each row's label, from every place that can hold one. #}
{% macro is_fraud(source, roles, separate_labels) %}
    {% set places = (["fraudsql_label"] if separate_labels else [])
        + ([fraudsql.label_value(source, roles.label)] if "label" in roles else []) %}
    {% set otherwise = "0" if places and fraudsql.setting("only_frauds_labelled") else "cast(null as int)" %}
    {% set label = "coalesce(" ~ (places + [otherwise]) | join(", ") ~ ")" %}

    {% set as_of = fraudsql.setting("labels_as_of") %}
    {% if as_of is none or not execute %} {{ return(label) }} {% endif %}
    {# An authentic label is only a guess until a chargeback has had time to arrive. #}
    {{ return("case when {0} = 1 or {1} <= {2} then {0} end".format(
        label,
        fraudsql.seconds(fraudsql.require_time(roles, "labels_as_of")),
        fraudsql.number(fraudsql.moment("labels_as_of") - fraudsql.label_delay_seconds()),
    )) }}
{% endmacro %}
