{#
    A column's value in the form that a list stores. An id, a card or a merchant keeps its exact
    key. Anything else is a category, in which letter case doesn't count.
#}
{% macro list_key(column, role, engine=none) %}
    {{ return(fraudsql.as_party(column, engine) if role in ["id", "card", "merchant"]
        else "lower(" ~ fraudsql.as_code(column, engine) ~ ")") }}
{% endmacro %}


{# A SELECT of a rule's list. An export has it as one text, which is planned far faster than rows. #}
{% macro list_select(rule, engine=none, is_export=false) %}
    {% set stored = fraudsql.stored("rule_values") ~ " where revision = " ~ rule.revision %}
    {% if not is_export %} {{ return("select value from " ~ stored) }} {% endif %}
    {% set lines = fraudsql.fetch_one(
        "select " ~ fraudsql.dialect().ordered_text("value", "value", "chr(10)") ~ " as lines from " ~ stored
    ).lines %}
    {{ return("select " ~ fraudsql.dialect(engine).explode("split(" ~ fraudsql.text(lines, engine) ~ ", chr(10))")
        ~ " as value" if lines else "select '' as value where false") }}
{% endmacro %}


{# Stores a relation's values as the list of a rule that is about to be added. #}
{% macro store_list(rule, given, model) %}
    {% set input = rule.inputs[rule.list_column | lower] %}
    {% if input.kind not in ["column", "fact"] or input.role in ["time", "amount"] or input.type in ["timestamp", "boolean"] %}
        {% do fraudsql.fail("a list is for keys and codes, and " ~ rule.list_column ~ " holds none. Write a condition.") %}
    {% endif %}
    {% set compared = fraudsql.by_role(model.source_columns)[input.role] if input.kind == "fact" else input %}
    {% set column = fraudsql._listed_column(given, rule.list_column, compared) %}
    {% if column.type in ["timestamp", "boolean", "other"] %}
        {% do fraudsql.fail("the list's values are of the type " ~ column.type ~ ". Give them as a table of text.") %}
    {% endif %}
    {# Where the table has whole numbers, their zeros in front were dropped when it was read. #}
    {% set key = fraudsql.list_key(column, none if compared.type == "integer" else input.role) %}
    {% set as_given = key if column.parts else fraudsql.key_as_given(key, column) %}
    {% set found = fraudsql.fetch_one("select {0} from (select {1} as value from {2}) as listed".format(
        fraudsql.select_list(dict(
            fraudsql.key_measures("value"), total="count(value)", broken="min(case when contains(value, chr(10)) then value end)"
        )),
        as_given,
        given,
    )) %}
    {% if found.shortened or fraudsql.are_rounded(found) %}
        {% do fraudsql.fail("the list holds " ~ fraudsql.shown(found.shortened or found.a_rounded) ~ ", which has lost"
            ~ " digits. Export the values as text, which a spreadsheet leaves whole.") %}
    {% elif found.broken %}
        {% do fraudsql.fail("the list holds a value of several lines: " ~ fraudsql.shown(found.broken) ~ ".") %}
    {% elif not found.total %} {% do fraudsql.fail("the list has no values.") %}
    {% endif %}
    {% do fraudsql.refuse_value(
        given,
        column,
        "not " ~ fraudsql.dialect().matches(key, "'^-?[0-9]+$'"),
        "a whole number, as those of " ~ compared.name ~ " are",
        "It could never match, so mend it or take it out.",
    ) if compared.type == "integer" %}
    {% do fraudsql.append("rule_values", "select distinct {0}, value from (select {1} as value from {2}) as listed where value is not null"
        .format(rule.revision, key, given)) %}
{% endmacro %}


{# The list's column: the one named as in training or as in the rule, or else the only one. #}
{% macro _listed_column(given, name, compared) %}
    {% set columns = fraudsql.typed_columns(given) | rejectattr("name", "eq", "fraudsql_row") | list %}
    {% set present = columns | map(attribute="name") | list %}
    {% for names in [compared.get("parts", [compared]) | map(attribute="name") | list, [name]]
        if not fraudsql.missing_columns(names, present)
    %}
        {{ return(fraudsql.joined(fraudsql.find_columns(columns, names | join("+")))) }}
    {% endfor %}
    {% if columns[1:] %}
        {% do fraudsql.fail("the list has no column " ~ name ~ ". Its columns are " ~ fraudsql.masked(present[:40] | join(", ")) ~ ".") %}
    {# Without a header, the first value would be taken for one and never match. #}
    {% elif modules.re.search("[\\d@]", present[0]) or not modules.re.fullmatch(
        "(?i)values?|keys?|" ~ modules.re.escape(compared.role or name), present[0]
    ) and fraudsql.bare_name(present[0]) != fraudsql.bare_name(compared.name) %}
        {% do fraudsql.fail("the list starts with " ~ fraudsql.shown(present[0]) ~ ", which may be its first value."
            ~ " Give it the header " ~ name ~ ".") %}
    {% endif %}
    {{ return(columns[0]) }}
{% endmacro %}
