{#
    The one list of the features that fraudsql can make from these columns, by name. Each has:

        family    what it is about, for `inspect`
        kind      number, flag or category
        formula   SQL over the `terms`, in which calls such as total(uses, card, 7d) measure the
                  past. measures.sql explains them.
        needs     the terms without which it is missing
        words     what it says to a reviewer; words.sql explains the braces
        is_named  it is made even if it doesn't earn its place, since rules may read it

    `terms` are the columns of a row that formulas read, and `values` what the calls add up.
#}
{% macro made_features(columns, engine=none) %}
    {% set made = {"features": {}, "terms": {}, "values": {}, "keys": {}, "has_label_times": false, "engine": engine} %}
    {% set roles = fraudsql.by_role(columns) %}
    {% if fraudsql.setting("history") and fraudsql.has_past(roles) %}
        {% do fraudsql.add_terms(made, columns) %}
        {% do fraudsql.add_keys(made, columns) %}
        {% do fraudsql.add_named_features(made) %}
        {% do fraudsql.add_entity_features(made) %}
        {% do fraudsql.add_pair_features(made) if "card" in roles %}
    {% endif %}
    {% do fraudsql.add_place_features(made, columns) %}
    {% do fraudsql.add_contact_features(made, columns) %}
    {% do fraudsql.add_own_features(made, columns) %}
    {{ return(made) }}
{% endmacro %}


{#
    Adds each (name, needs, formula, words) whose needs the table meets, with <x> in any of them
    filled in from `blanks`. `needs` is words; "label" and "date" are about the whole table.
#}
{% macro add_features(made, family, entries, blanks={}, is_named=false) %}
    {% for entry in entries %}
        {% set text = namespace(all=entry | join("\n")) %}
        {% for blank, filling in blanks.items() %}
            {% set text.all = text.all.replace("<" ~ blank ~ ">", filling) %}
        {% endfor %}
        {% set name, needs, formula, words = text.all.split("\n") %}
        {% if name not in made.features and not needs.split() | reject("in", made.terms) | list %}
            {% do made.features.update({name: {
                "name": name,
                "family": family,
                "kind": "flag" if name.startswith("is_") else "number",
                "formula": formula,
                "needs": needs.split() | reject("in", ["label", "date"]) | list,
                "words": words,
                "key": blanks.get("key"),
                "key_columns": tojson(made["keys"][blanks.key].columns) if "key" in blanks else none,
                "is_named": is_named,
            }}) %}
        {% endif %}
    {% endfor %}
{% endmacro %}
