{#
    The labels that the setting `labels` names, one row for each id, or none. A table with no label
    column lists frauds. An id that is listed as both is a fraud, since a chargeback comes last.
#}
{% macro separate_labels(source, roles) %}
    {% if fraudsql.setting("labels") is none %} {{ return(none) }} {% endif %}
    {% set relation = fraudsql.named_relation(fraudsql.setting("labels") | string, "labels") %}
    {% if not fraudsql.can_query() %} {{ return(none) }} {% endif %}
    {% if "id" not in roles %}
        {% do fraudsql.fail(
            "labels are joined by id, and the transactions have no id column. Name it with "
            ~ fraudsql.setting_name("id") ~ "."
        ) %}
    {% endif %}

    {% set columns = fraudsql.typed_columns(relation) %}
    {% set id = fraudsql.label_table_column(columns, "id", roles) %}
    {% if not id %}
        {% do fraudsql.fail("the table of labels has no column " ~ roles.id.name ~ ".") %}
    {% endif %}
    {% set label = fraudsql._label_column(relation, columns | reject("sameas", id) | list, roles) %}
    {% set arrival = fraudsql.separate_label_time(relation, columns, roles) %}
    {% set is_fraud = fraudsql.label_value(relation, label) if label else 1 %}
    {# A fraud counts from its first report, and not from an earlier row that cleared it. #}
    {% set labels %}
        (
            select
                {{ fraudsql.as_key(id) }} as fraudsql_labelled_id,
                case
                    when max({{ is_fraud }}) = 1 then min(case when {{ is_fraud }} = 1 then {{ arrival }} end)
                    else min({{ arrival }})
                end as fraudsql_label_seconds,
                max({{ is_fraud }}) as fraudsql_label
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
    {% if not fraudsql.has_rows() %} {{ return(labels) }} {% endif %}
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


{# The label column of a table of labels, or none if it only lists frauds. #}
{% macro _label_column(relation, columns, roles) %}
    {% set named = fraudsql.setting("label") %}
    {% if named is not none and named | lower == "none" %} {{ return(none) }}
    {% elif named and named | trim | lower != roles.get("label", {}).get("name") | trim | lower %}
        {{ return(fraudsql.find_column(columns, named, "label")) }}
    {% endif %}
    {% set label = fraudsql.label_table_column(columns, "label", roles, ["verdict"]) %}

    {% set yes, no = fraudsql.label_words() %}
    {% for column in columns if not label and column.type != "other" and column.name != "fraudsql_row" %}
        {% set values = fraudsql.distinct_words(relation, column) %}
        {% if values | select("in", fraudsql.verdict_words()[1]) | list
            or values | select("in", no) | list and not values | reject("in", yes + no) | list
        %}
            {% do fraudsql.fail(
                "does the column " ~ column.name ~ " in the table of labels say which rows are"
                ~ " frauds? If so, name it with " ~ fraudsql.setting_name("label")
                ~ ". If every row there is a fraud, remove that column."
            ) %}
        {% endif %}
    {% endfor %}
    {{ return(label) }}
{% endmacro %}


{# The column that a setting names or that the transactions have, else one with a usual name. #}
{% macro label_table_column(columns, role, roles, preferred=[]) %}
    {% set names = [] %}
    {% for name in [fraudsql.setting(role), roles.get(role, {}).get("name")] + preferred if name %}
        {% do names.append(fraudsql.bare_name(name)) %}
    {% endfor %}
    {% for name in names %}
        {% for column in columns if fraudsql.bare_name(column.name) == name %}
            {{ return(column) }}
        {% endfor %}
    {% endfor %}
    {% set parts = roles.get(role, {}).get("parts", []) | map(attribute="name") | map("trim") | map("lower") | list %}
    {% if parts and not parts | reject("in", columns | map(attribute="name") | map("trim") | map("lower") | list) | list %}
        {{ return(fraudsql.joined(fraudsql.find_columns(columns, roles[role].name, role))) }}
    {% endif %}
    {{ return((fraudsql.named_like(columns, role)[:2 if role == "id" else 1] | sum(start=[]) or [none])[0]) }}
{% endmacro %}
