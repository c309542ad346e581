{#
    Stops at a feature that has a taken name or can't be run. Each is tried on a row that has only
    what it may read, and in a WHERE, where no engine takes an aggregate or a window.
#}
{% macro check_own_features(columns) %}
    {% set own = fraudsql.setting("features") %}
    {% if not (own and columns) %} {{ return(none) }} {% endif %}
    {% set made = fraudsql.made_features(columns) %}
    {% set taken = (columns | map(attribute="name") | map("trim") | list + fraudsql.reserved_names()
        + made.terms | list + made.features.values() | rejectattr("family", "eq", "your own") | map(attribute="name") | list) | map("lower") | list %}

    {% set row = {} %}
    {% for name, _, _ in fraudsql.row_features() + [("Day", 0, 0), ("Minute", 0, 0), ("Second", 0, 0)] %}
        {% do row.update({name: fraudsql.number(none)}) %}
    {% endfor %}
    {% for name, feature in made.features.items() %}
        {% do row.update({name: "cast(null as string)" if feature.kind == "category" else fraudsql.number(none)}) %}
    {% endfor %}
    {% for column in fraudsql.readable_columns(columns) %}
        {% do row.update({"fraudsql_given_" ~ column.position: fraudsql.as_own_type(
            "null", {"type": "timestamp"} if column.holds_dates and not column.part and not column.time_unit else column
        )}) %}
    {% endfor %}
    {% set kept = {"fraudsql_kept": "1"} %}
    {% for column in fraudsql.keepable_columns(columns) if column.role or column.use %}
        {% do kept.update({column.role or fraudsql.stored_name(column): "cast(null as string)"}) %}
    {% endfor %}

    {% for name in own %}
        {% if not modules.re.fullmatch("(?i)(?!fraudsql_|past_)[a-z][a-z0-9_]{0,39}", name | string) %}
            {% do fraudsql.refuse_feature(name, "its name must be up to 40 letters, digits and underscores") %}
        {% elif name | lower in taken or made.features[name].replaces %}
            {% do fraudsql.refuse_feature(name, "a column or another feature has that name") %}
        {% endif %}
        {% do taken.append(name | lower) %}
        {% set later = own | list %}
        {% set scope = kept if own[name] is mapping else dict(row.items() | rejectattr(0, "in", later[loop.index0:]) | list) %}
        {% set query = "select {0} as value from (select {1}) as one_row where {0} is null".format(made.features[name].tried, fraudsql.select_list(scope)) %}
        {% set error = fraudsql.query_error(query) %}
        {% if error %}
            {% set hidden = fraudsql.named_in(columns | reject("in", fraudsql.readable_columns(columns)) | list, [own[name]]) %}
            {% do fraudsql.refuse_feature(name, "it may not read " ~ hidden[0].name ~ ", which isn't known when a payment is made" if hidden
                else error.splitlines()[0] | trim(".!")) %}
        {% elif fraudsql.typed_columns("(" ~ query ~ ")")[0].type not in ["integer", "number", "boolean"] %}
            {% do fraudsql.refuse_feature(name, "it must be a number, or true or false") %}
        {% endif %}
    {% endfor %}
{% endmacro %}
