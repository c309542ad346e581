{#
    Reads a user's SQL expression word by word. `known` has the SQL that stands for each name that
    it may read, in lower case. Returns the `sql`, the names that it `reads`, and whether it
    `is_portable`: made only of what every engine reads alike.
#}
{% macro read_own_sql(feature, expression, known, engine, are_codes_plain=false) %}
    {% set tokens = modules.re.findall(
        "(?s)'(?:[^']|'')*'|\"(?:[^\"]|\"\")*\"|`[^`]*`|--[^\\n]*|/\\*.*?\\*/|\\d+\\.?\\d*(?:[eE][-+]?\\d+)?(?!\\w)|\\.\\d+|\\w+|[-<>=!|:/*]=|<>|[|]{2}|::|//|\\*\\*|->|\\S",
        expression | string,
    ) %}
    {% set words = [] %}
    {% for token in tokens if not token.startswith(("--", "/*")) %}
        {% do words.append(token) %}
    {% endfor %}
    {% set read = {"sql": [], "reads": [], "is_portable": true, "depth": 0} %}

    {% for token in words %}
        {% set word, before, after = token | lower, words[:loop.index0][-2:] | map("lower") | list, loop.nextitem | default("") | lower %}
        {% set is_quoted = token[1:] and token[0] in "\"`" %}
        {% set name = token[1:-1].replace(token[0] * 2, token[0]) | lower if is_quoted else word %}
        {% set is_syntax = not is_quoted and (word in ["case", "when", "then", "else", "end", "and", "or", "not", "in", "is", "null"]
            or after in ["(", "from"] or after.startswith("'") or before[-1:] in [["as"], ["::"]] or before[:-1] == ["interval"]) %}
        {% do read.update(depth=read.depth + (token == "(") - (token == ")")) %}

        {% if token[1:] and token[0] == "'" %}
            {% set value = token[1:-1].replace("''", "'") %}
            {% do read.sql.append(fraudsql.text(
                value | int if are_codes_plain and modules.re.fullmatch("0[0-9]{1,17}", value) else value, engine
            )) %}
        {% elif name in known and not is_syntax %}
            {% do read.reads.append(name) %} {% do read.sql.append(known[name]) %}
        {% elif is_quoted %}
            {% do fraudsql.refuse_feature(feature, "there is no column or feature " ~ token ~ " that it may read") %}
        {% elif read.depth < 0 or token in [";", "$", "'", '"', "`"] or word == "select" or word == "from" and before[-1:] == ["("] %}
            {% do fraudsql.refuse_feature(feature, "it must be one expression over one row, with no query in it") %}
        {% elif modules.re.fullmatch("now|today|rand\\w*|\\w*uuid\\w*|current_\\w+|\\w*timestamp", word) and (after == "(" and words[loop.index + 1:loop.index + 2] == [")"] or word.startswith("current_")) %}
            {% do fraudsql.refuse_feature(feature, token ~ " would give a row another value each time") %}
        {% else %}
            {% do read.sql.append(token) %}
            {% do read.update(is_portable=false) if not (word in fraudsql._portable_words() or modules.re.match("\\.?\\d", word)) %}
        {% endif %}
    {% endfor %}
    {{ return(dict(read, sql="(" ~ read.sql | join(" ") ~ ")")) }}
{% endmacro %}


{% macro _portable_words() %}
    {{ return((
        "( ) , + - * / % = <> != < <= > >= case when then else end and or not in is null true false between like"
        ~ " abs coalesce nullif least greatest floor ceil sqrt exp ln log10 power lower upper length"
    ).split()) }}
{% endmacro %}


{% macro refuse_feature(name, reason) %}
    {% do fraudsql.fail("the feature " ~ name ~ " can't be made: " ~ fraudsql.masked(reason) ~ ".") %}
{% endmacro %}
