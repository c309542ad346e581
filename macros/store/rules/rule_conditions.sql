{#
    A condition in pieces, each with its `text` and `kind`: name, text or other. A name is a quoted
    one, or a word that is no function, type or unit of time.
#}
{% macro condition_tokens(condition) %}
    {% set pattern = "(?s)--[^\\n]*|/\\*.*?\\*/|'(?:[^']|'')*'|\"(?:[^\"]|\"\")*\"|`(?:[^`]|``)*`|\\d[\\w.]*|\\w+|[-<>=!|&:~*/%^@#+]|\\S" %}
    {% set found = [] %}
    {% for match in modules.re.finditer(pattern, condition) if match[0][:2] not in ["--", "/*"] %}
        {% do found.append(match) %}
    {% endfor %}

    {% set tokens, words = [], ["", ""] + found | map(attribute=0) | map("lower") | list + [""] %}
    {% for match in found %}
        {% set piece = match[0] %}
        {% set second_last, last, _, next = words[loop.index0:loop.index0 + 4] %}
        {% set token = {"kind": "other", "text": piece, "gap": " " if not loop.first and loop.previtem.end() < match.start() else ""} %}
        {% if piece[1:] and piece[0] in "'\"`" %}
            {% do token.update(
                kind="text" if piece[0] == "'" else "name", text=piece[1:-1].replace(piece[0] * 2, piece[0]), is_quoted=true
            ) %}
        {% elif modules.re.match("[^\\W\\d]", piece) and not (
            next[:1] in ["(", "'"] or last in ["as", ":", ".", "interval"] or second_last in ["interval", "extract"]
        ) %}
            {% do token.update(kind="name") %}
        {% endif %}
        {% do tokens.append(token) %}
    {% endfor %}
    {{ return(tokens) }}
{% endmacro %}


{# A condition for an engine, with SQL in place of each name that `values` has in lower case. #}
{% macro condition_sql(condition, values, engine=none) %}
    {% set pieces = [] %}
    {% for token in fraudsql.condition_tokens(condition) %}
        {% do pieces.append(token.gap ~ (
            fraudsql.text(token.text, engine) if token.kind == "text"
            else "(" ~ values[token.text | lower] ~ ")" if token.kind == "name" and token.text | lower in values
            else fraudsql.quote(token.text, engine) if token.is_quoted
            else token.text
        )) %}
    {% endfor %}
    {{ return(pieces | join) }}
{% endmacro %}


{# Why a condition is not one expression over one row, or none. #}
{% macro condition_problem(condition) %}
    {% set words = fraudsql.condition_tokens(condition) | rejectattr("is_quoted") | map(attribute="text") | map("lower") | list %}
    {% set open = namespace(brackets=0) %}
    {% for word in words %}
        {% set open.brackets = open.brackets + {"(": 1, ")": -1}.get(word, 0) %}
        {% if word == "select" or word == "from" and loop.previtem == "(" %}
            {{ return("it reads a table. Store the table's values as a list") }}
        {% elif word in [";", "$", "?", "'", '"', "`"] or open.brackets < 0 %}
            {{ return("it has a stray " ~ word) }}
        {% endif %}
    {% endfor %}
    {{ return("a bracket is not closed" if open.brackets else none) }}
{% endmacro %}


{#
    What each name in a new rule can stand for, by its lower case. A table's own columns come first:
    those of the model's training, but for its labels, and then those of the last logged batch.
#}
{% macro rule_vocabulary(model) %}
    {% set names, roles = {}, fraudsql.by_role(model.source_columns) %}
    {% for column in model.source_columns if column.type != "other" and column.role not in fraudsql.label_roles() %}
        {% do names.update({column.name | lower: dict(column, kind="column")}) %}
    {% endfor %}
    {% for name in fraudsql.missing_columns(fraudsql.last_batch_columns(), model.source_columns | map(attribute="name"))
        if name != "fraudsql_row"
    %}
        {% do names.update({name | lower: {"kind": "column", "name": name, "type": "text", "role": none}}) %}
    {% endfor %}
    {% for name in fraudsql.fact_types() if name.removesuffix("_seconds") in roles %}
        {% do names.setdefault(name, {"kind": "fact", "name": name, "role": name.removesuffix("_seconds")}) %}
    {% endfor %}
    {% for name in ["score", "fraudsql_score"] %}
        {% do names.setdefault(name, {"kind": "score", "name": "score"}) %}
    {% endfor %}
    {% for name in fraudsql.rule_features(model) %}
        {% do names.setdefault(name | lower, {"kind": "feature", "name": name}) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}
